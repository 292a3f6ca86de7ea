// Both sides at a glance: each unit's number, health and missiles, and whether it has had its go.

import { sideMark } from "../../lib/components.js";
import { fill, h, set } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { listOf, nameOf } from "../../lib/language.js";
import terms, { hasLevels } from "../../lib/terms.js";
import { meter } from "../../match/meter.js";
import {
  foesOf,
  healthOf,
  isAtSea,
  levelsOf,
  numberOf,
  personName,
  SIDES,
  unitName,
  unitsOf,
} from "../../match/reading.js";
import { tokenIcon } from "../../match/token.js";
import { isNews, tapTarget } from "./buttons.js";
import { pieceLabel } from "./describe.js";
import { targetsOf } from "./fields.js";
import { isOffered } from "./menu.js";
import t from "./strings.js";

export function createRoster(composer) {
  return h(".roster", [SIDES.map((side) => createSide(composer, side))]);
}

function createSide(composer, side) {
  const [tally, list] = [h("span"), h("div")];
  const heading = h("h2.eyebrow.row.spread", h("span", sideMark(side), terms.side[side]), tally);
  const element = h("section.side", { class: side, "aria-label": terms.side[side] }, heading, list);
  const rows = new Map();
  const rowFor = ({ id }) => {
    if (!rows.has(id))
      rows.set(
        id,
        tapTarget("button.unit", { "data-unit": id }, () => tap(composer, id)),
      );
    return rows.get(id);
  };

  composer.watch(() => {
    const state = composer.feed.timeline.latest;
    const { phase, step } = composer;
    const units = unitsOf(state, side);
    const standing = units.filter(({ out }) => !out);
    const gone = standing.filter((unit) => hasGone(phase, unit));
    const shown = units.map((unit) => showUnit(rowFor(unit), composer, unit, gone.includes(unit)));
    const isSame = shown.length === list.children.length && shown.every((row, i) => row === list.children[i]);
    if (!isSame) fill(list, shown);
    element.classList.toggle("picking", step.picker?.side === side);
    tally.textContent = phase?.side === side ? t.gone[phase.kind](gone.length, standing.length) : "";
  });
  return element;
}

/** A tap answers whatever is being asked, and before an action is chosen it changes the unit. */
function tap(composer, id) {
  composer.inputs.tap(() => {
    const { picker, name } = composer.step;
    if (picker) return picker.take(id);
    if (name === "menu") composer.restart({ unit: id });
  });
}

function hasGone(phase, { id, player, side }) {
  return phase?.side === side && (phase.gone.includes(id) || phase.done.includes(player));
}

function showUnit(row, composer, unit, isGone) {
  const { draft, options, setup, feed } = composer;
  const { declaration = {} } = draft;
  const number = numberOf(feed.timeline.latest, unit);
  const isAsked = options && draft.asks?.[0] === "target";
  const [left, full] = healthOf(unit);
  const foes = foesOf(feed.timeline.latest, unit.id).map((id) => pieceLabel(feed.timeline.latest, id));
  const about = [
    personName(feed.timeline.latest, unit.player),
    hasLevels(setup) && levelsOf(setup)[unit.level],
    ...Object.keys(unit.conditions).map((name) => terms.condition[name]),
    ...unit.referred.map((name) => nameOf({ name })),
    foes.length > 0 && t.inMeleeWith(listOf(foes)),
  ];
  const marks = [
    unit.out && "out",
    isGone && "gone",
    unit.id === (draft.unit ?? declaration.unit) && "acting",
    targetsOf(declaration).includes(unit.id) && "targeted",
    isAsked && !isOffered(options, { ...declaration, target: unit.id }) && "dim",
  ];
  if (!isNews(row, [marks, number, left, full, about, unit.missiles, unitName(unit)])) return row;
  row.className = "unit";
  set(row, { class: marks });
  return fill(
    row,
    tokenIcon(unit, number),
    h("span.name", h("span.unseen", `${number} `), unitName(unit)),
    h(
      "span.hp",
      isGone && [icon("check"), h("span.unseen", t.hasGone)],
      h("b", left),
      h("small", `/${full}`),
    ),
    h("small.about", about.filter(Boolean).reverse().join(" · ")),
    h("span.stock", isAtSea(setup) && h("small", icon("missile"), unit.missiles), meter([left, full], "HP")),
  );
}
