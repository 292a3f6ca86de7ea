// The form for a match's whole set-up, whether it is new or a draft.

import { actionButton, actionForm, ignoreEnter } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { makeIds } from "../forms/ids.js";
import { confirmed, notice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { listOf, nameOf } from "../lib/language.js";
import { stockCatalogue, withOwnEntries } from "../roster/catalogue.js";
import { rosterFileControls } from "../roster/files.js";
import { lastingIds, withIds } from "../roster/identities.js";
import { withReadableFaults } from "../roster/naming.js";
import { leftOut, withRosterFile, withSetupFile } from "../roster/overlay.js";
import { liveReview } from "../roster/review.js";
import { Roster } from "../roster/roster.js";
import words from "../roster/strings.js";
import { fileNotice } from "./file-notice.js";
import { ownCatalogue } from "./own-catalogue.js";
import { savedSetupButtons } from "./saved-setups.js";
import { keepingFocus, refereeFields, settingsFields, setupFileButton } from "./settings.js";
import t from "./strings/setup.js";
import { keepUnsaved, mergedSheet, unsaved } from "./unsaved.js";

/**
 * Each of `actions` is `{ label, run(sheet, onSaved), look }`. Until it calls `onSaved(revision)`, this tab
 * keeps what was typed under `name`, and lays it over whichever `revision` is opened next.
 * `losingLinks(sheet)` resolves to the names of those whose join links would end if it were saved.
 */
export async function setupEditor(
  api,
  saved,
  { name, revision, isOrganiser, actions, losingLinks = () => [] },
) {
  const catalogue = await stockCatalogue();
  const keep = () => keepUnsaved(name, { revision, base, sheet });
  const body = h(".stack", { oninput: keep });
  const [setupRemarks, catalogueRemarks, rosterRemarks] = [1, 2, 3].map(() => h(".trouble.stack"));
  const savedButtons = savedSetupButtons(api, async () => postable((await settle(sheet))[0]), takeSaved);
  let sheet = structuredClone(saved);
  let [base, roster, scenario] = [];

  function draw() {
    const settings = settingsFields(api, sheet, "", changeLayout);
    roster = new Roster(sheet, {
      setup: sheet,
      catalogue: withOwnEntries(catalogue, sheet.catalogue),
      placed: true,
    });
    scenario = sheet.scenario;
    fill(
      body,
      section(
        t.match,
        isOrganiser && h(".row", savedButtons, setupFileButton(api, setupRemarks, takeSetup)),
        [
          setupRemarks,
          fieldsOf(sheet).text("title", t.title),
          settings,
          isOrganiser && refereeFields(sheet, ""),
          isOrganiser &&
            ownCatalogue(api, sheet, catalogueRemarks, {
              add: (stated) => takeFile(withSetupFile(sheet, stated), false, catalogueRemarks),
              replace: (next, said) => takeFile(next, false, catalogueRemarks, said),
            }),
        ],
      ),
      section(t.roster, actionButton(words.clear, clear, "quiet"), [
        isOrganiser && h(".row", rosterFileControls(api, sheet, rosterRemarks, takeRoster)),
        rosterRemarks,
        notice("warn", words.permanent),
        roster.element,
        h("p.small.muted", t.emptyMeansStock),
      ]),
    );
  }

  function replace(next) {
    sheet = next;
    keepingFocus(body, draw);
    body.dispatchEvent(new Event("input"));
  }

  async function clear() {
    if (await confirmed(words.clear, words.clearWarning, words.clear))
      replace({ ...sheet, players: [], units: [] });
  }

  /** The roster of `next`, if the form has its own scenario's stock roster and nobody has touched it. */
  async function stockRosterFor(next) {
    const [old, stock] = await Promise.all(
      [scenario, next].map((id) => stockSetup(api, id).catch(() => null)),
    );
    return old && stock && outline(old) === outline(sheet) && { players: stock.players, units: stock.units };
  }

  async function changeLayout() {
    const stock = scenario !== sheet.scenario && (await stockRosterFor(sheet.scenario));
    replace(Object.assign(sheet, stock));
  }

  async function takeSetup(stated) {
    const stock = await stockRosterFor(stated.scenario ?? scenario);
    await takeFile(withSetupFile({ ...sheet, ...stock }, stated), stock, setupRemarks);
  }

  /** One that was saved with no roster, as a tournament's is, leaves the form's. */
  async function takeSaved(setup, said) {
    const stock = await stockRosterFor(setup.scenario ?? "carrier-battle");
    const { title, players, units } = { ...sheet, ...stock };
    const roster = setup.players || setup.units ? { players: [], units: [] } : { players, units };
    fill(setupRemarks);
    await takeFile({ title, ...roster, ...setup }, stock, setupRemarks, said);
  }

  async function takeRoster(file) {
    const isStock = await stockRosterFor(scenario);
    await takeFile(withRosterFile(sheet, file, file.columns), isStock, rosterRemarks);
  }

  async function takeFile(next, wasStock, remarks, said) {
    const before = structuredClone(sheet);
    const gone = leftOut(wasStock ? { referees: before.referees } : before, next).filter(({ name }) => name);
    replace(next);
    // If this can't be found out now, saving still lists them.
    const ending = await settle(next)
      .then(([settled]) => losingLinks(settled))
      .catch(() => []);
    const warnings = [
      before.private && !next.private && t.noLongerPrivate,
      gone.length > 0 && t.takenOut(listOf(gone.map(nameOf))),
      ending.length > 0 && t.linksWillEnd(listOf(ending)),
    ];
    remarks.prepend(fileNotice(body, warnings, () => replace(before), said));
  }

  /** A copy with lasting ids, and which provisional one each replaces. */
  async function settle(typed) {
    const copy = structuredClone(typed);
    const ids = await lastingIds(copy, revision ? base : {}, makeIds);
    return [withIds(copy, ids), ids];
  }

  /** Whatever was typed while the answer was awaited is still to be saved. */
  function onSaved(next, sent, ids) {
    [revision, base, sheet] = [next, sent, withIds(sheet, ids)];
    keepingFocus(body, draw);
    if (next && JSON.stringify(sheet) !== JSON.stringify(base)) keep();
    else keepUnsaved(name, null);
  }

  // Drawing writes the form's defaults into the sheet, and those are nobody's edits.
  draw();
  base = structuredClone(sheet);
  const kept = unsaved(name);
  if (kept) replace(mergedSheet(kept.base, kept.sheet, sheet));
  const overtaken = kept && kept.revision !== revision && notice("warn", t.merged);
  const review = liveReview(api, body, {
    sheet: () => postable(sheet),
    players: ({ players }) => players,
    onReview: (answer) => roster.showPoints(answer),
  });
  const finishing = actions.filter(Boolean).map((action) => ({
    ...action,
    async run() {
      keep();
      const [sent, ids] = await settle(sheet);
      const request = action.run(postable(sent), (next) => onSaved(next, sent, ids));
      return withReadableFaults(request, sent);
    },
  }));
  const form = actionForm([overtaken, h(".editor", body, review)], ...finishing);
  form.addEventListener("keydown", ignoreEnter);
  form.classList.add("long-form");
  return form;
}

export const stockSetup = (api, scenario) => api.get(`/catalogue/setups/${scenario}`);

export function confirmStart() {
  return confirmed(t.start, t.startWarning, t.startNow);
}

function section(title, tools, content) {
  return h("section.panel.stack", h(".row.spread", h("h2", title), tools), content);
}

/** Places are kept in the form, in case the board changes back, but the tape takes none. */
function postable(sheet) {
  if (sheet.board !== "tape") return sheet;
  return { ...sheet, carriers: {}, units: sheet.units.map(({ at, ...unit }) => unit) };
}

const outline = ({ players, units }) => JSON.stringify([players, units]);
