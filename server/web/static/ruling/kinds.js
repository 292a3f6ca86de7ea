// Every kind of ruling that has a form: its fields, the ruling that they make, and when it is on offer.

import { actionButton, objection } from "../forms/actions.js";
import { choicesOf, fieldsOf } from "../forms/fields.js";
import { makeIds } from "../forms/ids.js";
import { notice, resultInWords } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { nameOf } from "../lib/language.js";
import terms, { hasLevels, usesRating } from "../lib/terms.js";
import { isAtSea, SIDES } from "../match/reading.js";
import { stockCatalogue, withOwnEntries } from "../roster/catalogue.js";
import roster from "../roster/strings.js";
import { newUnit, unitForm } from "../roster/unit-form.js";
import { SET_CLOCK } from "./clock.js";
import { CORRECTIONS, pickPlayer } from "./corrections.js";
import { ACCEPT_KEY } from "./keys.js";
import t from "./strings/forms.js";

const MINUTE_S = 60;
const BODIES_SINCE = 2;
const DRAW = "draw";
/** The keys that say what a correction is about, rather than what it changes. */
export const SUBJECTS = ["unit", "part", "weapon", "condition", "text", "side", "player", "signer"];

const atSea = ({ setup }) => isAtSea(setup);
const inPlay = ({ state }) => Boolean(state.phase) && !state.result;
const permanence = () => h(".whole", notice("warn", roster.permanent));

function correction(type, offered) {
  function ruling({ draft }) {
    const changesNothing =
      type.startsWith("set_") && Object.keys(draft).every((key) => SUBJECTS.includes(key));
    if (changesNothing) throw objection(t.nothingChanged);
    return { corrections: [{ type, ...draft }] };
  }
  return { fields: CORRECTIONS[type], ruling, offered };
}

/** Ids are `taken` as of the form's opening, so that sending it again is the same write as the one that took this id. */
async function withId(draft, kind, taken) {
  const [id] = await makeIds(kind, [draft.name ?? draft.model ?? ""], taken);
  return { ...draft, id };
}

/** The stock model and body that a late unit names, if the match's own catalogue lacks them. */
function borrowedFor({ model, body }, own, stock) {
  const lacked = (kind, ids) =>
    stock[kind].filter(({ id }) => ids.includes(id) && !own[kind]?.some((entry) => entry.id === id));
  const models = lacked("models", [model]);
  const bodies = lacked("bodies", [body, models[0]?.body]);
  return models.length || bodies.length ? { models, bodies } : undefined;
}

const newPerson = ({ draft, atOpening: { ledger } }, kind) =>
  withId(draft, kind, [...ledger.player_ids, ...Object.keys(ledger.referees)]);

/**
 * `newcomer(ruling)` is the id of somebody whom it brings in, and who needs a join link. `prepare(feed)` is
 * awaited before its form opens, and `afterwards(feed, ruling, form)` once it is made.
 */
