// @ts-check
// The summary: the score, the two sides compared, and the key moments, each a link.

import { badge, sideMark } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import common from "../lib/strings.js";
import terms from "../lib/terms.js";
import { lineUp, numberOf, own } from "../match/reading.js";
import words from "../match/strings.js";
import { tokenIcon } from "../match/token.js";
import t from "./strings.js";

/**
 * @import { ToldMoment, ToldSide, ToldSummary } from "server"
 * @import { Viewer } from "./tools.js"
 */

const REFRESH_MS = 5000;

/**
 * Keeps a panel up with the match while it is shown. Returns a function that brings it up to date and into view.
 * @param {Viewer} viewer
 * @param {HTMLElement} panel
 * @param {() => Promise<ToldSummary>} read
 */
export function keepSummary(viewer, panel, read) {
  const { timeline } = viewer;
  /** @type {ToldSummary | undefined} */
  let summary;

  async function refresh() {
    if (panel.hidden || (summary && summary.seq >= timeline.head)) return;
    const newer = await read();
    if (summary && summary.seq >= newer.seq) return;
    summary = newer;
    draw();
  }

  function draw() {
    if (!summary) return;
    const focused = panel.querySelector("a:focus")?.getAttribute("data-seq");
    const isOpen = Boolean(panel.querySelector("details[open]"));
    fill(panel, headline(summary), sides(viewer, summary), moments(viewer, summary, isOpen));
    /** @type {HTMLElement | null} */ (panel.querySelector(`a[data-seq="${focused}"]`))?.focus();
    markCursor();
  }

  function markCursor() {
    for (const link of panel.querySelectorAll("a")) {
      const { start, seq } = link.dataset;
      link.ariaCurrent = Number(start) <= timeline.seq && timeline.seq <= Number(seq) ? "step" : null;
    }
  }

  fill(panel, h("p.empty", common.loading)).ariaLabel = words.summary;
  timeline.watch((/** @type {any} */ { grew }) => {
    markCursor();
    // Where the panel doesn't scroll by itself, this would pull the page away from the board.
    const scrolls = !grew && panel.scrollHeight > panel.clientHeight;
    if (scrolls) panel.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  });
  timeline.portraits.watch(draw);
  // The heading says when the connection is lost, and the next try catches up.
  setInterval(() => refresh().catch(() => null), REFRESH_MS);
  return async () => {
    await refresh();
    panel.scrollTop = 0;
    panel.scrollIntoView({ block: "nearest" });
  };
}

/** @param {ToldSummary} summary */
function headline({ text, turn, result }) {
  return h("header", h("h2", text), h("p.muted", turn > 0 && (result ? t.endedIn(turn) : t.soFar(turn))));
}

/**
 * @param {Viewer} viewer
 * @param {ToldSummary} summary
 * @param {boolean} open
 */
function moments(viewer, { moments, method }, open) {
  const list = moments.map((moment) => h("li", momentLink(viewer, moment)));
  return h(
    "section.moments",
    h("h3.eyebrow", t.moments),
    list.length ? h("ol.plain", list) : h("p.muted", t.noMoments),
    h("details.muted", { open }, h("summary", t.howChosen), h("p", method)),
  );
}

/**
 * @param {Viewer} viewer
 * @param {ToldMoment} moment
 */
function momentLink({ playback, stage, linkTo }, { start, seq, turn, side, title, text }) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    playback.goTo(seq);
    stage.scrollIntoView({ block: "nearest" });
  }
  return h(
    "a",
    { href: linkTo(seq), class: side, "data-start": start, "data-seq": seq, onclick },
    h("b", side && sideMark(side), title),
    h("span.muted", turn > 0 && words.turn(turn)),
    h("p", text),
  );
}

/**
 * @param {Viewer} viewer
 * @param {ToldSummary} summary
 */
function sides(viewer, summary) {
  const [red, blue] = summary.sides;
  /** @type {(label: string, cell: (side: ToldSide) => unknown) => HTMLElement} */
  const row = (label, cell) =>
    h("tr", h("td.red", cell(red)), h("th", { scope: "row" }, label), h("td.blue", cell(blue)));
  const players = Object.values(viewer.timeline.latest.players);
  const [left, right] = [red, blue].map(({ side }) =>
    h(
      "th",
      { scope: "col", class: side },
      sideMark(side),
      terms.side[side],
      h("small", lineUp(players, side)),
    ),
  );
  const atSea = red.carrier_hp !== null;
  return h(
    "table",
    h("thead", h("tr", left, h("td"), right)),
    h(
      "tbody",
      atSea && row(words.carrierHp, ({ carrier_hp }) => h("b.figure", carrier_hp)),
      row(t.kills, ({ kills }) => h("b", { class: !atSea && "figure" }, kills)),
      row(t.hits, ({ hits, shots }) => (shots ? h("b", t.outOf(hits, shots)) : "–")),
      row(t.luck, luck),
      row(t.didMost, (side) => bestUnit(viewer, side)),
    ),
  );
}

/**
 * @param {Viewer} viewer
 * @param {ToldSide} side
 */
function bestUnit({ timeline }, { best_unit }) {
  if (!best_unit) return "–";
  const { latest, portraits } = timeline;
  const unit = own(latest.units, best_unit.unit);
  const token = unit && tokenIcon({ ...unit, out: false }, numberOf(latest, unit), portraits.get(unit.id));
  return [token, h("b.best", best_unit.name), h("small", best_unit.text)];
}

/** @param {ToldSide} side */
function luck({ checks, successes, expected, luck }) {
  if (!checks) return "–";
  const tenths = Math.round(10 * (successes - expected));
  return [
    h("b", tenths ? (tenths < 0 ? "−" : "+") : "±", (Math.abs(tenths) / 10).toFixed(1)),
    (luck === "unusual" || luck === "very_unusual") && [" ", badge("warn", t[luck])],
    h("small", t.checks(successes, checks, expected.toFixed(1))),
  ];
}
