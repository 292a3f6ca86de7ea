// A tournament's public page. A team's or a referee's private view of it leads to their matches as well.

import { rememberMember } from "../../joining/arriving.js";
import { startPublicPage } from "../../joining/public.js";
import { Api } from "../../lib/api.js";
import { openDialog } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { idInAddress, setTitle } from "../../lib/page.js";
import { keepShowing } from "../../lib/polling.js";
import { withToken } from "../../lib/tokens.js";
import { exportForm, standingBadges } from "../../organising/custody.js";
import admin from "../../organising/strings/admin.js";
import { readTournament, roundsSection, standingsSection } from "../../tournament/board.js";
import { factsOf } from "../../tournament/list.js";
import { ownSection, readOwn } from "./own.js";

const id = idInAddress();
const path = `/tournaments/${id}`;

startPublicPage(id, {}, (main, token) => {
  const api = new Api(token);
  return keepShowing(
    () => read(api),
    (view) => show(main, api, view),
  );
});

async function read(api) {
  const view = await readTournament(api, path);
  return { ...view, ...(await readOwn(api, path, view.role)) };
}

function show(main, api, view) {
  const { tournament } = view;
  rememberMember(id, api.token, view);
  const onclick = () => openDialog(admin.export, exportForm(api, path, { many: true }));
  const heading = h(
    "header.row.spread",
    h(
      "div",
      h(".row", h("h1", tournament.title), standingBadges(tournament)),
      h("p.muted", factsOf(tournament, view).join(" · ")),
    ),
    h("button.small.no-print", { type: "button", onclick }, icon("download"), admin.export),
  );
  const pairings = roundsSection(view, (match, page = "") =>
    withToken(`/matches/${match}${page}`, api.token),
  );
  setTitle(tournament.title);
  fill(
    main,
    h(".stack", heading, ownSection(view, api.token), h(".notice-board", standingsSection(view), pairings)),
  );
}
