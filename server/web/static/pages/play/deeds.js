// A piece's menu. A deed gathers the options of one kind, such as every target of one weapon. One that has
// no options is listed all the same, so that the reader can ask why, dispute it, or have the rule waived.

import { gearName } from "../../declare/names.js";
import { nameOf } from "../../lib/language.js";
import terms from "../../lib/terms.js";
import { STEP } from "../../match/map/geometry.js";
import { isAtSea, unitsOf } from "../../match/reading.js";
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
    : [inPhase && seat.moment === "movement" && sailing(piece)];
  return listed
    .flat()
    .filter(Boolean)
    .map((deed) => withOptions(deed, options));
}

function withOptions({ blank, fits = (declaration) => matches(blank, declaration), ...deed }, all) {
  const options = all.filter(({ declaration }) => fits(declaration));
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

const matches = (blank, declaration) =>
  Object.entries(blank).every(([key, value]) => declaration[key] === value);

function moves({ setup, options, hasMap }, unit) {
  const offered = options.map(({ declaration }) => declaration).filter(({ type }) => type === "move");
  const ways = new Map([{}, ...offered].map(({ level, via }) => [`${level} ${via}`, { level, via }]));
  const comesDown = ({ level }) => level && unit.level === "air";
  const move = (way) => ({
    label: wayName(unit, way),
    blank: { type: "move", unit: unit.id, ...way },
    lacks: ({ path, facing }) => hasMap && !path && facing === undefined && !comesDown(way) && t.chooseGround,
  });
  // A flyer that has landed most often wants to be in the air again.
  const listed = [...ways.values()].sort((a, b) => (b.level === "air") - (a.level === "air"));
  const flies = unit.level === "air" || (!hasMap && listed[0].level === "air");
  const landing = {
    label: t.autoLand,
    blank: { type: "auto_land", unit: unit.id },
    lacks: ({ at }) => hasMap && !at && t.chooseSpot,
  };
  return [...listed.map(move), isAtSea(setup) && flies && landing];
}

function wayName(unit, { level, via }) {
  if (via) return level ? t.endingAt(t.via[via], terms.level[level]) : t.via[via];
  if (!level) return t.move;
  return t.reach[unit.level === "air" || level !== "deck" ? level : "board"];
}

function sailing({ side }) {
  return [
    { label: t.sail, blank: { type: "sail", side }, lacks: ({ legs }) => !legs?.length && t.chooseCourse },
    { label: t.aimCatapult, blank: { type: "aim_catapult", side } },
  ];
}

function actions({ setup, options, hasMap }, unit) {
  const deed = (type, label, fields) => ({ label, blank: { type, unit: unit.id, ...fields } });
  const strike = (sheet, listed) => {
    const isArea = sheet.area || sheet.placed || sheet.lays_mines;
    const lacks = ({ at }) => !at && t.choosePoint;
    const radius = STEP * sheet.area || undefined;
    return isArea && hasMap
      ? { ...listed, aims: "point", radius, lacks }
      : { ...listed, aims: "target", lacks: fewTargets };
  };
  const fewTargets = ({ targets }, { choose }) => choose && targets.length < choose.fewest && t.chooseTargets;
  const weapon = (sheet, id = sheet.id) => strike(sheet, deed("attack", nameOf(sheet), { weapon: id }));
  const ability = ([id, { sheet }]) => {
    const use = deed("use", nameOf(sheet), { ability: id });
    return sheet.strike
      ? strike(sheet.strike, use)
      : sheet.aid?.length > 0 && { ...use, aims: "target", aids: true };
  };
  const missile = (count) => ({
    ...deed("fire_missile", t.missiles(count), { count }),
    fits: (declaration) => declaration.type === "fire_missile" && (declaration.count ?? 1) === count,
  });
  const isOffered = (type) => options.some(({ declaration }) => declaration.type === type);
  return [
    isAtSea(setup) && [unit.missiles > 1 && missile(2), unit.missiles > 0 && missile(1)],
    kept(unit.weapons).map(([id, { sheet }]) => weapon(sheet, id)),
    kept(unit.abilities).map(ability),
    weapon(setup.house.unarmed),
    isAtSea(setup) && deed("resupply", t.resupply),
    isOffered("rally") && deed("rally", t.rally),
  ].flat();
}

/** What a unit seldom does. Each has a `group`, under which it is listed. */
function asides({ setup, state, options }, unit) {
  const offered = (type) => options.map(({ declaration }) => declaration).filter((one) => one.type === type);
  const friends = unitsOf(state, unit.side).filter((other) => other !== unit && !other.out);
  const gives = state.phase?.kind === "action" && state.phase.side === unit.side && friends.length > 0;
  const handOver = ([weapon, { sheet }]) => ({
    group: t.handOver,
    label: nameOf(sheet),
    blank: { type: "hand_over", unit: unit.id, weapon },
    aims: "target",
    aids: true,
  });
  return [
    gives ? kept(unit.weapons).map(handOver) : [],
    offered("purge").map((blank) => ({ group: t.purge, label: gearName(setup, unit, blank.gear), blank })),
    offered("standing_order").map((blank) => ({
      group: t.standingOrder(terms.standing_order[unit.standing_order]),
      label: terms.standing_order[blank.order],
      blank,
    })),
  ].flat();
}

const kept = (gear) => Object.entries(gear).filter(([, held]) => !held.purged);
