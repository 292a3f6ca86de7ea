// A tournament's public page. With a team's or a referee's token, it leads to their matches as well.

import { rememberMember, tokenAtHand } from "../../joining/arriving.js";
import { Api } from "../../lib/api.js";
import { openDialog } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { idInAddress, setTitle, startPage } from "../../lib/page.js";
import { keepShowing } from "../../lib/polling.js";
import { keepToken, withToken } from "../../lib/tokens.js";
import { exportForm, standingBadges } from "../../organising/custody.js";
import admin from "../../organising/strings/admin.js";
import { readTournament, roundsSection, standingsSection } from "../../tournament/board.js";
import { factsOf } from "../../tournament/list.js";
import { ownSection, readOwn } from "./own.js";

const id = idInAddress();
const path = `/tournaments/${id}`;
const api = new Api(tokenAtHand(id));

startPage({}, async (main) => {
  await keepShowing(read, (view) => show(main, view));
});

async function read() {
  try {
    const view = await readTournament(api, path);
    rememberMember(id, api.token, view);
    return { ...view, ...(await readOwn(api, path, view.role)) };
  } catch (problem) {
    // A token that has been replaced mustn't shut this browser out of the public page for good.
    if (problem.status === 401) keepToken(id, null);
    throw problem;
  }
}

function show(main, view) {
  const { tournament, rounds } = view;
  const onclick = () => openDialog(admin.export, exportForm(api, path, { many: true }));
  const heading = h(
    "header.row.spread",
    h(
      "div",
      h(".row", h("h1", tournament.title), standingBadges(tournament)),
      h("p.muted", factsOf(tournament, rounds).join(" · ")),
    ),
    h("button.small.no-print", { type: "button", onclick }, icon("download"), admin.export),
  );
  const pairings = roundsSection(view, (match) => withToken(`/matches/${match}`, api.token));
  setTitle(tournament.title);
  fill(
    main,
    h(".stack", heading, ownSection(view, api.token), h(".notice-board", standingsSection(view), pairings)),
  );
}
