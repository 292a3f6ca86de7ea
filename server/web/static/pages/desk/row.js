// @ts-check
// One table's row of the grid: its teams, its fields, and whether they are saved.

import { actionForm } from "../../forms/actions.js";
import { badge, openDialog } from "../../lib/components.js";
import { h, set } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { redrawer } from "../../tournament/redrawing.js";
import { tableNumber, versus } from "../../tournament/rounds.js";
import { fieldsOf, figuresOf, isValid, OUTCOMES, slipOf, typedOf } from "../../tournament/slip.js";
import { slipFields, slipInWords } from "../../tournament/slip-form.js";
import slips from "../../tournament/slip-strings.js";
import words from "../../tournament/strings.js";
import { createCell } from "./cells.js";
import { notesOn } from "./notes.js";
import { isRecorded } from "./outbox.js";
import t from "./strings.js";

/** @import { Field } from "../../tournament/slip.js" */
/** @import { Keypad } from "./keypad.js" */
/** @import { Entry, Outbox, Table } from "./outbox.js" */

/** @typedef {{ outbox: Outbox, keypad: Keypad, linkTo: (match: string) => string }} Desk */

/**
 * Its fields last as long as it does, so nothing that the board brings can take the cursor out of them.
 * @param {Desk} desk
 * @param {Table} table
 */
export function createRow(desk, table) {
  const { outbox, keypad } = desk;
  const [number, whole] = [table.pairing.table, outbox.view.carrier_hp];
  const name = words.tableNumber(number);
  /** @type {Field[]} */
  const fields = ["outcome", ...figuresOf(whole)];
  const cells = fields.map((field) => {
    const label = `${name}: ${slips.figures[field] ?? slips.result}`;
    return { field, ...createCell(keypad, { table: number, field }, { "aria-label": label }) };
  });
  const [teams, summary, status, notes] = [h(".teams"), h(".summary.small"), h(".status"), h(".notes.small")];
  const [drawTeams, drawSummary, drawStatus, drawNotes] = [teams, summary, status, notes].map(redrawer);
  const edit = h("button.small.edit", { type: "button", onclick: openForm }, t.edit);
  const inputs = h(".cells", [cells.map(({ element }) => element)]);
  const element = h(
    "li",
    { "aria-label": name },
    tableNumber(number),
    teams,
    inputs,
    summary,
    status,
    edit,
    notes,
  );

  /**
   * @param {Table} latest
   * @param {number} stranded How many slips are, as a row offers its own teams'.
   */
  function update(latest, stranded) {
    table = latest;
    const [{ view }, { pairing }, entry] = [outbox, table, outbox.entry(table.id)];
    const isLocked = isRecorded(pairing);
    const typed = pairing.score && isLocked ? typedOf(pairing.score, whole) : outbox.typed(table);
    const used = fieldsOf(typed, whole);
    for (const { field, element, show } of cells) {
      const text = used.includes(field) ? typed[field] : "";
      const isHere = keypad.cursor?.table === number && keypad.cursor.field === field;
      show((field === "outcome" && t.outcomes[text]) || text);
      element.className = field === "outcome" ? (OUTCOMES[text]?.winner ?? "") : "";
      set(element, {
        readonly: isLocked,
        disabled: !used.includes(field) || (isLocked && !isHere),
        "aria-invalid": Boolean(text) && !isValid(field, text, whole) && !(isHere && text.endsWith("+")),
      });
    }
    edit.disabled = isLocked;
    const shown = entry && entry.state !== "draft" && !isLocked ? (entry.slip ?? null) : pairing.score;
    const [title, said] = [versus(view, pairing), shown && slipInWords(view, pairing, shown)];
    drawTeams([title.textContent, pairing.winner], () => title);
    drawSummary(said, () => said);
    drawStatus([entry?.state, entry?.trouble, pairing], () => statusOf(table, entry));
    drawNotes([entry, pairing, stranded], () => notesOn(desk, table, entry));
  }

  function openForm() {
    const draft = { typed: outbox.typed(table), reason: outbox.entry(table.id)?.reason ?? "" };
    const onChange = () => outbox.type(table, draft.typed, draft.reason);
    const mayBeNone = Boolean(table.pairing.score || table.pairing.reports.length);
    const content = slipFields(outbox.view, table.pairing, draft, { onChange, mayBeNone });
    function run() {
      dialog.close();
      keypad.save(table, slipOf(draft.typed, whole));
    }
    // Closing it asks nothing, as the row keeps what was typed.
    const dialog = openDialog(name, actionForm(content, { label: t.save, run }));
  }

  /**
   * A phone has no room for the fields, and gets the form.
   * @param {Field} field
   */
  function focus(field) {
    if (!inputs.checkVisibility()) {
      keypad.moveTo(null);
      return openForm();
    }
    const input = cells[fields.indexOf(field)].element;
    input.focus({ preventScroll: true });
    input.select();
    element.scrollIntoView({ block: "nearest" });
  }

  return { element, update, focus };
}

/**
 * @param {Table} table
 * @param {Entry | null} entry
 */
export function statusOf({ pairing }, entry) {
  const saved = () => badge("good", icon("check"), t.saved);
  if (isRecorded(pairing)) return badge(null, icon("lock"), t.recorded);
  if (entry?.state === "saved") return saved();
  if (entry?.state === "queued") return entry.trouble ? badge("warn", t.retrying) : badge(null, t.saving);
  if (entry) return badge(entry.state === "draft" ? "warn" : "bad", t.notSaved);
  if (pairing.status === "provisional" || pairing.reports.length > 1)
    return badge("bad", icon("flag"), words.disputed);
  if (pairing.score) return saved();
  if (pairing.status === "hidden") return badge(null, icon("lock"), words.hidden);
  return pairing.reports.length ? badge("warn", t.hasReport) : badge(null, t.noSlip);
}
