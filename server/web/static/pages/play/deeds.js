// A piece's menu. A deed gathers the options of one kind, such as every target of one weapon. One that has
// no options is listed all the same, so that the reader can ask why, dispute it, or have the rule waived.

import { actionsOf, carrierActions, isAction, typeName } from "../../declare/actions.js";
import { gearName } from "../../declare/names.js";
import { nameOf } from "../../lib/language.js";
import terms from "../../lib/terms.js";
import { STEP } from "../../match/map/geometry.js";
import { isAtSea, levelsOf, unitsOf } from "../../match/reading.js";
import t from "./strings.js";

/** Whether an option is one that its player would be sorry to have overlooked. */
export function isPressing({ declaration, hit }) {
  return ["move", "sail", "rally"].includes(declaration.type) || Boolean(hit);
}

export function pieceOfOption({ declaration: { unit, side } }) {
  return unit ?? `${side}-carrier`;
}

/**
 * Each is `{ key, label, blank, options }`, where `blank` is what all its declarations share. `opening` is
 * the option to begin with, `aims` is "target" or "point", and `lacks(declaration, option)` is what is missing.
 */
export function deedsOf(seat, piece, options) {
  const { setup } = seat.timeline;
  const hasMap = setup.board !== "tape";
  const scene = { setup, state: seat.state, options, hasMap };
  const inPhase = seat.isMyPhase && seat.state.phase.side === piece.side;
  const listed = piece.profile
    ? [inPhase && (seat.moment === "movement" ? moves : actions)(scene, piece), asides(scene, piece)]
    : [inPhase && seat.moment === "movement" && sailing(setup, piece)];
  return listed
    .flat()
    .filter(Boolean)
    .map((deed) => withOptions(deed, options));
}

function withOptions({ blank, ...deed }, all) {
  const options = all.filter(({ declaration }) => isAction(declaration, blank));
  const unoffered = { declaration: blank, facts: options[0]?.facts };
  const first = deed.aims === "point" ? options.find(({ ground }) => ground) : options[0];
  const opening = deed.aims === "target" ? null : (first ?? unoffered);
  return {
    ...deed,
    key: JSON.stringify(blank),
    blank,
    options,
    opening: opening && blanked(opening),
    unoffered,
  };
}

/** The server's own choice of a point only shows that there is one. */
function blanked(option) {
  return { ...option, declaration: { ...option.declaration, path: undefined, at: undefined } };
}

const deedOf = ({ label, declaration }, more) => ({ label, blank: declaration, ...more });

function moves({ setup, options, hasMap }, unit) {
  const offered = options.map(({ declaration }) => declaration).filter(({ type }) => type === "move");
  const ways = new Map([{}, ...offered].map(({ level, via }) => [`${level} ${via}`, { level, via }]));
  const comesDown = ({ level }) => level && unit.level === "air";
  const move = (way) => ({
    label: wayName(setup, unit, way),
    blank: { type: "move", unit: unit.id, ...way },
    lacks: ({ path, facing }) => hasMap && !path && facing === undefined && !comesDown(way) && t.chooseGround,
  });
  // A flyer that has landed most often wants to be in the air again.
  const listed = [...ways.values()].sort((a, b) => (b.level === "air") - (a.level === "air"));
  const flies = unit.level === "air" || (!hasMap && listed[0].level === "air");
  const landing = actionsOf(setup, unit).find(({ declaration }) => declaration.type === "auto_land");
  const lacks = ({ at }) => hasMap && !at && t.chooseSpot;
  return [...listed.map(move), flies && landing && deedOf(landing, { lacks })];
}

function wayName(setup, unit, { level, via }) {
  if (via) return level ? t.endingAt(t.via[via], levelsOf(setup)[level]) : t.via[via];
  if (!level) return typeName("move");
  if (level === "surface" && !isAtSea(setup)) return t.reach.ground;
  return t.reach[unit.level === "air" || level !== "deck" ? level : "board"];
}

function sailing(setup, { side }) {
  const lacks = ({ type, legs }) => type === "sail" && !legs?.length && t.chooseCourse;
  return carrierActions(setup).map(({ label, declaration }) => ({
    label,
    blank: { ...declaration, side },
    lacks,
  }));
}

/** Missiles come first, and the bigger salvo before the smaller. */
function actions({ setup, options, hasMap }, unit) {
  const held = actionsOf(setup, unit).filter(({ isPurged }) => !isPurged);
  const ofType = (...types) => held.filter(({ declaration }) => types.includes(declaration.type));
  const isLoaded = ({ declaration: { count = 1 } }) => count <= unit.missiles;
  const mayRally = options.some(({ declaration }) => declaration.type === "rally");
  return [
    ...ofType("fire_missile").filter(isLoaded).reverse(),
    ...ofType("attack", "use", "resupply", mayRally && "rally"),
  ].map((action) => deedOf(action, aimOf(action, hasMap)));
}

function aimOf({ strike, aids }, hasMap) {
  if (!strike) return aids && { aims: "target", aids };
  if (hasMap && (strike.area || strike.placed || strike.lays_mines))
    return {
      aims: "point",
      radius: STEP * strike.area || undefined,
      lacks: ({ at }) => !at && t.choosePoint,
    };
  const lacks = ({ targets }, { choose }) => choose && targets.length < choose.fewest && t.chooseTargets;
  return { aims: "target", lacks };
}

/** What a unit seldom does. Each has a `group`, under which it is listed. */
function asides({ setup, state, options }, unit) {
  const offered = (type) => options.map(({ declaration }) => declaration).filter((one) => one.type === type);
  const friends = unitsOf(state, unit.side).filter((other) => other !== unit && !other.out);
  const gives = state.phase?.kind === "action" && state.phase.side === unit.side && friends.length > 0;
  const handOver = ([weapon, { sheet }]) => ({
    group: typeName("hand_over"),
    label: nameOf(sheet),
    blank: { type: "hand_over", unit: unit.id, weapon },
    aims: "target",
    aids: true,
  });
  return [
    gives ? kept(unit.weapons).map(handOver) : [],
    offered("purge").map((blank) => ({
      group: typeName("purge"),
      label: gearName(setup, unit, blank.gear),
      blank,
    })),
    offered("standing_order").map((blank) => ({
      group: t.standingOrder(terms.standing_order[unit.standing_order]),
      label: terms.standing_order[blank.order],
      blank,
    })),
  ].flat();
}

const kept = (gear) => Object.entries(gear).filter(([, held]) => !held.purged);
