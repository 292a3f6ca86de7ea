// A new tournament: its system, and the set-up that all of its matches share.

import { actionForm } from "../../forms/actions.js";
import { choicesOf, fieldsOf } from "../../forms/fields.js";
import { fill, h } from "../../lib/dom.js";
import { keepTokensOf } from "../../organising/custody.js";
import { keepingFocus, refereeFields, settingsFields, setupFileButton } from "../../organising/settings.js";
import { organiserHeading, startOrganiserPage } from "../../organising/signing.js";
import setup from "../../organising/strings/setup.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";

startOrganiserPage(async (main, api) => {
  const sheet = { setup: {} };
  const fields = fieldsOf(sheet);
  const [settings, remarks] = [h(".stack"), h(".trouble")];
  const draw = () =>
    keepingFocus(settings, () =>
      fill(settings, settingsFields(sheet.setup, "setup", draw), refereeFields(sheet.setup, "setup.")),
    );

  /** The teams bring the players and the units. */
  function take({ players, units, title, ...shared }) {
    sheet.setup = shared;
    draw();
  }

  async function run() {
    const created = await api.write("/tournaments", sheet);
    keepTokensOf(created);
    location.assign(`/organise/tournaments/${created.id}`);
  }

  const content = [
    h(
      "section.panel.stack",
      fields.text("title", setup.title, { required: true }),
      h(
        ".fields.roomy",
        fields.choice("system", t.system, choicesOf(words.systems), { hint: t.aboutSystems }),
        fields.number("rounds", t.rounds, { min: 1, max: 200, hint: t.aboutRounds }),
      ),
    ),
    h(
      "section.panel.stack",
      h(".row.spread", h("h2", t.everyMatch), setupFileButton(api, remarks, take)),
      remarks,
      settings,
    ),
  ];
  draw();
  fill(
    main,
    h(".stack", organiserHeading(setup.newTournament), actionForm(content, { label: t.create, run })),
  );
});
