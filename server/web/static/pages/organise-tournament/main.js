// A tournament, for its organiser: teams, rounds, join links and the archive.

import { askInDialog } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { makeIds } from "../../forms/ids.js";
import { createTabs } from "../../forms/tabs.js";
import { tournamentGathering } from "../../joining/gatherings.js";
import { joinLinks } from "../../joining/links.js";
import { fill, h } from "../../lib/dom.js";
import { adoptionNotice, exportPanel, standingBadges, viewLinks } from "../../organising/custody.js";
import { privacyButton } from "../../organising/publishing.js";
import { lastInAddress, organiserHeading, startOrganiserPage } from "../../organising/signing.js";
import admin from "../../organising/strings/admin.js";
import setup from "../../organising/strings/setup.js";
import { addButton } from "../../roster/roster.js";
import { factsOf } from "../../tournament/list.js";
import { redrawer } from "../../tournament/redrawing.js";
import { TournamentEditor } from "./editor.js";
import { overturnedNotices } from "./mending.js";
import { createRoundsTab } from "./rounds.js";
import t from "./strings.js";
import { teamsTab } from "./teams.js";

startOrganiserPage(async (main, api) => {
  const top = h(".stack");
  const drawTop = redrawer(top);
  const showHeading = () => drawTop(editor.view, () => heading(editor));
  const editor = new TournamentEditor(api, `/tournaments/${lastInAddress()}`, () => tabs.open());
  const fresh = (build) => async () => {
    await editor.read();
    showHeading();
    return build(editor);
  };
  await editor.read();
  const rounds = createRoundsTab(editor);
  const tabs = createTabs({
    teams: [t.teams, fresh(teamsTab)],
    rounds: [t.rounds, fresh(rounds.build)],
    links: [admin.joinLinks, fresh(linksTab)],
    export: [admin.export, fresh(() => exportPanel(api, editor.path, { many: true }))],
  });
  fill(main, h(".stack", top, tabs.element));
  await rounds.follow(showHeading);
});

function heading(editor) {
  const { api, path, view, refresh } = editor;
  const { tournament } = view;
  return [
    organiserHeading(tournament.title, standingBadges(tournament)),
    h(
      ".row.spread",
      h("p.muted", factsOf(tournament, view).join(" · ")),
      h(".row", viewLinks(api, path, tournament), privacyButton(api, path, tournament, refresh)),
    ),
    adoptionNotice(api, path, tournament, refresh),
    overturnedNotices(editor),
  ];
}

async function linksTab(editor) {
  if (editor.isReadOnly) return h("p.panel.empty", t.noLinksYet);
  const links = await joinLinks(editor.api, tournamentGathering(editor.view));
  const add = addButton(setup.addReferee, () => nameReferee(editor));
  return [h("div", add), links];
}

function nameReferee(editor) {
  const referee = {};
  const { takenIds } = editor;
  const { text, check } = fieldsOf(referee);
  const fields = [
    text("name", setup.refereeName, { required: true, hint: t.aboutReferees }),
    check("head", setup.headReferee),
  ];
  const commit = editor.committer();
  async function run() {
    const [id] = await makeIds("referee", [referee.name], takenIds);
    await commit("referees", { ...referee, id });
  }
  askInDialog(setup.addReferee, fields, t.add, run);
}
