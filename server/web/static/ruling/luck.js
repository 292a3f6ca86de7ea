// The luck report: each side's faces and successes, against what fair dice would give.

import { badge, sideMark, withCode } from "../lib/components.js";
import { h } from "../lib/dom.js";
import terms from "../lib/terms.js";
import { die } from "../match/dice.js";
import t from "./strings/evidence.js";

const TONES = { ordinary: "good", unusual: "warn", very_unusual: "bad" };

export async function luckReport({ api, path }) {
  const { sides, text } = await api.get(`${path}/luck`);
  return [h(".columns", sides.map(sideReport)), h("p.small.muted", withCode(text))];
}

function sideReport({ side, faces, verdict, text }) {
  const most = Math.max(...faces, 1);
  const fair = faces.reduce((sum, count) => sum + count) / faces.length;
  const bars = faces.map((count, index) =>
    h("li", h(".bar", { style: { "--share": count / most } }), die(index + 1), h("b.small", count)),
  );
  return h(
    "section.panel.stack.luck",
    { class: side },
    h(".row.spread", h("h3", sideMark(side), terms.side[side]), badge(TONES[verdict], t.luck[verdict])),
    fair > 0 && h("ol.faces.plain", { style: { "--fair": fair / most }, title: t.fairLine }, bars),
    h("p.small", text),
  );
}
