// A match measured by tape has no map. This shows it from the side: air, decks, water and below.

import { fill, h } from "../lib/dom.js";
import { listOf } from "../lib/language.js";
import terms, { hasLevels } from "../lib/terms.js";
import { happenings } from "./happenings.js";
import { meter } from "./meter.js";
import { carrierName, foesOf, healthOf, isAtSea, numberOf, SIDES, unitName } from "./reading.js";
import t from "./strings.js";
import { tokenIcon } from "./token.js";

const TYPE_SIZES = ["100%", "90%", "80%", "72%", "64%", "56%"];
const LEAST_LEGIBLE_PX = 11;

export function createTapeBoard(timeline, { onPick }) {
  const element = h(".board.tape");
  const marks = { selected: [], highlighted: [] };

  function show() {
    const focused = element.querySelector(":focus")?.dataset.id;
    const scene = { state: timeline.state, portraits: timeline.portraits, ...happenings(timeline) };
    fill(element, isAtSea(timeline.setup) ? seascape(scene) : landscape(scene, timeline.setup));
    if (Object.values(scene.state.units).some(isOut)) element.append(band(scene, "out", isOut));
    for (const piece of element.querySelectorAll("[data-id]"))
      if (piece.dataset.id === focused) piece.focus();
    showMarks();
    shrinkToFit(element);
  }

  function showMarks(changes = {}) {
    Object.assign(marks, changes);
    for (const piece of element.querySelectorAll("[data-id]")) {
      for (const [name, ids] of Object.entries(marks))
        piece.classList.toggle(name, ids.includes(piece.dataset.id));
    }
  }

  element.addEventListener("click", ({ target }) => {
    onPick?.({ at: null, id: target.closest("[data-id]")?.dataset.id ?? null });
  });
  timeline.watch(show);
  timeline.portraits.watch(show);
  new ResizeObserver(() => shrinkToFit(element)).observe(element);
  return {
    element,
    select: (id) => showMarks({ selected: [id] }),
    highlight: (ids) => showMarks({ highlighted: ids }),
    tag: () => null,
    focus: () => null,
    draw: () => null,
  };
}

/** Nobody scrolls a projector, so a crowded board gets smaller type, as long as it can be read. */
function shrinkToFit(element) {
  let legible = TYPE_SIZES[0];
  for (const size of TYPE_SIZES) {
    element.style.setProperty("--type", size);
    const name = element.querySelector(".name") ?? element;
    if (Number.parseFloat(getComputedStyle(name).fontSize) < LEAST_LEGIBLE_PX) break;
    legible = size;
    if (element.scrollHeight <= element.clientHeight + 1) return;
  }
  element.style.setProperty("--type", legible);
}

const isOut = (unit) => unit.out;
const isAt = (level) => (unit) => !unit.out && unit.level === level;

function landscape(scene, setup) {
  return [hasLevels(setup) && band(scene, "air", isAt("air")), band(scene, "field", isAt("surface"))];
}

function seascape(scene) {
  const { units, minefields } = scene.state;
  const decks = SIDES.map((side) => deck(scene, side));
  return [
    band(scene, "air", isAt("air")),
    h("section.band.decks", h("h3.eyebrow", t.bands.deck), decks),
    band(scene, "surface", isAt("surface"), minefields.length > 0 && t.minefields(minefields.length)),
    Object.values(units).some(isAt("underwater")) && band(scene, "underwater", isAt("underwater")),
  ];
}

function band(scene, name, belongs, remark) {
  const halves = SIDES.map((side) => chips(scene, (unit) => unit.side === side && belongs(unit)));
  return h("section.band", { class: name }, h("h3.eyebrow", t.bands[name], remark && ` · ${remark}`), halves);
}

function deck(scene, side) {
  const { id, hp } = scene.state.carriers[side];
  const name = [carrierName(side), hp === 0 && ` · ${t.sunk}`];
  return h(
    ".ship",
    { class: [side, hp === 0 && "sunk"] },
    chips(scene, (unit) => isAt("deck")(unit) && unit.deck === side),
    h("button.profile", { type: "button", "data-id": id }, h("span", name), note(scene, id)),
  );
}

function chips(scene, belongs) {
  const units = Object.values(scene.state.units).filter(belongs);
  return h(".chips", [units.map((unit) => chip(scene, unit))]);
}

function chip(scene, unit) {
  const conditions = unit.out ? [] : Object.keys(unit.conditions).map((name) => terms.condition[name]);
  const foes = foesOf(scene.state, unit.id).map((id) => unitName(scene.state.units[id]));
  if (foes.length) conditions.push(t.inMeleeWith(listOf(foes)));
  const isFiring = scene.shots.some(({ from }) => from.id === unit.id);
  return h(
    "button.chip",
    { type: "button", "data-id": unit.id, class: [unit.side, isFiring && "firing"] },
    tokenIcon(unit, numberOf(scene.state, unit), scene.portraits.get(unit.id)),
    h(
      "span",
      h("span.name", unitName(unit)),
      conditions.length > 0 && h("small", listOf(conditions)),
      !unit.out && meter(healthOf(unit), t.health),
    ),
    !unit.out && h("span.left", healthOf(unit)[0]),
    note(scene, unit.id),
  );
}

function note({ notes }, id) {
  return notes.has(id) && h("b.note", { class: notes.get(id).tone }, notes.get(id).text);
}
