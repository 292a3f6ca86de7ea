// The details of the chosen deed.

import { factsForm } from "../../declare/facts-form.js";
import { takesModifiers } from "../../declare/modifiers.js";
import { modifiersForm } from "../../declare/modifiers-form.js";
import { badge } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { catapultEditor, sailEditor } from "./edit-carrier.js";
import { moveEditor, pointEditor } from "./edit-move.js";
import { areaEditor, targetEditor } from "./edit-strike.js";
import t from "./strings.js";

const BY_TYPE = { move: moveEditor, auto_land: pointEditor, sail: sailEditor, aim_catapult: catapultEditor };
const BY_AIM = { target: targetEditor, point: areaEditor };
// What to ask when the server has offered nothing, and so has named no facts.
const LIKELY_FACTS = ["distance", "level", "on_deck", "in_melee"];

export function editor(plan) {
  const { deed, declaration } = plan;
  if (!deed) return null;
  const details = BY_TYPE[deed.blank.type] ?? BY_AIM[deed.aims];
  return [details?.(plan), declaration && [facts(plan), waivers(plan)]];
}

function facts(plan) {
  const { seat, deed, option, declaration } = plan;
  if (seat.timeline.setup.board !== "tape") return null;
  const names = option.facts ?? (deed.options.length ? [] : LIKELY_FACTS);
  const state = (stated) => plan.amend({ facts: stated }, { typed: true });
  return [
    option.declaration.facts && h("p.small.assumed", icon("info"), " ", t.assumesFacts),
    names.length > 0 && factsForm(seat.timeline, names, declaration.facts, state, declaration),
  ];
}

/** Apart from the editor, which is drawn again with their odds while a name is being typed. */
export function modifiers(plan) {
  const { seat, declaration } = plan;
  if (!seat.isReferee || !declaration || !takesModifiers(seat.state, declaration)) return null;
  const keep = (added) => plan.amend({ modifiers: added }, { typed: true });
  const caught = () =>
    (plan.preview?.checks ?? []).flatMap(({ victims = [] }) => victims.map((v) => v.target));
  return modifiersForm(seat.state, declaration, keep, caught);
}

function waivers(plan) {
  const { waive } = plan.declaration;
  const restore = h("button.small.quiet", { onclick: () => plan.amend({ waive: undefined }) }, t.unwaive);
  return (
    waive &&
    h(
      ".row",
      waive.map((rule) => badge("official", icon("gavel"), t.waived(rule))),
      restore,
    )
  );
}
