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
import admin from "../../organising/strings/admin.js";
import setup from "../../organising/strings/setup.js";
import { portraitEditor, portraitsButton } from "../../portraits/editor.js";
import portraits from "../../portraits/strings.js";
import { confirmEnding, losingLinks } from "./links.js";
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
  const figures = h(".row", h("span.muted", portraits.whileWaiting), portraitsButton(api, path));
  const seat = h("p", sideMark(player.side), t.youAre(nameOf(player), terms.side[player.side]));
  fill(main, h(".stack", heading(draft), seat, notice(null, t.waiting), figures));
}

function edit(main, first) {
  let draft = first;
  let stored = null;
  const top = h("div", heading(draft));
  const isOrganiser = draft.role === "organiser";

  function take(latest) {
    draft = latest;
    fill(top, heading(draft));
  }

  /** Resolves to whether it did. If somebody else has saved first, the form shows both people's changes. */
  async function store(sheet, onSaved) {
    if (!(await confirmEnding(await losingLinks(api, draft, sheet)))) return false;
    try {
      take(await api.write(path, sheet, { method: "PUT", params: { revision: draft.revision } }));
    } catch (problem) {
      const latest = problem.status === 409 && (await read());
      if (!latest || latest.started) throw problem;
      take(latest);
      await tabs.open();
      scrollTo(0, 0);
      return false;
    }
    stored = JSON.stringify(sheet);
    keepTokensOf(draft);
    onSaved(draft.revision);
    return true;
  }

  async function save(sheet, onSaved) {
    if (!(await store(sheet, onSaved))) return;
    toast("good", t.saved);
    await tabs.open();
  }

  async function start(sheet, onSaved) {
    if (!(await confirmStart())) return;
    // Saving again would make this another write than one whose answer was lost.
    if (JSON.stringify(sheet) !== stored && !(await store(sheet, onSaved))) return;
    await api.write(`${path}/start`, undefined, { params: { revision: draft.revision } }).catch((problem) => {
      if (!problem.isUncertain) stored = null;
      throw problem;
    });
    goToMatch(draft);
  }

  async function discard(_, onSaved) {
    if (!(await confirmed(t.discard, t.discardWarning, t.discard))) return;
    await api.write(path, undefined, { method: "DELETE" }).catch((problem) => {
      // It is gone, perhaps by an attempt whose answer was lost.
      if (problem.status !== 404) throw problem;
    });
    onSaved();
    location.assign("/organise");
  }

  const actions = [
    { label: t.save, run: save },
    { label: setup.start, run: start },
    isOrganiser && { label: t.discard, run: discard, look: "quiet danger" },
  ];
  const editor = () =>
    setupEditor(api, draft.setup, {
      name: id,
      revision: draft.revision,
      isOrganiser,
      actions,
      losingLinks: (sheet) => losingLinks(api, draft, sheet),
    });
  const links = async () => [notice(null, t.linksLast), await joinLinks(api, draftGathering(draft))];
  const tabs = createTabs({
    setup: [t.setup, editor],
    links: [admin.joinLinks, links],
    portraits: [portraits.portraits, () => portraitEditor(api, path)],
  });
  fill(main, h(".stack", top, tabs.element));
}
