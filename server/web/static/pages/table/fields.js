// What can be said in each type of declaration.
//
// A field is `{ name, key, label, kind, get(draft), set(draft, value) }`, and undefined is its default.
// Its kind is flag, number, text, choice (of `choices`), piece or pieces (first `among` friends or enemies).

import { hasTrait } from "../../declare/actions.js";
import { FACTS, factOf, restated } from "../../declare/facts.js";
import { nameOf } from "../../lib/language.js";
import terms, { isOnHexes } from "../../lib/terms.js";
import { partsOn } from "../../match/bodies.js";
import { foesOf, levelsOf, own } from "../../match/reading.js";
import { modifierFields } from "./modifiers.js";
import t from "./strings.js";

const MEASURED_EFFECTS = ["throw", "heal"];

export function fieldsOf(setup, state, draft) {
  const { declaration } = draft;
  const unit = own(state.units, declaration.unit);
  const fields = (FIELDS[declaration.type]?.({ setup, state, unit, declaration, draft }) ?? []).filter(
    Boolean,
  );
  if (unit) fields.push(field("u", "unit", { kind: "piece", among: "friends", isRequired: true }));
  const melee = meleeField(state, declaration, targetsOf(declaration));
  if (melee) fields.push(melee);
  const isDenied = ({ name }) => melee?.get(draft) && melee.denied.includes(name);
  const isFree = (fact) => !isDenied(fact) && !fields.some(({ key }) => key === fact.key);
  return [...fields, ...factFields(setup, declaration).filter(isFree), ...modifierFields(state, draft)];
}

export const targetsOf = ({ target, targets = [], effects = [] }) =>
  [target, ...targets, ...effects.map((award) => award.target)].filter(Boolean);

function factFields(setup, declaration) {
  const endsPhase = ["end_phase", "done"].includes(declaration.type);
  const asked = Object.entries(FACTS).filter(
    ([, { key, isOfTheDeck = false }]) => key && isOfTheDeck === endsPhase,
  );
  return asked.map(([name]) => ({
    ...factOf(setup, name, declaration),
    isFact: true,
    get: (draft) => draft.declaration.facts?.[name],
    set: (draft, value) => restate(draft, name, value),
  }));
}

/** One key denies the melees that the record has the unit and its targets in. */
function meleeField(state, { unit, facts }, targets) {
  const isHeldByAnother = (id) => foesOf(state, id).some((foe) => foe !== unit);
  const denied = [
    foesOf(state, unit ?? facts?.on_catapult).length > 0 && "in_melee",
    (targets.some(isHeldByAnother) || facts?.target_in_melee === false) && "target_in_melee",
  ].filter(Boolean);
  if (!denied.length) return null;
  return {
    kind: "flag",
    key: "x",
    name: "melee_is_over",
    label: t.meleeIsOver,
    denied,
    get: ({ declaration }) => denied.every((name) => declaration.facts?.[name] === false) || undefined,
    set(draft, isOver) {
      for (const name of denied) restate(draft, name, isOver ? false : undefined);
    },
  };
}

function restate({ declaration }, name, value) {
  declaration.facts = restated(declaration.facts, { [name]: value });
}

const FIELDS = {
  attack: ({ state, unit, declaration, draft }) => [
    ...targetFields(declaration, "enemies"),
    unit?.hp === null && aimField(own(state.units, declaration.target)),
    unit && hasTrait(unit, "wide_view") && field("f", "wide_view", { kind: "flag" }),
    answeringWeapon(state, draft),
  ],
  use({ state, unit, declaration, draft }) {
    const isAid = own(unit?.abilities ?? {}, declaration.ability)?.sheet.aid;
    return [...targetFields(declaration, isAid ? "friends" : "enemies"), answeringWeapon(state, draft)];
  },
  move({ setup }) {
    const { surface, deck, ...ways } = levelsOf(setup);
    const levels = [field("l", "level", choice(levelsOf(setup))), field("v", "via", choice(ways))];
    return [...(ways.air ? levels : []), field("b", "boost", { kind: "flag" })];
  },
  sail: ({ setup }) => [
    legField("p", "pivot"),
    legField("d", "ahead", setup),
    legField("b", "astern", setup),
  ],
  aim_catapult: () => [field("a", "angle", { kind: "number", isSigned: true })],
  hand_over: ({ unit }) => [
    field("e", "weapon", gearChoice(unit?.weapons)),
    field("t", "to", { kind: "piece", among: "friends" }),
  ],
  purge: ({ unit }) => [field("e", "gear", gearChoice({ ...unit?.weapons, ...unit?.abilities }))],
  counter: ({ unit }) => [field("e", "weapon", gearChoice(unit?.weapons))],
  standing_order: () => [field("o", "order", choice(terms.standing_order))],
  concede: () => [field("s", "side", choice(terms.side))],
  claim: () => [field("s", "side", choice(terms.side))],
  done({ state }) {
    const players = Object.values(state.players).filter(({ side }) => side === state.phase?.side);
    return [field("p", "player", { kind: "choice", choices: players.map((one) => [one.id, nameOf(one)]) })];
  },
  adjudicate: ({ state, declaration }) => [
    field("n", "label", { kind: "text" }),
    ...awardFields(state, declaration.effects?.at(-1)),
    field("s", "sp", { kind: "number" }),
    field("f", "takes_action", { kind: "flag", usual: true }),
  ],
};

