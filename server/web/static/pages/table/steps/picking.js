// Choosing a unit by its number, or by a tap. No name is ever typed, so no input method gets in the way.

import terms from "../../../lib/terms.js";
import { unitsOf } from "../../../match/reading.js";
import t from "../strings.js";

export const enemyOf = (side) => (side === "red" ? "blue" : "red");

/** The parts of a step that picks from the `usual` side. A turn to the other lasts `within` that name. */
export function picking(composer, { usual, within, take, withCarrier = false }) {
  const { state, turnedTo } = composer;
  const side = turnedTo && turnedTo.within === within ? turnedTo.side : usual;
  const units = unitsOf(state, side);
  const carrier = withCarrier && state.carriers[side];

  async function takeTyped() {
    const unit = units[Number(composer.typed) - 1];
    composer.typed = "";
    if (unit) await take(unit.id);
  }

  // Among 14 units, 7 is taken at once. 1 waits for a second digit, or for any other key.
  async function interrupt(key) {
    if (/^\d$/.test(key)) {
      composer.typed += key;
      if (composer.typed.length > 1 || Number(key) * 10 > units.length) await takeTyped();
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
    carrier && { key: "c", label: t.carrierOf(terms.side[side]), run: () => take(carrier.id) },
    { key: "x", label: t.turnTo(terms.side[enemyOf(side)]), run: turn },
  ];
  return { picker: { side, take, withCarrier }, interrupt, choices: choices.filter(Boolean) };
}
