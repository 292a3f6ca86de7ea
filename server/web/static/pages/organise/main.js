// The organiser's desk: everything on this server, and the ways to add to it.

import { createTabs } from "../../forms/tabs.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { keepFresh } from "../../lib/lists.js";
import { exportPanel } from "../../organising/custody.js";
import { signOutButton, startOrganiserPage } from "../../organising/signing.js";
import admin from "../../organising/strings/admin.js";
import setup from "../../organising/strings/setup.js";
import { disputeList, waitingList } from "../../ruling/queue.js";
import queue from "../../ruling/strings/queue.js";
import { tournamentList } from "../../tournament/list.js";
import { importForm } from "./importing.js";
import { draftList, matchList } from "./matches.js";
import t from "./strings.js";
import { venuesPanel } from "./venues.js";

startOrganiserPage(async (main, api) => {
  const tabs = createTabs({
    matches: [t.matches, () => Promise.all([draftList(api), matchList(api)])],
    tournaments: [t.tournaments, () => tournamentList(api, "/organise/tournaments")],
    disputes: [t.disputes, () => openDisputes(api)],
    files: [
      t.files,
      async () => [importForm(api), exportPanel(api, "", { many: true }), await venuesPanel(api)],
    ],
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

async function openDisputes(api) {
  const [disputes, waiting] = [disputeList(api), waitingList(api)];
  await keepFresh(disputes, waiting);
  return [disputes.element, h("h2", queue.waiting), waiting.element];
}
