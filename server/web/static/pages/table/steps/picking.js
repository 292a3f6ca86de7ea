// Choosing a unit by its number, or by a tap. No name is ever typed, so no input method gets in the way.

import { Problem } from "../../../lib/api.js";
import terms from "../../../lib/terms.js";
import { carrierName, numberOf, unitsOf } from "../../../match/reading.js";
import { enemyOf } from "../phase.js";
import t from "../strings.js";

/** The parts of a step that picks from the `usual` side. A turn to the other lasts `within` that name. */
export function picking(composer, { usual, within, take, withCarrier = false }) {
  const { state, turnedTo } = composer;
  const side = turnedTo && turnedTo.within === within ? turnedTo.side : usual;
  const carrier = withCarrier && state.carriers[side];

  async function takeTyped() {
    const number = Number(composer.typed);
    const unit = unitsOf(state, side).find((each) => numberOf(state, each) === number);
    composer.typed = "";
    if (!unit) throw new Problem(422, { detail: t.noSuchUnit(terms.side[side], number) });
    await take(unit.id);
  }

  // Among 14 units, 7 is taken at once. 1 waits for a second digit, or for any other key.
  async function interrupt(key) {
    if (/^\d$/.test(key)) {
      composer.typed += key;
      if (composer.typed.length > 1 || Number(key) * 10 > state.numbers[side].length) await takeTyped();
      return true;
    }
    if (!composer.typed) return false;
    if (key === "Backspace" || key === "Escape") composer.typed = "";
    else await takeTyped();
    return key.length > 1;
  }

  function turn() {
    composer.turnedTo = { side: enemyOf(side), within };
  }

  const choices = [
    carrier && { key: "c", label: carrierName(side), run: () => take(carrier.id) },
    { key: "x", label: t.turnTo(terms.side[enemyOf(side)]), run: turn },
  ];
  return { picker: { side, take }, interrupt, choices: choices.filter(Boolean) };
}
