// A draft in words. The server can't be asked for them, as it may be out of reach.

import { actionName } from "../../declare/actions.js";
import { pieceName } from "../../declare/names.js";
import declare from "../../declare/strings.js";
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
  const deed = actionName(setup, own(state.units, declaration.unit), declaration);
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
    if (field.kind === "choice") return field.choices.find(([id]) => id === value)?.[1] ?? value;
    if (typeof value === "boolean") return value ? declare.yes : declare.no;
    return field.among ? pieceLabel(state, value) : value;
  };
  return listOf([field.get(draft) ?? []].flat().map(named));
}
