// A match that has yet to start. Its referees and the organiser edit it, and its players wait here.

import { createTabs } from "../../forms/tabs.js";
import { rememberMember } from "../../joining/arriving.js";
import { draftGathering } from "../../joining/gatherings.js";
import { joinLinks } from "../../joining/links.js";
import { Api } from "../../lib/api.js";
import { badge, confirmed, notice, sideMark, toast } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { nameOf } from "../../lib/language.js";
import { idInAddress, setTitle, startPage } from "../../lib/page.js";
import { keepShowing } from "../../lib/polling.js";
import terms from "../../lib/terms.js";
import { tokenFor, withToken } from "../../lib/tokens.js";
import { titleOf } from "../../match/reading.js";
import { keepTokensOf } from "../../organising/custody.js";
import { confirmStart, setupEditor } from "../../organising/editor.js";
import { organiserHeading, organiserToken } from "../../organising/signing.js";
import office from "../../organising/strings/office.js";
import setup from "../../organising/strings/setup.js";
import t from "./strings.js";

const id = idInAddress();
const path = `/drafts/${id}`;
// The organiser's laptop may have opened a join link, and in a new tab is still the organiser's.
const api = new Api(tokenFor(id) ?? organiserToken() ?? tokenFor(id, { remember: true }));
const read = () => api.get(path);

startPage({}, async (main) => {
  const draft = await read();
  rememberMember(id, api.token, draft);
  if (draft.started) goToMatch(draft);
  else if (draft.role === "player") await keepShowing(read, (now) => wait(main, now));
  else edit(main, draft);
});

function goToMatch({ role }) {
  if (role === "organiser") return location.replace(`/organise/matches/${id}`);
  location.replace(withToken(`/matches/${id}/${role === "player" ? "play" : "referee"}`, api.token));
}

function heading(draft) {
  const mark = badge("warn", t.draft);
  if (draft.role === "organiser") return organiserHeading(titleOf(draft), mark);
  setTitle(titleOf(draft));
  return h("header.row", h("h1", titleOf(draft)), mark);
}

function wait(main, draft) {
  if (draft.started) return goToMatch(draft);
  const { player } = draft;
  const seat = h("p", sideMark(player.side), t.youAre(nameOf(player), terms.side[player.side]));
  fill(main, h(".stack", heading(draft), seat, notice(null, t.waiting)));
}

function edit(main, first) {
  let draft = first;
  const top = h("div", heading(draft));
  const isOrganiser = draft.role === "organiser";

  async function store(sheet) {
    draft = await api.put(path, sheet, { params: { revision: draft.revision } });
    keepTokensOf(draft);
    fill(top, heading(draft));
  }

  async function save(sheet) {
    await store(sheet);
    toast("good", t.saved);
    return tabs.open().then(() => true);
  }

  async function start(sheet) {
    if (!(await confirmStart())) return false;
    await store(sheet);
    await api.post(`${path}/start`, undefined, { params: { revision: draft.revision } });
    goToMatch(draft);
    return true;
  }

  async function discard() {
    if (!(await confirmed(t.discard, t.discardWarning, t.discard))) return false;
    await api.delete(path);
    location.assign("/organise");
    return true;
  }

  const actions = [
    { label: t.save, run: save },
    { label: setup.start, run: start },
    isOrganiser && { label: t.discard, run: discard, look: "quiet danger" },
  ];
  const name = () => `${id}:${draft.revision}`;
  const editor = () => setupEditor(api, draft.setup, { name, isOrganiser, actions });
  const links = async () => [notice(null, t.linksLast), await joinLinks(api, draftGathering(draft))];
  const tabs = createTabs({ setup: [t.setup, editor], links: [office.joinLinks, links] });
  fill(main, h(".stack", top, tabs.element));
}
