// Whom an attack or an ability is aimed at, and where on them.

import { gearName, pieceName } from "../../declare/names.js";
import { percent, share } from "../../declare/odds.js";
import { field, select } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import terms from "../../lib/terms.js";
import { partName } from "../../match/bodies.js";
import { numberOf, piecesOf } from "../../match/reading.js";
import { tokenIcon } from "../../match/token.js";
import { pointEditor } from "./edit-move.js";
import { isSame } from "./ground.js";
import { aimAt, isTargetFor, pointAt, targetField } from "./pointing.js";
import { fold } from "./region.js";
import t from "./strings.js";

export function targetEditor(plan) {
  const { seat, deed, option, declaration } = plan;
  const { state } = seat;
  const offerFor = ({ id }) => deed.options.find((one) => one.declaration[targetField(deed)] === id);
  const chanceOn = (piece) => offerFor(piece)?.hit;
  const likelihood = (piece) => (chanceOn(piece) ? share(chanceOn(piece)) : 0);
  const named = declaration?.targets ?? [declaration?.[targetField(deed)]];

  function button(piece) {
    const times = named.filter((id) => id === piece.id).length;
    const attributes = { class: piece.side, "aria-pressed": times > 0, "data-key": piece.id };
    return h(
      "button",
      { ...attributes, onclick: () => aimAt(plan, piece.id) },
      piece.profile && tokenIcon(piece, numberOf(state, piece)),
      h("span", pieceName(state, piece.id), times > 1 && ` ×${times}`),
      chanceOn(piece) && h("small", percent(chanceOn(piece)), offerFor(piece).declaration.facts && "*"),
    );
  }

  const pieces = piecesOf(state)
    .filter((piece) => isTargetFor(plan, piece))
    .sort((a, b) => likelihood(b) - likelihood(a));
  const reached = pieces.filter((piece) => option?.choose || offerFor(piece));
  const others = pieces.filter((piece) => !reached.includes(piece));
  return [
    manners(plan),
    reached.length > 0 && h(".targets", { role: "group", "aria-label": t.targets }, reached.map(button)),
    others.length > 0 && fold("unreached", t.outOfReach(others.length), h(".targets", others.map(button))),
    option?.aims && aims(plan, offerFor({ id: declaration.target }) ?? option),
  ];
}

/** One target, a spray, or Wide View. */
function manners(plan) {
  const several = plan.deed.options.filter(({ choose }) => choose);
  const nameOf = ({ declaration, choose }) => {
    const name = declaration.wide_view
      ? terms.trait.wide_view
      : choose.fewest
        ? t.spray(choose.most)
        : t.area;
    return declaration.facts ? `${name}*` : name;
  };
  function button(option) {
    const name = option ? nameOf(option) : t.oneTarget;
    const isChosen = name === (plan.option?.choose ? nameOf(plan.option) : t.oneTarget);
    const onclick = () => plan.take(option, { targets: [] });
    return h("button", { role: "tab", "aria-selected": isChosen, "data-key": name, onclick }, name);
  }
  return several.length > 0 && h(".tabs", { role: "tablist" }, [null, ...several].map(button));
}

function aims(plan, option) {
  const { seat, declaration } = plan;
  const victim = seat.state.units[declaration.target];
  const nameOf = ({ part, weapon }) =>
    part ? partName(victim.profile.body, part) : gearName(seat.timeline.setup, victim, weapon);
  const choices = [
    ["", `${t.anywhere} · ${percent(option.hit)}`],
    ...(option.aims ?? []).map(({ aim, chance }) => [
      JSON.stringify(aim),
      `${nameOf(aim)} · ${percent(chance)}`,
    ]),
  ];
  const onchange = ({ target }) =>
    plan.amend({ aim: target.value ? JSON.parse(target.value) : undefined }, { typed: true });
  return field(t.aim, select({ value: JSON.stringify(declaration.aim), onchange }, choices));
}

export function areaEditor(plan) {
  const { seat, piece, deed, declaration } = plan;
  function button({ declaration: { at }, checks, hit }) {
    const caught = checks[0].victims.map(({ target }) => target);
    const enemies = piecesOf(seat.state).filter(({ id, side }) => caught.includes(id) && side !== piece.side);
    const centre = enemies.find((enemy) => isSame(enemy.at, at)) ?? enemies.at(-1);
    const attributes = { "aria-pressed": `${at}` === `${declaration.at}`, "data-key": `${at}` };
    const name = h("span", pieceName(seat.state, centre.id), caught.length > 1 && ` +${caught.length - 1}`);
    return h("button", { ...attributes, onclick: () => pointAt(plan, at) }, name, h("small", percent(hit)));
  }
  const centred = deed.options.filter(({ ground, hit }) => !ground && hit);
  return [
    centred.length > 0 && h(".targets", { role: "group", "aria-label": t.targets }, centred.map(button)),
    pointEditor(plan),
  ];
}
