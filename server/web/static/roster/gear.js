// A unit's weapons and abilities: from the catalogue by name, or listed as manual.

import { fieldsOf } from "../forms/fields.js";
import { idFrom } from "../forms/ids.js";
import { badge, field, iconButton } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { nameOf } from "../lib/language.js";
import { newKey } from "../lib/sending.js";
import { findGear, GEAR_KINDS, gearOf, otherName } from "./catalogue.js";
import t from "./strings.js";

const MOST = { weapons: 12, abilities: 16 };

/** It sends an `input` event whenever the unit changes, as a control does. */
export function gearPicker(unit, path, catalogue) {
  const chips = h("ul.chips.plain");
  const offer = h(".trouble.row.small", { role: "status" });
  const suggestions = h("datalist", { id: `gear-${newKey()}` });
  const input = h("input", { list: suggestions.id, maxlength: 120, autocomplete: "off", onkeydown, oninput });
  input.addEventListener("focus", suggest, { once: true });
  const button = h("button", { type: "button", onclick: addTyped }, t.add);
  const element = h(".gear.whole", chips, h(".adder", field(t.addGear, input), button), offer, suggestions);

  function suggest() {
    const entries = GEAR_KINDS.flatMap((kind) => catalogue[kind]);
    const about = (entry) => [otherName(entry), t.points(entry.cost ?? 0)].filter(Boolean).join(" · ");
    fill(suggestions, [entries.map((entry) => h("option", { value: nameOf(entry) }, about(entry)))]);
  }

  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    addTyped();
  }

  function oninput({ inputType }) {
    // What is typed here and not added would otherwise be lost unnoticed.
    input.setCustomValidity(input.value.trim() && t.notAdded);
    const isSuggestion = !inputType || inputType === "insertReplacementText";
    if (isSuggestion && findGear(catalogue, input.value)) addTyped();
  }

  function addTyped() {
    const name = input.value.replace(/\p{Cc}/gu, " ").trim();
    const [kind, entry] = findGear(catalogue, name) ?? [];
    if (entry) return add(kind, entry.id);
    const addManual = () => add("abilities", manualAbility(name));
    const asManual = h("button.small", { type: "button", onclick: addManual }, t.addManual);
    fill(offer, name && [t.notListed(name), asManual]);
  }

  function manualAbility(name) {
    const known = [...GEAR_KINDS.flatMap((kind) => catalogue[kind]), ...(unit.abilities ?? [])];
    const taken = known.map((gear) => gear.id ?? gear);
    return { id: idFrom(name, "ability", taken), name, manual: true };
  }

  function add(kind, listed) {
    if (unit[kind]?.length >= MOST[kind]) return fill(offer, t.noRoom(MOST[kind]));
    input.value = "";
    input.setCustomValidity("");
    change(kind, [...(unit[kind] ?? []), listed]);
  }

  function change(kind, list) {
    unit[kind] = list;
    fill(offer);
    draw();
    input.focus();
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function chip(kind, listed, index) {
    const gear = gearOf(catalogue, kind, listed);
    const remove = () => change(kind, unit[kind].toSpliced(index, 1));
    return h(
      "li.chip",
      { "data-field": `${path}.${kind}[${index}]` },
      nameOf(gear),
      gear.manual && badge("official", t.manual),
      listed.manual ? fieldsOf(listed).number("cost", t.cost, { placeholder: 0 }) : cost(gear),
      iconButton("close", t.remove(nameOf(gear)), remove),
    );
  }

  function draw() {
    const model = catalogue.models.find(({ id }) => id === unit.model);
    const built = GEAR_KINDS.flatMap((kind) =>
      (model?.[kind] ?? []).map((id) => gearOf(catalogue, kind, id)),
    );
    fill(
      chips,
      built.map((gear) => h("li.chip.built-in", { title: t.ofTheModel }, nameOf(gear), cost(gear))),
      GEAR_KINDS.map((kind) => unit[kind]?.map((listed, index) => chip(kind, listed, index))),
    );
  }

  draw();
  return element;
}

const cost = (gear) => h("span.muted", t.points(gear.cost ?? 0));
