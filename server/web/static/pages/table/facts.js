// The tape's facts, as fields. Which of them a declaration asks for is the server's to say.

import terms from "../../lib/terms.js";
import { foesOf, isAtSea } from "../../match/reading.js";
import t from "./strings.js";

const flag = (usual = false) => ({ kind: "flag", usual });
const choice = (names) => ({ kind: "choice", choices: Object.entries(names) });
const number = { kind: "number" };
const enemies = { kind: "pieces", among: "enemies" };

const OF_A_UNIT = [
  ["d", "distance", number],
  ["b", "band", choice(terms.band)],
  ["s", "steps", number],
  ["l", "level", choice(terms.level)],
  ["o", "on_deck", choice(terms.side)],
  ["p", "target_steps", number],
  ["v", "target_level", choice(terms.level)],
  ["j", "target_on_deck", choice(terms.side)],
  ["r", "rear", flag()],
  ["k", "target_behind", flag()],
  ["a", "in_arc", flag(true)],
  ["h", "hull_between", flag()],
  ["m", "in_melee", choice({ true: t.yes, false: t.no })],
  ["g", "engages", enemies],
  ["c", "caught", enemies],
  ["n", "near_hull", enemies],
  ["i", "minefields", number],
];
const OF_THE_FLIGHT_DECK = [
  ["c", "on_catapult", { kind: "piece", among: "friends" }],
  ["r", "rail_clear", flag(true)],
];

export function factFields(setup, { type, targets }) {
  const facts = type === "end_phase" || type === "done" ? OF_THE_FLIGHT_DECK : OF_A_UNIT;
  return facts.map(([key, name, shape]) => ({
    ...(name === "rear" && targets?.length > 1 ? enemies : shape),
    key,
    name,
    isFact: true,
    label: name === "distance" && !isAtSea(setup) ? t.distanceInHexes : t.facts[name],
    get: ({ declaration }) => declaration.facts?.[name],
    set({ declaration }, value) {
      restate(declaration, { [name]: name === "in_melee" && value !== undefined ? value === "true" : value });
    },
  }));
}

/** One key denies the melee that the record has the unit in, or else its targets. */
export function meleeField(state, { unit, facts }, targets) {
  const isHeld = (id) => foesOf(state, id).length > 0;
  const name = isHeld(unit ?? facts?.on_catapult) ? "in_melee" : "target_in_melee";
  if (name !== "in_melee" && !targets.some(isHeld) && facts?.target_in_melee === undefined) return null;
  return {
    kind: "flag",
    key: "x",
    name: "melee_is_over",
    label: t.meleeIsOver,
    get: ({ declaration }) => declaration.facts?.[name] === false || undefined,
    set: ({ declaration }, isOver) => restate(declaration, { [name]: isOver ? false : undefined }),
  };
}

function restate(declaration, changes) {
  const given = Object.entries({ ...declaration.facts, ...changes }).filter(
    ([, value]) => value !== undefined,
  );
  declaration.facts = given.length ? Object.fromEntries(given) : undefined;
}
