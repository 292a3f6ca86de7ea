// The organiser's desk: everything on this server, and the ways to add to it.

import { createTabs } from "../../forms/tabs.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { keepShowing } from "../../lib/polling.js";
import { exportPanel } from "../../organising/custody.js";
import { signOutButton, startOrganiserPage } from "../../organising/signing.js";
import admin from "../../organising/strings/admin.js";
import setup from "../../organising/strings/setup.js";
import { disputeQueue } from "../../ruling/queue.js";
import { tournamentList } from "../../tournament/list.js";
import { importForm } from "./importing.js";
import { draftList, matchList } from "./matches.js";
import t from "./strings.js";

startOrganiserPage(async (main, api) => {
  const tabs = createTabs({
    matches: [t.matches, () => Promise.all([draftList(api), matchList(api)])],
    tournaments: [t.tournaments, () => tournamentList(api, "/organise/tournaments")],
    disputes: [t.disputes, () => openDisputes(api)],
    files: [t.files, () => [importForm(api), exportPanel(api, "", { many: true })]],
  });
  const starts = h(
    ".row",
    h("a.button.primary", { href: "/organise/matches/new" }, icon("plus"), setup.newMatch),
    h("a.button", { href: "/organise/tournaments/new" }, icon("plus"), setup.newTournament),
  );
  fill(
    main,
    h(".stack", h(".row.spread", h("h1", admin.organise), signOutButton(api)), starts, tabs.element),
  );
});

/** Read again for as long as its tab is open. */
async function openDisputes(api) {
  const queue = h("div");
  const isClosed = () => queue.hasChildNodes() && !queue.isConnected;
  await keepShowing(
    () => (isClosed() ? null : api.get("/disputes")),
    (answer) => answer && fill(queue, disputeQueue(answer.disputes, api.token)),
  );
  return queue;
}
