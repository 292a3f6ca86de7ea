// @ts-check
// What the desk says under a row: the teams' reports, warnings, and what became of a slip.

import { notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import {
  contradictsItself,
  figuresOf,
  firstFault,
  isSameSlip,
  mostOf,
  OUTCOMES,
  slipOf,
  typedOf,
  withSidesSwapped,
} from "../../tournament/slip.js";
import { outcomeInWords, slipInWords } from "../../tournament/slip-form.js";
import slips from "../../tournament/slip-strings.js";
import words from "../../tournament/strings.js";
import { sideOf, teamName } from "../../tournament/view.js";
import { ACCEPT_KEYS } from "./keypad.js";
import { isRecorded } from "./outbox.js";
import t from "./strings.js";

/** @import { Typed } from "../../tournament/slip.js" */
/** @import { View } from "../../tournament/view.js" */
/** @import { Entry, Outbox, Table } from "./outbox.js" */
/** @import { Desk } from "./row.js" */

/**
 * @param {Desk} desk
 * @param {Table} table
 * @param {Entry | null} entry
 */
export function notesOn(desk, table, entry) {
  const [{ outbox, linkTo }, { pairing }] = [desk, table];
  const link = pairing.match && h("a", { href: linkTo(pairing.match), target: "_blank" }, t.openMatch);
  if (isRecorded(pairing)) {
    const unused =
      entry && entry.state !== "saved" && t.unused(typedInWords(outbox.view, pairing, entry.typed));
    return [
      note(null, pairing.status === "provisional" ? t.recordDisputed : t.aboutRecorded, link),
      unused && note("bad", unused, discarder(outbox, entry)),
    ];
  }
  const isSettled = entry?.state === "queued" || entry?.state === "saved";
  return [
    entry && aboutEntry(desk, table, entry),
    warningOn(outbox, table) && note("warn", warningOn(outbox, table)),
    pairing.differs ? note("warn", words.differs, link) : pairing.has_play && note("warn", t.hasPlay, link),
    !isSettled && reports(desk, table),
    !entry && !pairing.score && fromBefore(outbox, table),
  ];
}

/**
 * What looks wrong with a table's fields, if anything.
 * @param {Outbox} outbox
 * @param {Table} table
 * @returns {string | undefined}
 */
export function warningOn(outbox, table) {
  const [typed, whole] = [outbox.typed(table), outbox.view.carrier_hp];
  const fault = firstFault(typed, whole);
  if (!fault) {
    const slip = outbox.entry(table.id) ? slipOf(typed, whole) : table.pairing.score;
    return contradictsItself(slip) ? slips.contradicts : undefined;
  }
  if (/^\+*$/.test(typed[fault])) return;
  if (fault === "outcome") return t.wrongOutcome;
  return typed[fault].endsWith("?") ? t.wrongKey : slips.upTo(mostOf(fault, whole));
}

/**
 * The slips whose round was taken back before they were saved.
 * @param {Outbox} outbox
 */
export function strandedNotice(outbox) {
  const { view, stranded } = outbox;
  const lines = stranded.map((entry) => {
    const teams = words.versus(teamName(view, entry.red), teamName(view, entry.blue));
    const facts = [
      words.round(entry.round),
      words.tableNumber(entry.table),
      teams,
      typedInWords(view, entry, entry.typed),
    ];
    return note(null, facts.join(" · "), discarder(outbox, entry));
  });
  return lines.length > 0 && notice("warn", h("b", t.stranded), h(".notes.small", lines));
}

/**
 * @param {Desk} desk
 * @param {Table} table
 * @param {Entry} entry
 */
function aboutEntry({ outbox, keypad }, table, entry) {
  const [{ view }, { pairing }] = [outbox, table];
  const standing = slipInWords(view, pairing, pairing.score);
  if (entry.state === "saved") return null;
  if (entry.state === "queued") return entry.trouble && note("warn", t.kept(entry.outage));
  if (entry.state === "refused") return note("bad", entry.trouble, discarder(outbox, entry));
  const slip = firstFault(entry.typed, view.carrier_hp) ? undefined : slipOf(entry.typed, view.carrier_hp);
  /** @param {string} label */
  const saver = (label) => slip !== undefined && button(label, () => keypad.save(table, slip));
  if (entry.state === "conflict")
    return note("bad", t.conflict(standing), saver(t.saveMine), discarder(outbox, entry, t.keepTheirs));
  const replaced =
    pairing.score && !isSameSlip(pairing.score, slip ?? null)
      ? t.replaces(standing)
      : slip === undefined
        ? t.unfinished
        : t.pressEnter;
  return note(
    null,
    slip === null ? t.strikesOut(standing) : replaced,
    saver(t.save),
    discarder(outbox, entry),
  );
}

/**
 * @param {Desk} desk
 * @param {Table} table
 */
function reports({ outbox: { view }, keypad }, table) {
  const { pairing } = table;
  return pairing.reports.map(({ team, slip, reason }) => {
    const key = h("kbd", { "aria-hidden": true }, ACCEPT_KEYS[sideOf(pairing, team) ?? "red"]);
    const said = [
      h("b", t.reports(teamName(view, team))),
      slipInWords(view, pairing, slip),
      reason && [" ", h("q", reason)],
    ];
    const accept = button([t.accept, key], () => keypad.save(table, slip));
    return h(
      "div",
      { "data-key": team },
      note(null, said, accept),
      contradictsItself(slip) && note("warn", slips.contradicts),
    );
  });
}

/**
 * Offers the slip that these two teams had before their round was taken back.
 * @param {Outbox} outbox
 * @param {Table} table
 */
function fromBefore(outbox, table) {
  const [{ view }, { pairing }] = [outbox, table];
  /** @param {{ red: string, blue: string }} other */
  const isSameMeeting = ({ red, blue }) => sideOf(pairing, red) && sideOf(pairing, blue);
  const stranded = outbox.stranded.find((entry) => entry.round === table.round && isSameMeeting(entry));
  const saved = view.unpaired
    .flatMap(({ round }) => (round.number === table.round ? round.pairings : []))
    .findLast((each) => each.reported && isSameMeeting(each));
  const earlier = stranded ?? (saved && { red: saved.red, typed: typedOf(saved.score, view.carrier_hp) });
  if (!earlier) return null;
  const typed = earlier.red === pairing.red ? earlier.typed : withSidesSwapped(earlier.typed);
  function use() {
    outbox.type(table, typed, stranded?.reason);
    if (stranded) outbox.discard(stranded.id);
  }
  return note(null, t.fromBefore(typedInWords(view, pairing, typed)), button(t.use, use));
}

/**
 * @param {View} view
 * @param {{ red: string, blue: string }} meeting
 * @param {Typed} typed
 */
function typedInWords(view, meeting, typed) {
  const whole = view.carrier_hp;
  if (!firstFault(typed, whole)) return slipInWords(view, meeting, slipOf(typed, whole));
  const figures = figuresOf(whole).map((field) => typed[field] && `${slips.figures[field]} ${typed[field]}`);
  return [typed.outcome in OUTCOMES && outcomeInWords(view, meeting, typed.outcome), ...figures]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {"warn" | "bad" | null} tone
 * @param {unknown} text
 * @param {...unknown} controls
 */
const note = (tone, text, ...controls) =>
  h(".row.note", { class: tone }, h("span", tone && [icon("alert"), " "], text), controls);

/**
 * @param {unknown} label
 * @param {() => void} onclick
 */
const button = (label, onclick) => h("button.small", { type: "button", onclick }, label);

/**
 * @param {Outbox} outbox
 * @param {Entry} entry
 */
const discarder = (outbox, { id }, label = t.discard) => button(label, () => outbox.discard(id));
