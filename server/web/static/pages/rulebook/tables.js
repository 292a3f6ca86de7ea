// The house tables and numbers that a match uses unless its set-up replaces them.

import house from "../../house.js";
import { table } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import terms from "../../lib/terms.js";
import t from "./strings.js";

export function houseTables() {
  const { location, aim, ...outcomes } = house.tables;
  const places = location.map(({ rolls, part, critical }) =>
    critical
      ? [rolls.join(", "), t.critical(terms.part[part]), ""]
      : [rolls.join(", "), terms.part[part], signed(aim[part])],
  );
  const numbers = Object.entries(house.numbers).filter(([, value]) => !value.id);
  return [
    h("p.muted", t.aboutTables),
    titled(t.tables.location, table(["2D6", t.part, { number: t.toAim }], places)),
    ...Object.entries(outcomes).map(([name, rows]) =>
      titled(t.tables[name], table(["1D6", t.result], rows.map(outcomeRow))),
    ),
    titled(t.numbers, table([t.name, { number: t.value }], numbers.map(numberRow))),
  ];
}

function outcomeRow({ rolls, outcome, amount = -1 }) {
  return [rolls.join(", "), [terms.outcome[outcome], outcome in terms.penalty && ` ${signed(amount)}`]];
}

const numberRow = ([name, value]) => [h("code", name), [value].flat().map(signed).join(", ")];
const titled = (title, content) => h("article.panel.house-table", h("h3", title), content);
const signed = (number) => String(number).replace("-", "−");
