// The other side's answer, entered with the attack. Whoever isn't named declines.

import { hasTrait, typeName } from "../../../declare/actions.js";
import { listOf } from "../../../lib/language.js";
import { own } from "../../../match/reading.js";
import { pieceLabel } from "../describe.js";
import { targetsOf } from "../fields.js";
import t from "../strings.js";

const ANSWER_TO = { fire_missile: "substitute", attack: "counter", use: "counter" };

export function answersField({ declaration }) {
  const type = ANSWER_TO[declaration.type];
  return {
    name: "answers",
    kind: "pieces",
    among: "enemies",
    label: typeName(type),
    get: ({ answers = [] }) => answers.map(({ unit }) => unit),
    set(draft, units = []) {
      draft.answers = units.map((unit) => draft.answers?.find((one) => one.unit === unit) ?? { type, unit });
    },
  };
}

/** It rests on nothing that the server says or a waiting entry changes, so the keys are the same offline. */
function whoCouldAnswer(state, declaration) {
  const { side } = own(state.units, declaration.unit) ?? {};
  const shotAt = [...targetsOf(declaration), ...(declaration.facts?.caught ?? [])];
  const could = (unit) =>
    declaration.type === "fire_missile" ? hasTrait(unit, "substitute") : shotAt.includes(unit.id);
  return Object.values(state.units)
    .filter((unit) => unit.side !== side && could(unit))
    .map(({ id }) => id);
}

/** One key if just one unit could answer. Else it asks who does. */
export function reactionChoice(composer) {
  const { state, draft, advice } = composer;
  const type = ANSWER_TO[draft.declaration.type];
  const hasParts = own(state.units, draft.declaration.unit)?.hp === null;
  if (draft.answered) {
    return { key: "q", label: typeName(type), run: () => composer.start({ amends: draft.answered }) };
  }
  if (!type || draft.amends || (type === "counter" && hasParts)) return null;
  const field = answersField(draft);
  const answering = field.get(draft);
  const units = whoCouldAnswer(state, draft.declaration);
  const run = () =>
    composer.edit((next) => {
      if (units.length === 1) field.set(next, answering.length ? [] : units);
      else next.asks = [field.name];
    });
  const names = (ids) => listOf(ids.map((id) => pieceLabel(state, id)));
  const onOffer = advice?.reaction && !answering.length;
  return {
    key: "q",
    label: field.label,
    value: names(answering),
    isHidden: !composer.isUnchecked && !onOffer && !answering.length,
    remark: onOffer && t.mayAnswer(names(advice.reaction.units), field.label),
    run,
  };
}
