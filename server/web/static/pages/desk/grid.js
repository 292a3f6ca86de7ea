// @ts-check
// One round's grid, under a bar that takes a table's number and says what became of the last slip.

import { badge, sideMark, toast } from "../../lib/components.js";
import { fill, h, isTyping } from "../../lib/dom.js";
import { redrawer } from "../../tournament/redrawing.js";
import { figuresOf, isHp } from "../../tournament/slip.js";
import { slipInWords } from "../../tournament/slip-form.js";
import slips from "../../tournament/slip-strings.js";
import words from "../../tournament/strings.js";
import { createCell } from "./cells.js";
import { warningOn } from "./notes.js";
import { isRecorded } from "./outbox.js";
import { createRow, statusOf } from "./row.js";
import t from "./strings.js";

/** @import { Desk } from "./row.js" */

/** @param {Desk} desk */
export function createGrid(desk) {
  const { outbox, keypad } = desk;
  const figures = figuresOf(outbox.view.carrier_hp);
  const seeker = createCell(keypad, null, { "aria-label": t.tableNumber, enterkeyhint: "go" });
  const [latest, counts] = [h(".latest.small", { role: "status" }), h(".row.counts")];
  const [drawLatest, drawCounts] = [latest, counts].map(redrawer);
  const list = h("ol.plain");
  const headings = figures.map((field) =>
    h("span", sideMark(field.startsWith("red") ? "red" : "blue"), isHp(field) ? t.hp : words.kills),
  );
  const bar = h(
    ".desk-bar",
    h(".row", h("label.row", h("b", words.table), seeker.element), latest, counts),
    h(".cells.headings", { "aria-hidden": true }, h("span", slips.result), headings),
  );
  const element = h(".results", { style: { "--figures": figures.length } }, bar, h(".panel.flush", list));
  /** @type {ReturnType<typeof createRow>[]} */
  let rows = [];
  let drawn = "";

  /** @param {string} [change] */
  function update(change) {
    const { tables } = keypad;
    const ids = tables.map(({ id }) => id).join();
    if (ids !== drawn) {
      const wasTyping = Boolean(keypad.cursor);
      drawn = ids;
      rows = tables.map((table) => createRow(desk, table));
      fill(
        list,
        rows.map((row) => row.element),
      );
      if (wasTyping) keypad.interrupt();
    }
    const stranded = outbox.stranded.length;
    for (const [index, row] of rows.entries()) row.update(tables[index], stranded);
    seeker.show(keypad.sought);
    seeker.element.ariaInvalid = String(Boolean(keypad.obstacle));
    showLatest();
    showCounts();
    if (change === "missed") toast("bad", obstacle());
    if (change === "moved") focus();
  }

  function focus() {
    const { cursor } = keypad;
    if (cursor) rows[cursor.table - 1].focus(cursor.field);
    // On a phone it would bring up the keyboard, over the grid.
    else if (list.querySelector(".cells")?.checkVisibility()) seeker.element.focus({ preventScroll: true });
  }

  const obstacle = () => keypad.obstacle && t.obstacles[keypad.obstacle](keypad.sought);

  function showLatest() {
    const table = keypad.tables.find(({ id }) => id === keypad.lastSaved?.id);
    const entry = table ? outbox.entry(table.id) : null;
    const field = keypad.cursor?.field;
    drawLatest([obstacle(), field, table, entry], () => {
      if (field)
        return h(
          "span.muted",
          { "aria-hidden": true },
          t.hints[field === "outcome" ? field : isHp(field) ? "hp" : "kills"],
        );
      if (keypad.obstacle) return h("span.note.bad", obstacle());
      if (!table || entry?.state === "draft") return h("span.muted", t.prompt);
      const { pairing } = table;
      const slip = entry ? (entry.slip ?? null) : pairing.score;
      const warning = warningOn(outbox, table) ?? (slip && pairing.has_play && t.hasPlay);
      const said = `${words.tableNumber(pairing.table)} · ${slipInWords(outbox.view, pairing, slip)} `;
      return [said, (entry || slip) && statusOf(table, entry), " ", warning && h("span.note.warn", warning)];
    });
  }

  function showCounts() {
    const { tables } = keypad;
    const toCome = tables.filter(({ id, pairing }) => {
      const entry = outbox.entry(id);
      return entry?.state === "saved" && !isRecorded(pairing) ? !entry.slip : pairing.status === "playing";
    }).length;
    const disputed = tables.filter(
      ({ pairing }) => pairing.status === "provisional" || pairing.reports.length > 1,
    ).length;
    const typing = keypad.cursor && tables[keypad.cursor.table - 1]?.id;
    const unsaved = outbox.entries.filter(
      ({ id, state }) => state !== "saved" && !(id === typing && state === "draft"),
    ).length;
    drawCounts([toCome, disputed, unsaved, tables.length], () => [
      unsaved > 0 && badge("warn", t.unsaved(unsaved)),
      disputed > 0 && badge("bad", t.disputed(disputed)),
      h("b", toCome ? t.outstanding(toCome, tables.length) : t.allIn),
    ]);
  }

  // After a click elsewhere on the page, the next slip still begins at its table's number.
  addEventListener(
    "keydown",
    (event) => /^\d$/.test(event.key) && !isTyping(event) && seeker.element.focus(),
  );
  outbox.watch(update);
  keypad.watch(update);
  return { element, focus };
}
