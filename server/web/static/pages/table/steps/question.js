// Asking for one field of the draft.

import { own } from "../../../match/reading.js";
import { headline } from "../describe.js";
import { fieldsOf } from "../fields.js";
import { modifierQuestions } from "../modifiers.js";
import { enemyOf } from "../phase.js";
import t from "../strings.js";
import { LIST_KEYS } from "./controls.js";
import { picking } from "./picking.js";
import { answersField } from "./reactions.js";

const MOST_DIGITS = 5;

export function questionStep(composer) {
  const { setup, state, draft } = composer;
  const fields = [...fieldsOf(setup, state, draft), answersField(draft), ...modifierQuestions(state, draft)];
  const field = fields.find(({ name }) => name === draft.asks[0]);
  const moveOn = (change) => {
    composer.edit((next) => {
      change?.(next);
      next.asks.shift();
    });
    if (composer.turnedTo?.within === field.name) composer.turnedTo = null;
  };
  const answer = (value) => moveOn((next) => field.set(next, value));
  const step = STEPS[field.kind](composer, field, answer);
  const erase = () => {
    if (composer.typed) composer.typed = composer.typed.slice(0, -1);
    else if (!field.isRequired) answer(undefined);
  };
  const controls = [
    {
      key: "Enter",
      label: step.finish || composer.typed ? t.ok : t.skip,
      run: step.finish ?? (() => moveOn()),
    },
    { key: "Backspace", label: t.erase, run: erase },
    { key: "Escape", label: t.back, run: () => composer.edit((next) => next.asks.splice(0)) },
  ];
  const title = headline(setup, state, draft.declaration);
  return { ...step, name: field.kind, title, question: field.label, controls };
}

const STEPS = {
  piece: pieceStep,

  pieces(composer, field, answer) {
    const held = [field.get(composer.draft)].flat().filter((id) => typeof id === "string");
    return pieceStep(composer, field, (id) => {
      const ids = held.includes(id) ? held.filter((each) => each !== id) : [...held, id];
      answer(ids.length ? ids : undefined);
    });
  },

  choice: (_, field, answer) => ({
    choices: field.choices.map(([value, label], i) => ({
      key: LIST_KEYS[i],
      label,
      run: () => answer(value),
    })),
  }),

  number(composer, field, answer) {
    const finish = () =>
      answer(/\d/.test(composer.typed) ? Number(composer.typed) : field.get(composer.draft));
    const type = (key) => {
      if (key === "-" ? !composer.typed : composer.typed.length < MOST_DIGITS) composer.typed += key;
    };
    const pad = [..."1234567890", ...(field.isSigned ? "-" : "")].map((key) => ({
      key,
      run: () => type(key),
    }));
    // A letter ends the number, and goes on to its own field.
    const interrupt = (key) => /^[a-z]$/.test(key) && void finish();
    return { pad, finish, interrupt, hint: field.hint };
  },

  text: (composer, field, answer) => ({
    text: field.get(composer.draft) ?? "",
    longest: field.longest,
    write(character) {
      composer.typed += character;
    },
    finish: () => answer(composer.typed.trim() || field.get(composer.draft)),
  }),
};

function pieceStep(composer, field, take) {
  const { state, draft } = composer;
  const friends = own(state.units, draft.declaration.unit)?.side ?? composer.phase?.side ?? "red";
  const usual = field.among === "friends" ? friends : enemyOf(friends);
  const withCarrier = ["target", "another", "caught"].includes(field.name);
  return { ...picking(composer, { usual, within: field.name, take, withCarrier }), hint: t.typeANumber };
}
