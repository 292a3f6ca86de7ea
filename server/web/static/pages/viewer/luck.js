// How the dice have treated each side.

import { openDialog, problemNotice, sideMark, withCode } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import common from "../../lib/strings.js";
import terms from "../../lib/terms.js";
import { die } from "../../match/dice.js";
import t from "./strings.js";

export function luckButton(feed) {
  return h("button.small", { type: "button", onclick: () => showLuck(feed) }, t.luck);
}

async function showLuck({ api, path }) {
  const body = h(".stack", h("p.empty", common.loading));
  openDialog(t.luck, body);
  fill(body, await api.get(`${path}/luck`).then(report, problemNotice));
}

function report({ sides, text }) {
  const most = Math.max(1, ...sides.flatMap(({ faces }) => faces));
  const column = (count, index) =>
    h("li", count, h("span", { style: { "--share": count / most } }), die(index + 1));
  const sections = sides.map(({ side, faces, text }) =>
    h(
      "section.luck",
      { class: side },
      h("h3", sideMark(side), terms.side[side]),
      h("ol.plain", faces.map(column)),
      h("p.small", text),
    ),
  );
  return [sections, h("p.small.muted", withCode(text))];
}
