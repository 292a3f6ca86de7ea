// The drafts and the matches on this server.

import { entry, entryList, pagedList } from "../../forms/entries.js";
import { badge, problemNotice, resultInWords } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { dateAndTime } from "../../lib/language.js";
import terms from "../../lib/terms.js";
import { titleOf } from "../../match/reading.js";
import { privacyButton, standingBadges } from "../../organising/custody.js";
import t from "./strings.js";

export async function draftList(api) {
  const { drafts } = await api.get("/drafts");
  const row = (draft) =>
    entry(h("a", { href: `/drafts/${draft.id}` }, titleOf(draft)), [
      draft.title && terms.scenario[draft.scenario],
    ]);
  return drafts.length > 0 && [h("h2", t.drafts), entryList(drafts.map(row))];
}

export async function matchList(api) {
  const input = h("input", { type: "search", maxlength: 200, placeholder: t.search, "aria-label": t.search });
  const found = (q) =>
    pagedList(async (before) => {
      const { matches, next } = await api.get("/matches", { q, before });
      return { entries: matches.map((match) => row(api, match)), next };
    }, t.noMatches);
  const results = h("div", await found(""));
  let latest;
  async function onsubmit(event) {
    event.preventDefault();
    latest = event;
    const list = await found(input.value).catch(problemNotice);
    if (event === latest) fill(results, list);
  }
  return [h(".row.spread", h("h2", t.matches), h("form", { role: "search", onsubmit }, input)), results];
}

function row(api, match) {
  function toggled() {
    const next = row(api, { ...match, private: !match.private });
    element.replaceWith(next);
    next.querySelector("button").focus();
  }
  const element = entry(
    h("a", { href: `/organise/matches/${match.id}` }, titleOf(match)),
    [match.title && terms.scenario[match.scenario], dateAndTime(match.created_at)],
    standingBadges(match),
    match.result ? badge(null, resultInWords(match.result)) : badge("good", t.live),
    privacyButton(api, `/matches/${match.id}`, match, toggled, "small"),
  );
  return element;
}
