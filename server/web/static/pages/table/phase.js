// The phase that the table has reached, which is ahead of the server's while entries wait to be sent.

import { scenarioOf } from "../../lib/terms.js";

export const enemyOf = (side) => (side === "red" ? "blue" : "red");

/** `{ number, side, kind, done, gone }` once the `waiting` declarations are in. `gone` have had their go. */
export function phaseAfter(setup, phase, waiting, units = {}) {
  const gone = phase?.kind === "action" ? [...phase.acted, ...Object.keys(phase.fired)] : phase?.moved;
  const standing = Object.values(units).filter(({ out }) => !out);
  function after(now, { type, unit, player, dice }) {
    if (!now) return opening(setup.first ?? (type === "roll_first" && winnerOf(dice)));
    const done = type === "done" ? [...now.done, player] : now.done;
    const allAreDone =
      type === "done" && standing.every((one) => one.side !== now.side || done.includes(one.player));
    return type === "end_phase" || allAreDone
      ? following(setup, now)
      : { ...now, done, gone: [...now.gone, unit] };
  }
  return waiting.reduce(after, phase && { ...phase, gone });
}

const opening = (side) => (side ? { number: 1, side, kind: "movement", done: [], gone: [] } : null);

/** Red rolls first, and a tie is rolled again. */
function winnerOf(dice = []) {
  const [red, blue] = dice.slice(-2);
  return blue && (red > blue ? "red" : "blue");
}

/** A side moves and then acts. Only on hexes with no carriers do both move, and then both act. */
function following(setup, { number, side, kind }) {
  const isSecondOfAPair = number % 2 === 0;
  const { board, carriers } = scenarioOf(setup);
  const [turnsSide, turnsKind] =
    board === "hexes" && !carriers ? [true, isSecondOfAPair] : [isSecondOfAPair, true];
  const otherKind = kind === "movement" ? "action" : "movement";
  return {
    number: number + 1,
    side: turnsSide ? enemyOf(side) : side,
    kind: turnsKind ? otherKind : kind,
    done: [],
    gone: [],
  };
}
