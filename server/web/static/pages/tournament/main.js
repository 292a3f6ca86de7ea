// A tournament's public page. A team's or a referee's private view of it has their own part as well.

import { rememberMember } from "../../joining/arriving.js";
import { startPublicPage } from "../../joining/public.js";
import { Api } from "../../lib/api.js";
import { openDialog } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { idInAddress, setTitle } from "../../lib/page.js";
import { withToken } from "../../lib/tokens.js";
import { exportForm, standingBadges } from "../../organising/custody.js";
import admin from "../../organising/strings/admin.js";
import { bracketSection } from "../../tournament/bracket.js";
import { followTournament } from "../../tournament/following.js";
import { hallLinks } from "../../tournament/links.js";
import { factsOf } from "../../tournament/list.js";
import { redrawer } from "../../tournament/redrawing.js";
import { roundsSection } from "../../tournament/rounds.js";
import { standingsSection } from "../../tournament/standings.js";
import words from "../../tournament/strings.js";
import { createTimer } from "../../tournament/timer.js";
import { teamName } from "../../tournament/view.js";
import { refereeSection } from "./referee.js";
import { createReporter } from "./reporting.js";
import t from "./strings.js";
import { earlierControls, teamSection } from "./team.js";

const id = idInAddress();
const path = `/tournaments/${id}`;
const FEW_TEAMS = 8;

startPublicPage(id, {}, async (main, token) => {
  const api = new Api(token);
  const page = createPage(api, () => refresh());
  const refresh = await followTournament(api, path, page.show);
  fill(main, page.element);
});

function createPage(api, refresh) {
  const { token } = api;
  const reporter = createReporter(api, path, refresh);
  const timer = createTimer();
  const search = h("input", {
    type: "search",
    "aria-label": t.findTeam,
    placeholder: t.findTeam,
    oninput: () => show(view),
  });
  const parts = [h("div"), h("div"), h("div"), h("div"), h("div"), h(".row.no-print")];
  const [heading, own, bracket, standings, rounds, tools] = parts;
  const [drawHeading, drawOwn, drawBracket, drawStandings, drawRounds, drawTools] = parts.map(redrawer);
  const toStandings = h(
    "button.to-standings",
    { type: "button", onclick: () => standings.scrollIntoView() },
    words.standings,
  );
  const finder = h(".row.finder.no-print", h("div", { role: "search" }, search), toStandings);
  const board = h(".notice-board", rounds, standings);
  const element = h(
    ".stack",
    h("header.row.spread", heading, timer.element),
    own,
    bracket,
    finder,
    board,
    tools,
  );
  const linkTo = (match, page = "") => withToken(`/matches/${match}${page}`, token);
  const onclick = () => openDialog(admin.export, exportForm(api, path, { many: true }));
  let view;

  function show(latest) {
    view = latest;
    const { tournament, teams, pairings, role } = view;
    const sought = plain(search.value);
    const isSought = (team) => plain(teamName(view, team)).includes(sought);
    const facts = factsOf(tournament, view).join(" · ");
    rememberMember(id, token, view);
    setTitle(tournament.title);
    timer.update(view);
    finder.hidden = teams.length <= FEW_TEAMS && !sought;
    board.classList.toggle("finished", view.standings.finished || !pairings.length);
    drawHeading([tournament, facts], () => [
      h(".row", h("h1", tournament.title), standingBadges(tournament)),
      h("p.muted", facts),
    ]);
    drawOwn(ownFacts(view), () =>
      role === "player"
        ? teamSection(view, linkTo, reporter)
        : role === "referee" && refereeSection(view, token),
    );
    drawBracket([view.standings, pairings, teams], () => bracketSection(view));
    drawStandings([view.standings, view.absences, pairings.length, sought], () =>
      standingsSection(view, isSought),
    );
    drawRounds([pairings, view.unpaired, teams, sought], () =>
      roundsSection(view, linkTo, earlierControls(view, reporter), sought ? isSought : null),
    );
    const links = hallLinks(view, token);
    drawTools(
      links.map((link) => link?.href),
      () => [links, h("button.small", { type: "button", onclick }, icon("download"), admin.export)],
    );
  }

  return { element, show };
}

/** Only what bears on the reader, so that another table's result doesn't redraw a button under their finger. */
function ownFacts({ member, pairings, waiting, withdrawn, teams }) {
  const own = ({ red, blue }) => red === member || blue === member;
  return [
    pairings.map((round) => [round.pairings.filter(own), round.byes, round.absent]),
    waiting,
    withdrawn,
    teams,
  ];
}

const plain = (text) => text.normalize("NFKC").trim().toLowerCase();
