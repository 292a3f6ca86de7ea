// The live or the finished matches, a page at a time.

import { badge, resultInWords, sideMark } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { dateAndTime } from "../../lib/language.js";
import { PagedList, searched } from "../../lib/lists.js";
import terms from "../../lib/terms.js";
import { withToken } from "../../lib/tokens.js";
import { lineUp, SIDES, titleOf } from "../../match/reading.js";
import t from "./strings.js";

const PAGE = 10;

export function matchList(api, status) {
  return new PagedList({
    name: status,
    async read(before) {
      const { matches, next } = await api.get("/matches", { status, q: searched(), before, limit: PAGE });
      return { items: matches, next };
    },
    row: (match) => h("li", row(match, api.token)),
    whenEmpty: () => (searched() ? t.nothingFound : t.none[status]),
  });
}

function row(match, token) {
  const sides = SIDES.map((side) => {
    const names = lineUp(match.players, side) || terms.side[side];
    return h("span", { class: match.result?.winner === side && "winner" }, sideMark(side), names);
  });
  const marks = [
    match.private && badge(null, icon("lock"), t.private),
    match.disputes > 0 && badge("warn", icon("flag"), t.disputes(match.disputes)),
  ];
  const facts = [
    match.title && terms.scenario[match.scenario],
    match.dice === "joint" && terms.dice.joint,
    dateAndTime(match.created_at),
  ];
  return h(
    "a.listing",
    { href: withToken(`/matches/${match.id}`, match.private && token) },
    h(".title", h("b", titleOf(match)), h("span.small.muted", facts.filter(Boolean).join(" · "))),
    h(".sides.small", sides),
    h(".row", marks, outcome(match)),
  );
}

function outcome({ result, spectator_delay_s }) {
  if (result) return badge(null, resultInWords(result));
  return spectator_delay_s ? badge("warn", icon("clock"), t.delayed) : badge("good", h("span.pulse"), t.live);
}