/** By default it is the property of that name, in the declaration or in whatever is `within` the draft. */
function field(key, name, { within = (draft) => draft.declaration, ...shape }) {
  const get = (draft) => within(draft)[name];
  const set = (draft, value) => Object.assign(within(draft), { [name]: value });
  return { key, name, label: t.fields[name], get, set, ...shape };
}

const choice = (names) => ({ kind: "choice", choices: Object.entries(names) });
const gearChoices = (gear = {}) => Object.entries(gear).map(([id, { sheet }]) => [id, nameOf(sheet)]);
const gearChoice = (gear) => ({ kind: "choice", choices: gearChoices(gear) });

function targetFields(declaration, among) {
  const name = (draft, ids) => {
    const [target, targets] = ids.length > 1 ? [undefined, ids] : [ids[0], undefined];
    Object.assign(draft.declaration, { target, targets, aim: undefined });
  };
  const only = {
    get: (draft) => targetsOf(draft.declaration),
    set: (draft, id) => name(draft, id ? [id] : []),
  };
  const another = { set: (draft, id) => id && name(draft, [...targetsOf(draft.declaration), id]) };
  return [
    field("t", "target", { kind: "piece", among, ...only }),
    targetsOf(declaration).length > 0 && field("y", "another", { kind: "piece", among, ...another }),
  ];
}

function aimField(target) {
  const parts = partsOn(target).map(([id, name]) => [`part:${id}`, name]);
  const weapons = gearChoices(target?.weapons).map(([id, name]) => [`weapon:${id}`, name]);
  return field("z", "aim", {
    kind: "choice",
    choices: [...parts, ...weapons],
    get: ({ declaration }) => declaration.aim && Object.entries(declaration.aim)[0].join(":"),
    set({ declaration }, value) {
      declaration.aim = value && Object.fromEntries([value.split(":")]);
    },
  });
}

function answeringWeapon(state, { answers }) {
  const unit = own(state.units, answers?.at(-1)?.unit);
  const shape = { ...gearChoice(unit?.weapons), label: t.counterWeapon };
  return unit && field("e", "weapon", { ...shape, within: (draft) => draft.answers.at(-1) });
}

/** A length needs the `setup`, which says what it is counted in. */
function legField(key, name, setup) {
  return field(key, name, {
    label: t.fields[setup && isOnHexes(setup) ? `${name}InHexes` : name],
    kind: "number",
    isSigned: name === "pivot",
    get: ({ declaration }) => declaration.legs?.find((leg) => name in leg)?.[name],
    set({ declaration }, value) {
      const others = (declaration.legs ?? []).filter((leg) => !(name in leg));
      declaration.legs = value === undefined ? others : [...others, { [name]: value }];
    },
  });
}

/** The part is kept only if the new target has it. */
function retargeted(state, { part, ...award } = {}, target) {
  const hasPart = partsOn(own(state.units, target)).some(([id]) => id === part);
  return { ...award, target, ...(hasPart && { part }) };
}

/** They are of the last target named. Another target starts out with the same effects. */
function awardFields(state, award) {
  const within = (draft) => draft.declaration.effects.at(-1);
  const naming = (kept) => ({
    kind: "piece",
    among: "enemies",
    set({ declaration }, target) {
      const { effects = [] } = declaration;
      declaration.effects = [
        ...kept(effects),
        ...(target ? [retargeted(state, effects.at(-1), target)] : []),
      ];
    },
  });
  const target = field("t", "target", { ...naming((all) => all.slice(0, -1)), get: () => award?.target });
  if (!award) return [target];
  const parts = partsOn(own(state.units, award.target));
  const isRolled = award.damage === "rolled";
  const measured = award.effects?.findLastIndex(({ kind }) => MEASURED_EFFECTS.includes(kind)) ?? -1;
  return [
    target,
    field(
      "y",
      "another",
      naming((all) => all),
    ),
    field("d", "damage", { kind: "number", within, get: () => (isRolled ? undefined : award.damage) }),
    field("r", "rolled", {
      kind: "flag",
      get: () => isRolled || undefined,
      set: (draft, wanted) => Object.assign(within(draft), { damage: wanted && "rolled" }),
    }),
    parts.length > 0 && field("z", "part", { kind: "choice", choices: parts, within }),
    field("e", "effects", {
      ...choice(terms.effect),
      get: () => award.effects?.map(({ kind }) => kind),
      set(draft, kind) {
        within(draft).effects = kind && [...(award.effects ?? []), { kind }];
      },
    }),
    measured >= 0 && field("a", "amount", { kind: "number", within: (d) => within(d).effects[measured] }),
  ];
}
