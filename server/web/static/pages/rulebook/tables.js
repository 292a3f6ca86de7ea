// The tables and numbers that a set-up may replace, and the tables of each body.

import { table } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { language, listOf, nameOf } from "../../lib/language.js";
import terms from "../../lib/terms.js";
import { partName } from "../../match/bodies.js";
import t from "./strings.js";

const OUTCOME_TABLES = ["critical", "head_core", "torso_core", "leg_core", "tail_core"];

export function hitTables(tables) {
  return [
    titled(t.ofBody(t.stockBody, t.tables.location), locationTable(null, tables.location, tables.aim)),
    ...OUTCOME_TABLES.map((name) => titled(t.tables[name], outcomeTable(tables[name]))),
  ];
}

export function numberTable(house) {
  const numbers = Object.entries(house).filter(([, value]) => !value.id);
  return titled(t.numbers, table([t.name, { number: t.value }], numbers.map(numberRow)));
}

export function bodyTables(body) {
  const aim = Object.fromEntries(body.parts.map((part) => [part.id, part.aim]));
  const title = (words) => t.ofBody(nameOf(body), words);
  const coreTitle = ({ id, core_table: core = "torso_core" }) =>
    Array.isArray(core) ? t.coreOf(partName(body, id)) : t.tables[core];
  const partRow = (part) => [
    partName(body, part.id),
    coreTitle(part),
    listOf([...(part.wrecked ?? []).map(inWords), ...(part.wing ? [t.grounded] : [])]) || t.nothingMore,
  ];
  const withOwnTables = body.parts.filter((part) => Array.isArray(part.core_table));
  return [
    titled(title(t.tables.location), locationTable(body, body.location, aim)),
    titled(title(t.parts), table([t.part, t.coreTable, t.ifWrecked], body.parts.map(partRow))),
    ...withOwnTables.map((part) => titled(title(coreTitle(part)), outcomeTable(part.core_table))),
  ];
}

/** A part's aim modifier is on each of its plain rows, or on its critical one if it has no other. */
function locationTable(body, location, aim) {
  const hasPlainRow = (part) => location.some((row) => row.part === part && !row.critical);
  const rows = location.map(({ rolls, part, critical }) => [
    rolls.join(", "),
    critical ? t.critical(partName(body, part)) : partName(body, part),
    critical && hasPlainRow(part) ? "" : signed(aim[part]),
  ]);
  return table(["2D6", t.part, { number: t.toAim }], rows);
}

function outcomeTable(rows) {
  const dice = rows.some(({ rolls }) => rolls.includes(1)) ? "1D6" : "2D6";
  const cells = (row) => [row.rolls.join(", "), listOf([row, ...(row.also ?? [])].map(inWords))];
  return table([dice, t.result], rows.map(cells));
}

function inWords({ outcome, amount = -1, text }) {
  const name = terms.outcome[outcome];
  if (outcome === "text") return t.quoted(name, text[language] ?? text);
  if (outcome === "multiply") return `${name} ×${amount}`;
  return outcome in terms.penalty ? `${name} ${amount > 0 ? "+" : ""}${signed(amount)}` : name;
}

const numberRow = ([name, value]) => [h("code", name), [value].flat().map(signed).join(", ")];
const titled = (title, content) => h("article.panel.house-table", h("h3", title), content);
const signed = (number) => String(number).replace("-", "−");
