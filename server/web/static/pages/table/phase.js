// The phase that the table has reached, which is ahead of the server's while entries wait to be sent.

import { isAtSea } from "../../match/reading.js";

export const enemyOf = (side) => (side === "red" ? "blue" : "red");

/** `{ number, side, kind, done, gone }` once the `waiting` declarations are in. `gone` have had their go. */
export function phaseAfter(setup, phase, waiting) {
  if (!phase) return null;
  const gone = phase.kind === "movement" ? phase.moved : [...phase.acted, ...Object.keys(phase.fired)];
  const after = (now, { type, unit }) =>
    type === "end_phase" ? following(setup, now) : { ...now, gone: [...now.gone, unit] };
  return waiting.reduce(after, { ...phase, gone });
}

/** At sea a side moves and then acts. On hexes both move, and then both act. */
function following(setup, { number, side, kind }) {
  const isSecondOfAPair = number % 2 === 0;
  const [turnsSide, turnsKind] = isAtSea(setup) ? [isSecondOfAPair, true] : [true, isSecondOfAPair];
  const otherKind = kind === "movement" ? "action" : "movement";
  return {
    number: number + 1,
    side: turnsSide ? enemyOf(side) : side,
    kind: turnsKind ? otherKind : kind,
    done: [],
    gone: [],
  };
}
