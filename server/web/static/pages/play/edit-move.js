// A move's booster, facing and legs, and any point typed as numbers.

import { field } from "../../lib/components.js";
import { h, svg } from "../../lib/dom.js";
import { isOnHexes } from "../../lib/terms.js";
import { geometryOf } from "../../match/map/geometry.js";
import { pointAt, pointOf, takesPoint } from "./pointing.js";
import { fold } from "./region.js";
import t from "./strings.js";

export function moveEditor(plan) {
  const { most_steps } = plan.option;
  if (!takesPoint(plan)) return [booster(plan), most_steps && h("p.muted.small", t.mostSteps(most_steps))];
  const onHexes = isOnHexes(plan.seat.timeline.setup);
  return [
    facings(plan, onHexes ? 60 : 45),
    h(".row", legs(plan), booster(plan)),
    pointEditor(plan, !onHexes && degrees(plan)),
  ];
}

export function pointEditor(plan, ...more) {
  if (!takesPoint(plan)) return null;
  const inputs = pointOf(plan).map((value, axis) =>
    h("input", { type: "number", value, "data-key": `axis-${axis}`, oninput }),
  );
  function oninput() {
    const point = inputs.map((input) => Math.round(input.valueAsNumber));
    if (geometryOf(plan.seat.timeline.setup).holds(point)) pointAt(plan, point, { typed: true });
    else plan.amend({ path: undefined, at: undefined }, { typed: true });
  }
  return fold("numbers", t.byNumbers, h(".numbers", field("x", inputs[0]), field("y", inputs[1]), more));
}

function booster(plan) {
  const [plain, boosted] = [false, true].map((boost) =>
    plan.deed.options.find(({ declaration }) => Boolean(declaration.boost) === boost),
  );
  function onchange({ target }) {
    const { path, facing, facts } = plan.declaration;
    plan.take(target.checked ? boosted : plain, { path, facing, facts });
    if (plan.wanted && takesPoint(plan)) pointAt(plan, plan.wanted, { snaps: true });
  }
  const checked = Boolean(plan.declaration.boost);
  const box = h("input", { type: "checkbox", checked, disabled: !plain, "data-key": "boost", onchange });
  return boosted && h("label.check", box, t.booster);
}

/** With none pressed, the unit ends facing along its last leg. */
function facings(plan, gap) {
  function button(facing) {
    const isChosen = plan.declaration.facing === facing;
    const onclick = () => plan.amend({ facing: isChosen ? undefined : facing });
    const arrow = svg("path", { d: "M-8 0H8M2-6l6 6-6 6", transform: `rotate(${-facing})` });
    return h(
      "button",
      { "aria-label": t.face(facing), "aria-pressed": isChosen, "data-key": `face-${facing}`, onclick },
      svg("svg.icon", { viewBox: "-12 -12 24 24", "aria-hidden": true }, arrow),
    );
  }
  const buttons = Array.from({ length: 360 / gap }, (_, index) => button(index * gap));
  return h(".facings", { role: "group", "aria-label": t.facing }, h("span.eyebrow", t.facing), buttons);
}

function degrees(plan) {
  function oninput({ target }) {
    const facing = target.value === "" ? undefined : ((Math.round(target.valueAsNumber) % 360) + 360) % 360;
    plan.amend({ facing }, { typed: true });
  }
  return field(t.degrees, h("input", { type: "number", value: plan.declaration.facing, oninput }));
}

function legs(plan) {
  const { path = [] } = plan.declaration;
  const settle = (pinned) => {
    plan.pinned = pinned;
    plan.amend({ path: pinned.length ? pinned : undefined });
  };
  const canBend = path.length > plan.pinned.length;
  return [
    h("button.small", { disabled: !canBend, "data-key": "leg", onclick: () => settle(path) }, t.addLeg),
    plan.pinned.length > 0 && h("button.small.quiet", { onclick: () => settle([]) }, t.startAgain),
  ];
}
