// A button for each kind of ruling that the match allows just now.

import { h } from "../lib/dom.js";
import { openRuling } from "./forms.js";
import { KINDS } from "./kinds.js";
import t from "./strings/forms.js";

export const GROUPS = {
  play: ["pause", "resume", "call_time", "extend", "set_clock", "renew_dice", "result"],
  corrections: [
    "set_unit",
    "set_part",
    "set_weapon",
    "set_condition",
    "clear_result",
    "set_place",
    "overboard",
    "set_carrier",
  ],
  people: [
    "add_player",
    "add_unit",
    "reassign_unit",
    "reassign_player",
    "withdraw_unit",
    "withdraw_player",
    "accept_key",
    "appoint",
  ],
};

/** `preset()` is given to each form as it opens. `groups` are those to show. */
export function rulingMenu(feed, { preset = () => ({}), groups = Object.keys(GROUPS) } = {}) {
  const { timeline } = feed;
  const buttons = new Map();

  function button(name) {
    const onclick = () => openRuling(feed, name, preset());
    buttons.set(name, h("button", { type: "button", onclick }, t.kinds[name][0]));
    return buttons.get(name);
  }

  const sections = groups.map((group) =>
    h("section", h("h3.eyebrow", t.groups[group]), h(".row", GROUPS[group].map(button))),
  );
  timeline.watch(() => {
    const match = { setup: timeline.setup, state: timeline.latest };
    for (const [name, shown] of buttons) shown.hidden = !(KINDS[name].offered?.(match) ?? true);
  });
  return h(".stack.ruling-menu", sections);
}
