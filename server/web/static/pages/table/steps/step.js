// What the screen is asking for, and what each key does about it.
//
// A step is `{ name, title, choices, controls }`, both lists of `{ key, label, run }`. It may have a `pad`
// of digits, a `picker` of units, or an `interrupt(key)` that says whether it has dealt with the key.
// One that asks for text has `write(character)`, for those that were typed before its box was there to take them.

import { Problem } from "../../../lib/api.js";
import t from "../strings.js";
import { listStep, reviewStep } from "./amending.js";
import { detailsStep } from "./details.js";
import { menuStep, openingStep } from "./opening.js";
import { questionStep } from "./question.js";
import { undoStep } from "./undoing.js";

export function stepOf(composer) {
  const { entries, review, asks, declaration, unit } = composer.draft;
  if (entries) return listStep(composer);
  if (review) return review.ruling.amend ? reviewStep(composer) : undoStep(composer);
  if (asks?.length) return questionStep(composer);
  if (declaration) return detailsStep(composer);
  return unit ? menuStep(composer) : openingStep(composer);
}

/** In a text, a key counts as the `character` that it typed, such as a capital. */
export async function pressIn(composer, key, character = key) {
  if (key === " " && !composer.step.write) return;
  if (await composer.step.interrupt?.(key)) return;
  const { write, choices = [], controls = [], pad = [] } = composer.step;
  const choice = [...pad, ...controls, ...choices].find((each) => each.key === key);
  if (choice) return choice.run();
  if (key.length === 1 && write) return write(character);
  // A spare Enter is harmless. A letter or a digit shows that the typist has another step in mind.
  if (key.length === 1) throw new Problem(422, { detail: t.noSuchKey(key.toUpperCase()) });
}
