// The form for a match's whole set-up, whether it is new or a draft.

import { actionButton, actionForm } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { confirmed, notice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { stockCatalogue, withOwnEntries } from "../roster/catalogue.js";
import { rosterFileControls } from "../roster/files.js";
import { withReadableFaults } from "../roster/naming.js";
import { liveReview } from "../roster/review.js";
import { Roster } from "../roster/roster.js";
import words from "../roster/strings.js";
import { keepingFocus, refereeFields, settingsFields, setupFileButton } from "./settings.js";
import t from "./strings/setup.js";
import { keepUnsaved, mergedSheet, unsaved } from "./unsaved.js";

/**
 * Each of `actions` is `{ label, run(sheet, onSaved), look }`. Until it calls `onSaved(revision)`, this tab
 * keeps what was typed under `name`, and lays it over whichever `revision` is opened next.
 */
export async function setupEditor(api, saved, { name, revision, isOrganiser, actions }) {
  const catalogue = await stockCatalogue();
  const keep = () => keepUnsaved(name, { revision, base, sheet });
  const body = h(".stack", { oninput: keep });
  const [setupRemarks, rosterRemarks] = [h(".trouble"), h(".trouble")];
  let sheet = structuredClone(saved);
  let [base, roster, scenario] = [];

  function draw() {
    const settings = settingsFields(sheet, "", changeLayout);
    roster = new Roster(sheet, {
      setup: sheet,
      catalogue: withOwnEntries(catalogue, sheet.catalogue),
      placed: true,
    });
    scenario = sheet.scenario;
    const takeRoster = ({ players, units }) => replace({ ...sheet, players, units });
    fill(
      body,
      section(t.match, isOrganiser && setupFileButton(api, setupRemarks, replace), [
        setupRemarks,
        fieldsOf(sheet).text("title", t.title),
        settings,
        isOrganiser && refereeFields(sheet, ""),
      ]),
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

  /** A stock roster that nobody has touched follows the scenario. */
  async function changeLayout() {
    if (scenario === sheet.scenario) return replace(sheet);
    const [old, next] = await Promise.all(
      [scenario, sheet.scenario].map((id) => stockSetup(api, id).catch(() => null)),
    );
    const isStock = old && next && outline(old) === outline(sheet);
    replace(isStock ? { ...sheet, players: next.players, units: next.units } : sheet);
  }

  function onSaved(next) {
    [revision, base] = [next, structuredClone(sheet)];
    keepUnsaved(name, null);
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
    run() {
      keep();
      return withReadableFaults(action.run(postable(sheet), onSaved), sheet);
    },
  }));
  const form = actionForm([overtaken, h(".editor", body, review)], ...finishing);
  // Enter in one field of so long a form doesn't mean that it is finished.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input") && !event.isComposing) event.preventDefault();
  });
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
