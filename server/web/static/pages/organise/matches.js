// The drafts and the matches on this server.

import { entry } from "../../forms/entries.js";
import { safeguardOf } from "../../joining/signatures.js";
import { badge, resultInWords } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { dateAndTime } from "../../lib/language.js";
import { keepFresh, PagedList, searched, searchForm } from "../../lib/lists.js";
import terms from "../../lib/terms.js";
import { lengthOf, scoreInWords } from "../../listing/row.js";
import { titleOf } from "../../match/reading.js";
import { standingBadges } from "../../organising/custody.js";
import { privacyButton } from "../../organising/publishing.js";
import t from "./strings.js";

export async function draftList(api) {
  async function read() {
    const { drafts } = await api.get("/drafts");
    section.hidden = !drafts.length;
    return { items: drafts };
  }
  const row = (draft) =>
    entry(h("a", { href: `/drafts/${draft.id}` }, titleOf(draft)), [
      draft.title && terms.scenario[draft.scenario],
    ]);
  const list = new PagedList({ name: "drafts", read, row, whenEmpty: () => "" }, "entries");
  const section = h(".stack", h("h2", t.drafts), list.element);
  await keepFresh(list);
  return section;
}

export async function matchList(api) {
  async function read(before) {
    const { matches, next } = await api.get("/matches", { q: searched(), before });
    return { items: matches, next };
  }
  const row = (match) => matchEntry(api, match, () => list.refresh());
  const list = new PagedList({ name: "matches", read, row, whenEmpty: () => t.noMatches }, "entries");
  await keepFresh(list);
  return [h(".row.spread", h("h2", t.matches), searchForm(t.search, list)), list.element];
}

function matchEntry(api, match, toggled) {
  return entry(
    h("a", { href: `/organise/matches/${match.id}` }, titleOf(match)),
    [
      match.title && terms.scenario[match.scenario],
      safeguardOf(match),
      dateAndTime(match.created_at),
      match.score && scoreInWords(match.score),
      lengthOf(match),
    ],
    standingBadges(match),
    match.result ? badge(null, resultInWords(match.result)) : !match.set_aside && badge("good", t.live),
    match.set_aside && badge(null, t.setAside),
    privacyButton(api, `/matches/${match.id}`, match, toggled, "small"),
  );
}
