// A draft in words. The server can't be asked for them, as it may be out of reach.

import { gearName, pieceName } from "../../declare/names.js";
import { listOf } from "../../lib/language.js";
import { numberOf, own } from "../../match/reading.js";
import { fieldsOf, targetsOf } from "./fields.js";
import t from "./strings.js";

const IN_THE_HEADLINE = ["unit", "target", "label"];

export function pieceLabel(state, id) {
  const unit = own(state.units, id);
  return unit ? `${numberOf(state, unit)} ${pieceName(state, id)}` : pieceName(state, id);
}

/** Who does what to whom. */
export function headline(setup, state, declaration) {
  const targets = targetsOf(declaration).map((id) => pieceLabel(state, id));
  const deed = deedOf(setup, own(state.units, declaration.unit), declaration);
  const who = declaration.unit ? `${pieceLabel(state, declaration.unit)}${t.colon}` : "";
  return `${who}${deed}${targets.length ? ` → ${listOf(targets)}` : ""}`;
}

/** With all else that it states, but for its dice. */
export function inFull(setup, state, draft) {
  const stated = fieldsOf(setup, state, draft)
    .filter((field) => !IN_THE_HEADLINE.includes(field.name) && shownValue(state, field, draft))
    .map((field) => `${field.label} ${shownValue(state, field, draft)}`);
  const answers = (draft.answers ?? []).map((answer) => headline(setup, state, answer));
  return [headline(setup, state, draft.declaration), ...stated, ...answers].join(" · ");
}

/** Empty while a field is at its default. */
export function shownValue(state, field, draft) {
  const named = (value) => {
    if (field.kind === "choice") return field.choices.find(([id]) => id === String(value))?.[1] ?? value;
    if (typeof value === "boolean") return value ? t.yes : t.no;
    return field.among ? pieceLabel(state, value) : value;
  };
  return listOf([field.get(draft) ?? []].flat().map(named));
}

function deedOf(setup, unit, { type, weapon, ability, label, count }) {
  if (type === "attack" || type === "use")
    return unit ? gearName(setup, unit, weapon ?? ability) : (weapon ?? ability);
  return label ?? (count === 2 ? t.twoMissiles : t.types[type]);
}
