// The start of an entry: whose it is, and then what they do.

import { carrierActions, typeName } from "../../../declare/actions.js";
import { newKey } from "../../../lib/sending.js";
import terms from "../../../lib/terms.js";
import { dice } from "../../../match/dice.js";
import { awaitedShares, captainNames, own, phaseName, unreadySides } from "../../../match/reading.js";
import match from "../../../match/strings.js";
import { headline, pieceLabel } from "../describe.js";
import { isOffered, menuOf } from "../menu.js";
import { admitLatecomer, openRulings } from "../rulings.js";
import t from "../strings.js";
import { listEntries } from "./amending.js";
import { cancel, LIST_KEYS } from "./controls.js";
import { picking } from "./picking.js";

export function openingStep(composer) {
  const { outbox, draft, state } = composer;
  const isCurrent =
    composer.isUpToDate || !(outbox.items.length || outbox.declarationsAfter(state.seq).length);
  const step = (isCurrent && interlude(composer)) || unitStep(composer);
  const isElsewhere = draft.amends || draft.before || draft.replaces;
  return { ...step, controls: isElsewhere ? [cancel(composer)] : refereeControls(composer) };
}

export function menuStep(composer) {
  const { state, setup, draft, options } = composer;
  const unit = own(state.units, draft.unit);
  const choices = (unit ? menuOf(setup, unit) : []).map((action) => ({
    ...choiceOf(composer, action),
    isDim: options !== null && !isOffered(options, action.declaration),
  }));
  const back = { key: "Backspace", label: t.back, run: () => composer.restart() };
  const title = pieceLabel(state, draft.unit);
  return { name: "menu", title, choices, controls: [back, cancel(composer)] };
}

/** What play is waiting for, when that is no unit's action. */
function interlude(composer) {
  const { state, setup } = composer;
  const { result, ledger, phase, reaction } = state;
  const unready = unreadySides(state);
  if (result) return { name: "over", title: t.matchIsOver };
  // A pause stops no amendment.
  if (ledger.paused && !composer.draft.amends) return { name: "paused", title: t.playIsPaused };
  // Only the captains' own devices can answer on joint dice.
  if (ledger.waiting)
    return { name: "paused", title: match.awaitsShare(captainNames(state, awaitedShares(state))) };
  if (unready.length && setup.dice === "joint")
    return { name: "paused", title: match.awaitsReady(captainNames(state, unready)) };
  if (unready.length) {
    const start = { key: "Enter", label: t.bothReady, run: () => declareReady(composer, unready) };
    return { name: "start", title: t.notStarted, choices: [start] };
  }
  if (!phase)
    return { name: "start", title: t.notStarted, choices: [begin(composer, "Enter", "roll_first")] };
  return reaction && reactionStep(composer, reaction);
}

async function declareReady(composer, sides) {
  const commitment = composer.state.ledger.commitment.digest;
  for (const side of sides) {
    const declaration = { type: "ready", side, nonce: newKey(), commitment };
    await composer.send({
      text: `${terms.side[side]}${t.colon}${typeName("ready")}`,
      draft: { declaration },
    });
  }
}

function reactionStep(composer, { kind, side, units }) {
  const answers = units.map((unit, index) => {
    const declaration = { type: kind, unit };
    const label = headline(composer.setup, composer.state, declaration);
    return { key: LIST_KEYS[index], label, run: () => composer.restart({ declaration }) };
  });
  const choices = [...answers, begin(composer, "n", "decline"), ...claiming(composer)];
  return { name: "reaction", title: t.mayReact(terms.side[side]), choices };
}

function unitStep(composer) {
  const { phase } = composer;
  const take = (unit) => composer.restart({ unit });
  const picker = picking(composer, { usual: phase?.side ?? "red", within: phase?.number, take });
  const isDim = composer.isUpToDate && phase?.kind !== "movement";
  const choices = [
    begin(composer, "e", "end_phase"),
    begin(composer, "d", "done", "player"),
    ...carrierActions(composer.setup).map((action) => ({ ...choiceOf(composer, action), isDim })),
    begin(composer, "k", "concede", "side"),
    ...claiming(composer),
    ...picker.choices,
  ];
  return {
    ...picker,
    name: "unit",
    title: t.whichUnit(terms.side[picker.picker.side]),
    question: phase && phaseName(phase),
    hint: hintFor(composer),
    choices,
  };
}

function hintFor({ isUpToDate, isSideInDoubt, last, outbox: { items } }) {
  const usual = last?.draft
    ? [t.lastEntered(last.text), " ", dice(last.draft.declaration.dice ?? [])]
    : t.typeANumber;
  if (isUpToDate) return usual;
  if (items[0]?.refusal) return t.heldUp;
  return isSideInDoubt ? t.checkTheSide : usual;
}

const claiming = (composer) => (composer.setup.deadline ? [begin(composer, "y", "claim", "side")] : []);

function begin(composer, key, type, ...asks) {
  return choiceOf(composer, { key, label: typeName(type), declaration: { type }, asks });
}

function choiceOf(composer, { key, label, declaration, asks }) {
  return { key, label, run: () => composer.restart({ declaration, asks }) };
}

function refereeControls(composer) {
  return [
    { key: "u", label: t.undo, run: () => composer.undo() },
    composer.setup.dice === "table" && { key: "a", label: t.amend, run: () => listEntries(composer) },
    { key: "l", label: t.latecomer, run: () => admitLatecomer(composer) },
    { key: "r", label: t.rulings, run: () => openRulings(composer) },
  ].filter(Boolean);
}
