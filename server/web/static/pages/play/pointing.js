// What a tap on the board, or a point chosen some other way, does to the plan.

import { isOnHexes } from "../../lib/terms.js";
import { pieceOf } from "../../match/reading.js";
import { hexLine, isOnCatapult, isSame, legsToHex, legsToward, nearestIn } from "./ground.js";

export function tap(plan, { at, id }) {
  const piece = id && pieceOf(plan.seat.state, id);
  const unit = piece?.profile && !piece.out && piece;
  if (piece && isTargetFor(plan, piece)) return aimAt(plan, piece.id);
  if (plan.deed?.aims === "point" && unit && unit.side !== plan.piece.side) return pointAt(plan, unit.at);
  if (at && meansCatapult(plan, at)) return toCatapult(plan);
  if (unit === plan.piece && plan.declaration?.type === "move" && at) return pointAt(plan, unit.at);
  const picks = piece !== plan.piece && plan.pressing.includes(piece);
  // To a unit that has somewhere to go, a deck is ground, in reach or not.
  const isGround = !unit && plan.option?.ground;
  if (at && takesPoint(plan) && (!picks || isGround)) pointAt(plan, at, { snaps: true });
  else if (piece && piece !== plan.piece) plan.pick(piece.id);
}

/** The deed and option that end on the catapult: the chosen deed's if it can, and a booster only if need be. */
export function wayToCatapult({ deed: chosen, deeds }) {
  const ways = [...(chosen ? [chosen] : []), ...deeds].flatMap((deed) =>
    deed.options.filter(({ catapult }) => catapult).map((option) => ({ deed, option })),
  );
  return ways.find(({ option }) => !option.declaration.boost) ?? ways[0];
}

export function toCatapult(plan) {
  const { deed, option } = wayToCatapult(plan);
  plan.choose(deed);
  plan.take(option);
  pointAt(plan, option.catapult);
}

/** Markers are drawn larger than life, so a neighbour's may cover the spot. One in the air may be flying over. */
function meansCatapult(plan, at) {
  const { seat, piece, deed, pinned } = plan;
  const way = takesPoint(plan) && !pinned.length && wayToCatapult(plan);
  if (!way || (piece.level === "air" && way.deed !== deed)) return false;
  return isOnCatapult(seat.timeline.setup, seat.state.carriers[piece.side], at);
}

export function takesPoint({ deed, declaration, piece }) {
  return (
    Boolean(piece?.at) &&
    (deed?.aims === "point" || ["move", "auto_land", "sail"].includes(declaration?.type))
  );
}

/** With `snaps`, a point that is out of reach gives way to the nearest that isn't. */
export function pointAt(plan, wanted, { snaps = false, typed = false } = {}) {
  const { setup } = plan.seat.timeline;
  const { piece, pinned, declaration } = plan;
  const { ground, courses } = plan.deed.aims === "point" ? plan.deed.opening : plan.option;
  const point = snaps && ground && !pinned.length ? nearestIn(setup, ground, wanted) : wanted;
  plan.wanted = wanted;
  if (declaration.type === "sail") plan.amend({ legs: legsTo(setup, piece, courses ?? [], wanted) ?? [] });
  else if (declaration.type === "move") plan.amend({ path: pathTo(plan, point) }, { typed });
  else plan.amend({ at: point }, { typed });
}

/** Where the plan points, or else where the reader would start from. */
export function pointOf({ declaration, piece, wanted, seat }) {
  if (declaration.type === "sail") return wanted ?? piece.at;
  const start = declaration.type === "auto_land" ? seat.state.carriers[piece.side] : piece;
  return declaration.at ?? declaration.path?.at(-1) ?? start.at;
}

function legsTo(setup, carrier, courses, point) {
  return isOnHexes(setup) ? legsToHex(setup, courses, point) : legsToward(courses, carrier.at, point);
}

function pathTo({ seat, piece, pinned, option }, point) {
  const from = pinned.at(-1) ?? piece.at;
  if (isSame(from, point)) return pinned;
  if (!isOnHexes(seat.timeline.setup)) return [...pinned, point];
  const shortest = !pinned.length && option.ground?.hexes.find(({ at }) => isSame(at, point));
  return shortest?.path ?? [...pinned, ...hexLine(seat.timeline.setup, from, point)];
}

/** The field that names a deed's one target. */
export const targetField = ({ blank }) => (blank.type === "hand_over" ? "to" : "target");

export function isTargetFor({ deed, piece, option }, other) {
  if (deed?.aims !== "target" || other.out) return false;
  if (option?.choose) return option.choose.among.includes(other.id);
  if (deed.blank.type === "hand_over" && (other === piece || !other.profile)) return false;
  return (other.side === piece.side) === Boolean(deed.aids);
}

/** A target that isn't on offer is taken too, and the preview then says what forbids it. */
export function aimAt(plan, id) {
  const { deed, option, declaration } = plan;
  if (option?.choose) return plan.amend({ targets: toggled(declaration.targets, id, option.choose) });
  const field = targetField(deed);
  const offer = deed.options.find((one) => one.declaration[field] === id) ?? deed.unoffered;
  plan.take(offer, { [field]: id, modifiers: declaration?.modifiers });
}

function toggled(targets, id, { most, repeats }) {
  const isFull = targets.length >= most;
  if (targets.includes(id) && (isFull || !repeats)) return targets.filter((other) => other !== id);
  return [...targets.slice(isFull ? 1 : 0), id];
}
