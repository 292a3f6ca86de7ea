// Paper for the table: every unit's card as it stands now, and a blank log sheet.

import { sideMark } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { dateAndTime } from "../../lib/language.js";
import { idInAddress, setTitle, startPage } from "../../lib/page.js";
import terms from "../../lib/terms.js";
import { tokenFor } from "../../lib/tokens.js";
import { unitCard } from "../../match/cards.js";
import { openMatch } from "../../match/feed.js";
import { phaseName, SIDES, titleOf, unitsOf } from "../../match/reading.js";
import t from "./strings.js";

const LOG_ROWS = 28;

startPage({}, async (main) => {
  const id = idInAddress();
  const { timeline } = await openMatch(id, tokenFor(id));
  const { setup } = timeline;
  const cards = h(".stack");
  const log = logSheet(setup);
  const print = h("button.primary", { onclick: () => window.print() }, t.print);
  const show = () => fill(cards, [SIDES.map((side) => cardSheet(timeline, side))]);
  timeline.watch(show);
  timeline.portraits.watch(show);
  setTitle(titleOf(setup));
  const tools = h(".row.no-print", h("h1", t.title), toggle(t.cards, cards), toggle(t.log, log), print);
  fill(main, h(".stack", tools, cards, log));
});

function toggle(label, sheet) {
  const onchange = ({ target }) => sheet.toggleAttribute("hidden", !target.checked);
  return h("label.check", h("input", { type: "checkbox", checked: true, onchange }), label);
}

function cardSheet({ setup, latest: state, portraits }, side) {
  const carrier = state.carriers[side];
  const moment = [
    carrier && t.carrier(carrier.hp, setup.carriers[side].hp),
    state.phase && `${t.turn(state.turn)} ${phaseName(state.phase)}`,
    t.asOf(state.seq, dateAndTime(state.at)),
  ];
  const cards = unitsOf(state, side).map((unit) =>
    unitCard(setup, state, unit, { portrait: portraits.get(unit.id) }),
  );
  const title = h("h2", sideMark(side), `${terms.side[side]} · ${titleOf(setup)}`);
  return h(
    "section.sheet",
    title,
    h("p.muted.small", moment.filter(Boolean).join(" · ")),
    h(".cards", cards),
  );
}

function logSheet(setup) {
  const columns = Object.entries(t.columns);
  const head = h("tr", [columns.map(([name, label]) => h("th", { scope: "col", class: name }, label))]);
  const rows = Array.from({ length: LOG_ROWS }, () => h("tr", [columns.map(() => h("td"))]));
  return h(
    "section.sheet",
    h("h2", `${t.log} · ${titleOf(setup)}`),
    h("p.muted.small", t.howToFill),
    h("table.log-sheet", h("thead", head), h("tbody", rows)),
  );
}
