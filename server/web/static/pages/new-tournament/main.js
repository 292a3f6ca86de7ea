// A new tournament: its system, and the set-up that all of its matches share.

import { actionForm, ignoreEnter } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { makeIds } from "../../forms/ids.js";
import { fill, h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { keepTokensOf } from "../../organising/custody.js";
import { fileNotice } from "../../organising/file-notice.js";
import { ownCatalogue } from "../../organising/own-catalogue.js";
import { savedSetupButtons } from "../../organising/saved-setups.js";
import { keepingFocus, refereeFields, settingsFields, setupFileButton } from "../../organising/settings.js";
import { organiserHeading, startOrganiserPage } from "../../organising/signing.js";
import setup from "../../organising/strings/setup.js";
import { keepUnsaved, unsaved } from "../../organising/unsaved.js";
import { lastingIds, withIds } from "../../roster/identities.js";
import { leftOut, withSetupFile } from "../../roster/overlay.js";
import { applicable, formatFields, scoringFields } from "./format.js";
import t from "./strings.js";

const KEPT_AS = "new-tournament";

startOrganiserPage(async (main, api) => {
  const sheet = unsaved(KEPT_AS) ?? { setup: {} };
  const [format, scoring, settings, remarks] = [h("div"), h(".stack"), h(".stack"), h(".trouble")];
  const catalogueRemarks = h(".trouble.stack");
  const draw = () =>
    keepingFocus(form, () => {
      fill(
        settings,
        settingsFields(api, sheet.setup, "setup", draw),
        refereeFields(sheet.setup, "setup."),
        ownCatalogue(api, sheet.setup, catalogueRemarks, {
          add: (stated) => change(withSetupFile(sheet.setup, stated), catalogueRemarks),
          replace: (next, said) => change(next, catalogueRemarks, said),
        }),
      );
      fill(format, formatFields(sheet, draw));
      fill(scoring, scoringFields(sheet));
    });

  function replace(next) {
    sheet.setup = next;
    draw();
    form.dispatchEvent(new Event("input"));
  }

  /** The teams bring the players and the units, and each match is given its title. */
  function take({ players, units, title, ...shared }) {
    change(withSetupFile(sheet.setup, shared), remarks, undefined, players || units);
  }

  function takeSaved({ players, units, title, ...shared }, said) {
    fill(remarks);
    change(shared, remarks, said, players || units);
  }

  function change(next, place, said, hadRoster) {
    const before = structuredClone(sheet.setup);
    replace(next);
    const gone = leftOut(before, sheet.setup).filter(({ name }) => name);
    const warnings = [
      before.private && !sheet.setup.private && setup.noLongerPrivate,
      gone.length > 0 && setup.takenOut(listOf(gone.map(nameOf))),
      hadRoster && setup.teamsBringUnits,
    ];
    place.prepend(fileNotice(form, warnings, () => replace(before), said));
  }

  const settled = async () => withIds(sheet.setup, await lastingIds(sheet.setup, {}, makeIds));

  async function run() {
    const body = { ...applicable(sheet), setup: await settled() };
    const created = await api.write("/tournaments", body).catch((problem) => {
      if (problem.objection === "points_out_of_order") problem.message = t.pointsOutOfOrder;
      throw problem;
    });
    keepTokensOf(created);
    keepUnsaved(KEPT_AS, null);
    location.assign(`/organise/tournaments/${created.id}`);
  }

  const isScoringChosen = Boolean(sheet.tie_breaks) || Object.keys(sheet.points ?? {}).length > 0;
  const content = [
    h(
      "section.panel.stack",
      fieldsOf(sheet).text("title", setup.title, { required: true }),
      format,
      h("details.scoring", { open: isScoringChosen }, h("summary", t.scoring), scoring),
    ),
    h(
      "section.panel.stack",
      h(
        ".row.spread",
        h("h2", t.everyMatch),
        h(".row", savedSetupButtons(api, settled, takeSaved), setupFileButton(api, remarks, take)),
      ),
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