export const KINDS = {
  pause: { ruling: () => ({ pause: true }), offered: ({ state }) => !state.ledger.paused && !state.result },
  resume: { ruling: () => ({ pause: false }), offered: ({ state }) => state.ledger.paused },
  call_time: {
    ruling: () => ({ call_time: true }),
    offered: (match) => inPlay(match) && match.state.ledger.clock.last_turn === null,
  },

  renew_dice: {
    ruling: () => ({ renew_dice: true }),
    offered: ({ setup, state }) => setup.dice === "joint" && !state.result,
  },

  extend: {
    fields({ fields, state }) {
      const { turn_limit, time_limit_s } = state.ledger.clock;
      const minutes = time_limit_s && { unit: MINUTE_S, hint: t.now(Math.round(time_limit_s / MINUTE_S)) };
      return [
        turn_limit && fields.number("extend_turns", t.field.turns, { hint: t.now(turn_limit) }),
        minutes && fields.number("extend_s", t.field.minutes, minutes),
      ];
    },
    ruling({ draft }) {
      if (!draft.extend_turns && !draft.extend_s) throw objection(t.nothingChanged);
      return draft;
    },
  },

  set_clock: SET_CLOCK,

  result: {
    fields({ fields, state }) {
      const captainOf = (side) => Object.values(state.players).find((player) => player.side === side);
      const hint = SIDES.filter(captainOf).map((side) => t.ofSide(nameOf(captainOf(side)), terms.side[side]));
      const wins = SIDES.map((winner) => [winner, resultInWords({ winner })]);
      // None is chosen at first, so that a stray Enter ends no match.
      const results = [[undefined, ""], ...wins, [DRAW, resultInWords({})]];
      return [
        fields.choice("winner", t.field.result, results, {
          required: true,
          class: "subject",
          hint: hint.join(" · "),
        }),
        fields.check("forfeit", t.field.forfeit),
      ];
    },
    ruling: ({ draft }) => ({ result: { ...draft, winner: draft.winner === DRAW ? null : draft.winner } }),
  },

  set_unit: correction("set_unit"),
  set_part: correction("set_part", ({ setup }) => !usesRating(setup)),
  set_weapon: correction("set_weapon"),
  set_condition: correction("set_condition"),
  clear_result: {
    fields: CORRECTIONS.clear_result,
    ruling: ({ draft: { unit, text } }) => ({
      corrections: [{ type: "clear_result", unit, text: text && JSON.parse(text) }],
    }),
    offered: ({ state }) => Object.values(state.units).some(({ referred }) => referred.length),
  },
  set_place: correction("set_place", ({ setup }) => hasLevels(setup) || setup.board !== "tape"),
  overboard: correction("overboard", atSea),
  set_carrier: correction("set_carrier", atSea),
  reassign_unit: correction("reassign_unit"),
  reassign_player: correction("reassign_player"),
  withdraw_unit: correction("withdraw_unit"),
  withdraw_player: correction("withdraw_player"),

  add_player: {
    fields: ({ fields }) => [
      fields.text("name", roster.playerName, { required: true }),
      fields.choice("side", t.field.side, choicesOf(terms.side)),
      permanence(),
    ],
    ruling: async (form) => ({
      corrections: [{ type: "add_player", player: await newPerson(form, "player") }],
    }),
    newcomer: ({ corrections }) => corrections[0].player.id,
  },

  add_unit: {
    fields(form) {
      const { draft, setup } = form;
      const context = { setup, catalogue: withOwnEntries(setup.catalogue), placed: true };
      Object.assign(draft, newUnit(context));
      const unit = h(".whole", { "data-field": "unit" }, unitForm(draft, "unit", context));
      const lacksBodies =
        !usesRating(setup) && form.state.rules >= BODIES_SINCE && !context.catalogue.bodies.length;
      const more = lacksBodies && h(".whole", actionButton(t.otherBodies, addBodies, "quiet"));
      async function addBodies() {
        form.stock = await stockCatalogue();
        fill(
          unit,
          unitForm(draft, "unit", { ...context, catalogue: withOwnEntries(form.stock, setup.catalogue) }),
        );
        unit.querySelector("select").focus();
        more.remove();
      }
      const owner = pickPlayer({ ...form, fields: fieldsOf(draft, "unit"), redraw: null });
      return [owner, unit, more];
    },
    async ruling({ draft, atOpening, setup, stock }) {
      const unit = await withId(draft, "unit", Object.keys(atOpening.units));
      const catalogue = stock && borrowedFor(unit, setup.catalogue, stock);
      return { corrections: [{ type: "add_unit", unit, catalogue }] };
    },
  },

  accept_key: ACCEPT_KEY,

  appoint: {
    fields: ({ fields }) => [
      fields.text("name", t.field.referee, { required: true }),
      h(".whole", fields.check("head", t.field.head)),
      permanence(),
    ],
    ruling: async (form) => ({ appoint: await newPerson(form, "referee") }),
    newcomer: ({ appoint }) => appoint.id,
  },
};
