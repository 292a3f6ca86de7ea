// The card of the unit that was picked, over the board, so that it can be watched through a replay.

import { iconButton } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import common from "../lib/strings.js";
import { unitCard } from "./cards.js";
import { own } from "./reading.js";

export function createInspector(timeline, onClose) {
  const element = h(".inspector");
  const close = iconButton("close", common.close, onClose);
  let selected = null;

  function show() {
    const { setup, state } = timeline;
    const unit = own(state.units, selected);
    fill(
      element,
      unit && [unitCard(setup, state, unit, { portrait: timeline.portraits.get(unit.id) }), close],
    );
  }

  function select(id) {
    selected = id;
    show();
  }

  timeline.watch(show);
  timeline.portraits.watch(show);
  return { element, select };
}
