// The live or the finished matches, a page at a time.

import { badge, problemNotice, resultInWords, sideMark } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { dateAndTime } from "../../lib/language.js";
import terms from "../../lib/terms.js";
import { withToken } from "../../lib/tokens.js";
import { lineUp, SIDES, titleOf } from "../../match/reading.js";
import t from "./strings.js";

const PAGE = 10;

export class MatchList {
  #body = h(".panel.flush");
  #words = "";
  #latestRequest = null;

  constructor(api, status) {
    Object.assign(this, { api, status });
    this.element = h("section.matches", { class: status }, h("h3.eyebrow", t[status]), this.#body);
  }

  /** Resolves to the matches on the first page. */
  search(words) {
    this.#words = words;
    return this.#show([]);
  }

  /** `trail` holds the `before` of each page after the first, up to the one wanted. */
  async #show(trail) {
    const request = this.api.get("/matches", {
      status: this.status,
      q: this.#words,
      before: trail.at(-1),
      limit: PAGE,
    });
    this.#latestRequest = request;
    const { matches = [], next, problem } = await request.catch((problem) => ({ problem }));
    if (request === this.#latestRequest) {
      const hadFocus = this.#body.contains(document.activeElement);
      fill(this.#body, problem ? problemNotice(problem) : [this.#rows(matches), this.#pager(trail, next)]);
      if (hadFocus) this.#body.querySelector("a")?.focus();
    }
    return matches;
  }

  #rows(matches) {
    if (!matches.length) return h("p.empty", this.#words ? t.nothingFound : t.none[this.status]);
    return h("ul.plain", [matches.map((match) => h("li", row(match, this.api.token)))]);
  }

  #pager(trail, next) {
    const button = (disabled, wanted, ...label) =>
      h("button.small.quiet", { disabled, onclick: () => this.#show(wanted) }, label);
    if (!trail.length && !next) return null;
    return h(
      ".pager.row.spread",
      button(!trail.length, trail.slice(0, -1), icon("back"), t.newer),
      h("span.small.muted", t.page(trail.length + 1)),
      button(!next, [...trail, next], t.older, icon("forward")),
    );
  }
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
  const facts = [match.title && terms.scenario[match.scenario], dateAndTime(match.created_at)];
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
