// A carrier's legs, and its catapult's angle.

import { field, iconButton } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { isOnHexes } from "../../lib/terms.js";
import t from "./strings.js";

const NEW_LEGS = { ahead: 150, astern: 150, pivot: 45 };
const NEW_HEX_LEGS = { ahead: 1, astern: 1, pivot: 60 };
// The angle that moves a launch by one hex.
const HEX_ANGLE = 15;
const LONGEST_LEG = 100_000;

export function sailEditor(plan) {
  const onHexes = isOnHexes(plan.seat.timeline.setup);
  const labels = { ...t.legs, ...(onHexes && t.hexLegs) };
  const legs = () => plan.declaration.legs ?? [];
  const replace = (index, leg, how) =>
    plan.amend({ legs: legs().flatMap((old, i) => (i === index ? leg : old)) }, how);

  function row(leg, index) {
    const [[way, value]] = Object.entries(leg);
    const [min, max] = way === "pivot" ? [-360, 360] : [0, LONGEST_LEG];
    function oninput({ target }) {
      const typed = Math.round(target.valueAsNumber) || 0;
      const allowed = Math.min(Math.max(typed, min), max);
      if (allowed !== typed) target.value = allowed;
      replace(index, { [way]: allowed }, { typed: true });
    }
    const input = h("input", {
      type: "number",
      value,
      min,
      max,
      step: onHexes ? NEW_HEX_LEGS[way] : 1,
      oninput,
    });
    return h(
      "li",
      field(labels[way], input),
      iconButton("close", t.removeLeg, () => replace(index, [])),
    );
  }

  function adder([way, value]) {
    const onclick = () => plan.amend({ legs: [...legs(), { [way]: value }] });
    return h("button.small", { "data-key": way, "data-repeats": true, onclick }, icon("plus"), t.ways[way]);
  }

  return [
    legs().length > 0 && h("ol.legs.plain", legs().map(row)),
    h(".row", Object.entries(onHexes ? NEW_HEX_LEGS : NEW_LEGS).map(adder)),
  ];
}

export function catapultEditor(plan) {
  if (!plan.option.angles) return null;
  const [min, max] = plan.option.angles;
  const inWords = (angle) => (angle ? t.offTheBow(Math.abs(angle), angle > 0) : t.straightAhead);
  const output = h("output", inWords(plan.declaration.angle));
  function oninput({ target }) {
    output.value = inWords(target.valueAsNumber);
    plan.amend({ angle: target.valueAsNumber }, { typed: true });
  }
  const step = isOnHexes(plan.seat.timeline.setup) ? HEX_ANGLE : 1;
  // Angles run counter-clockwise, so port is on the left only if the slider runs backward.
  const slider = h("input", {
    type: "range",
    dir: "rtl",
    min,
    max,
    step,
    value: plan.declaration.angle,
    oninput,
  });
  return [field(t.angle, slider), output, h("p.muted.small", t.aboutLaunch)];
}
