// Giving orders: the reader's pieces, the picked one's deeds, and the details of the chosen deed.

import { pieceName } from "../../declare/names.js";
import { bestChance, percent } from "../../declare/odds.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { unitCard } from "../../match/cards.js";
import { numberOf, piecesOf } from "../../match/reading.js";
import { tokenIcon } from "../../match/token.js";
import { editor, modifiers } from "./editor.js";
import { pointAt, takesPoint } from "./pointing.js";
import { fold, region } from "./region.js";
import t from "./strings.js";

export function createOrders(plan) {
  const { seat } = plan;
  const offers = () => plan.deed?.options.map(({ text }) => text).join();
  return h(".orders", { tabindex: -1 }, [
    region(".roster", plan, roster, () => [seat.state, seat.survey, plan.piece]),
    region(".menu.stack", plan, menu, () => [plan.deeds, plan.deed]),
    region(".editor.stack", plan, editor, () => [plan.revision, offers(), plan.counted]),
    region(".on-the-spot", plan, modifiers, () => [plan.revision]),
    region("div", plan, more, () => [plan.deeds, plan.deed, plan.piece]),
  ]);
}

function roster(plan) {
  const { seat, pressing } = plan;
  const { state } = seat;
  const side = seat.player?.side ?? state.phase?.side;
  const chip = (piece) =>
    h(
      "button",
      {
        class: [piece.side, seat.isMyPhase && !pressing.includes(piece) && "idle"],
        title: pieceName(state, piece.id),
        "data-key": piece.id,
        "aria-pressed": piece === plan.piece,
        onclick: () => plan.pick(piece.id),
      },
      piece.profile
        ? [tokenIcon(piece, numberOf(state, piece)), h("span.name", pieceName(state, piece.id))]
        : t.carrier,
      hasDeclared(state.phase, piece) && [icon("check"), h("span.unseen", t.spent)],
    );
  return (
    !state.result &&
    piecesOf(state)
      .filter((piece) => piece.side === side && seat.commands(piece))
      .map(chip)
  );
}

function hasDeclared(phase, { id, side, profile }) {
  if (phase?.side !== side) return false;
  return profile ? [...phase.moved, ...phase.acted, ...Object.keys(phase.fired)].includes(id) : phase.sailed;
}

function menu(plan) {
  const isIdle = ({ options }) => !options.length;
  const usual = plan.deeds.filter(({ group }) => !group).sort((a, b) => isIdle(a) - isIdle(b));
  const isObvious = usual.length === 1 && usual[0] === plan.deed;
  return usual.length > 0 && !isObvious && deedButtons(plan, usual, t.deeds);
}

function more(plan) {
  const { seat, piece, deeds } = plan;
  if (!piece?.profile) return null;
  const groups = [...new Set(deeds.map(({ group }) => group).filter(Boolean))].map((name) => [
    h("h3.eyebrow", name),
    deedButtons(
      plan,
      deeds.filter(({ group }) => group === name),
      name,
    ),
  ]);
  const card = unitCard(seat.timeline.setup, seat.state, piece, {
    portrait: seat.timeline.portraits.get(piece.id),
  });
  return h(".stack", groups.length > 0 && fold("asides", t.otherOrders, h(".stack", groups)), card);
}

function deedButtons(plan, deeds, name) {
  const button = (deed) => {
    const best = bestChance(
      plan.seat.state,
      deed.options.flatMap(({ checks = [] }) => checks),
    );
    const onclick = () => {
      const keepsPoint = plan.wanted && deed.blank.type === "move" && plan.declaration?.type === "move";
      plan.choose(deed);
      if (keepsPoint && takesPoint(plan)) pointAt(plan, plan.wanted, { snaps: true });
    };
    const attributes = { class: !deed.options.length && "idle", "aria-pressed": deed === plan.deed, onclick };
    return h(
      "button",
      { ...attributes, "data-key": deed.key },
      h("span", deed.label),
      best && h("small", percent(best)),
    );
  };
  return h(".choices", { role: "group", "aria-label": name }, deeds.map(button));
}
