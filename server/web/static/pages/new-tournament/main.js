// A new tournament: its system, and the set-up that all of its matches share.

import { actionForm, ignoreEnter } from "../../forms/actions.js";
import { choicesOf, fieldsOf } from "../../forms/fields.js";
import { makeIds } from "../../forms/ids.js";
import { fill, h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { keepTokensOf } from "../../organising/custody.js";
import { fileNotice } from "../../organising/file-notice.js";
import { keepingFocus, refereeFields, settingsFields, setupFileButton } from "../../organising/settings.js";
import { organiserHeading, startOrganiserPage } from "../../organising/signing.js";
import setup from "../../organising/strings/setup.js";
import { keepUnsaved, unsaved } from "../../organising/unsaved.js";
import { lastingIds, withIds } from "../../roster/identities.js";
import { leftOut, withSetupFile } from "../../roster/overlay.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";

const KEPT_AS = "new-tournament";

startOrganiserPage(async (main, api) => {
  const sheet = unsaved(KEPT_AS) ?? { setup: {} };
  const fields = fieldsOf(sheet);
  const [settings, remarks] = [h(".stack"), h(".trouble")];
  const draw = () =>
    keepingFocus(settings, () =>
      fill(settings, settingsFields(api, sheet.setup, "setup", draw), refereeFields(sheet.setup, "setup.")),
    );

  function replace(next) {
    sheet.setup = next;
    draw();
    form.dispatchEvent(new Event("input"));
  }

  /** The teams bring the players and the units, and each match is given its title. */
  function take({ players, units, title, ...shared }) {
    const before = structuredClone(sheet.setup);
    replace(withSetupFile(sheet.setup, shared));
    const gone = leftOut(before, sheet.setup).filter(({ name }) => name);
    const warnings = [
      before.private && !sheet.setup.private && setup.noLongerPrivate,
      gone.length > 0 && setup.takenOut(listOf(gone.map(nameOf))),
      (players || units) && setup.teamsBringUnits,
    ];
    remarks.append(fileNotice(form, warnings, () => replace(before)));
  }

  async function run() {
    const ids = await lastingIds(sheet.setup, {}, makeIds);
    const created = await api.write("/tournaments", { ...sheet, setup: withIds(sheet.setup, ids) });
    keepTokensOf(created);
    keepUnsaved(KEPT_AS, null);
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
  const form = actionForm(content, { label: t.create, run });
  form.addEventListener("input", () => keepUnsaved(KEPT_AS, sheet));
  form.addEventListener("keydown", ignoreEnter);
  draw();
  fill(main, h(".stack", organiserHeading(setup.newTournament), form));
});
