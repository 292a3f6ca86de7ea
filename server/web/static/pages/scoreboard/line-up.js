// @ts-check
// A side's figures beside the board, in a match that has portraits: who is hurt, who is out and who is firing.

/** @import { Side, Unit } from "server" */

import { arrange, fill, h, set } from "../../lib/dom.js";
import terms from "../../lib/terms.js";
import { happenings } from "../../match/happenings.js";
import { meter, setMeter } from "../../match/meter.js";
import { healthOf, numberOf, unitName, unitsOf } from "../../match/reading.js";
import t from "../../match/strings.js";
import { tokenIcon } from "../../match/token.js";

const MOST_IN_ONE_COLUMN = 3;

/**
 * @param {any} timeline
 * @param {Side} side
 */
export function createLineUp(timeline, side) {
  const element = h("ul.plain.line-up", { class: side, "aria-label": terms.side[side] });
  // The tape board is a line-up already.
  const hasMap = timeline.setup.board !== "tape";
  /** @type {Map<string, ReturnType<typeof createFigure>>} */
  const figures = new Map();

  function show() {
    const { state, portraits } = timeline;
    /** @type {Unit[]} */
    const units = portraits.size && hasMap ? unitsOf(state, side) : [];
    const { shots, notes } = happenings(timeline);
    const shown = units.map((unit) => {
      const figure = figures.get(unit.id) ?? createFigure();
      const isFiring = shots.some((/** @type {any} */ { from }) => from.id === unit.id);
      figures.set(unit.id, figure);
      return figure(unit, numberOf(state, unit), portraits.get(unit.id), isFiring, notes.get(unit.id));
    });
    // Twice as many columns are half as wide, and so hold four times as many.
    const columns = Math.ceil(Math.sqrt(units.length / MOST_IN_ONE_COLUMN)) || 1;
    const style = {
      "--columns": columns,
      "--rows": Math.ceil(units.length / columns),
      "--count": units.length,
    };
    arrange(set(element, { hidden: !units.length, style }), shown);
  }

  timeline.watch(show);
  timeline.portraits.watch(show);
  return element;
}

/** Its picture stays in place from one event to the next, so that it never flickers. */
function createFigure() {
  const [picture, marks, name] = [h("img", { alt: "" }), h(".marks"), h("span.name")];
  const bar = meter([0, 1], t.health);
  const element = h("li", h(".face", picture, marks), bar, name);
  /**
   * @param {Unit} unit
   * @param {number} number
   * @param {string | undefined} portrait
   * @param {boolean} isFiring
   * @param {{ tone: string, text: string }} [note]
   */
  return (unit, number, portrait, isFiring, note) => {
    if (portrait && picture.src !== portrait) picture.src = portrait;
    picture.hidden = !portrait;
    fill(marks, tokenIcon(unit, number), note && h("b.note", { class: note.tone }, note.text));
    name.textContent = name.title = unitName(unit);
    const [left, full] = healthOf(/** @type {Required<Unit>} */ (unit));
    setMeter(bar, [left, full]);
    element.classList.toggle("out", unit.out);
    element.classList.toggle("firing", isFiring);
    return element;
  };
}
