// A unit's weapons and abilities: from the catalogue by name, or listed as manual.

import { actionButton } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { makeIds } from "../forms/ids.js";
import { isBlank } from "../forms/typed.js";
import { badge, field, iconButton } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { nameOf } from "../lib/language.js";
import { newKey } from "../lib/sending.js";
import { findGear, GEAR_KINDS, gearOf, otherName } from "./catalogue.js";
import t from "./strings.js";

const MOST = { weapons: 12, abilities: 16 };
// What is in each unit's box, for when its form is drawn again.
const halfTyped = new WeakMap();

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
    if (event.key !== "Enter") return;
    event.preventDefault();
    addTyped();
  }

  function oninput({ inputType }) {
    remember();
    const isSuggestion = !inputType || inputType === "insertReplacementText";
    if (isSuggestion && findGear(catalogue, input.value)) addTyped();
  }

  function remember() {
    halfTyped.set(unit, input.value);
    // What is typed here and not added would otherwise be lost unnoticed.
    input.setCustomValidity(isBlank(input.value) ? "" : t.notAdded);
  }

  function addTyped() {
    const name = input.value.replace(/\p{Cc}/gu, " ").trim();
    const [kind, entry] = findGear(catalogue, name) ?? [];
    if (entry) return add(kind, entry.id);
    const addManual = async () => add("abilities", await manualAbility(name));
    fill(offer, !isBlank(name) && [t.notListed(name), actionButton(t.addManual, addManual, "small")]);
  }

  async function manualAbility(name) {
    const known = [...GEAR_KINDS.flatMap((kind) => catalogue[kind]), ...(unit.abilities ?? [])];
    const taken = known.map((gear) => gear.id ?? gear);
    const [id] = await makeIds("ability", [name], taken);
    return { id, name, manual: true };
  }

  function add(kind, listed) {
    if (unit[kind]?.length >= MOST[kind]) return fill(offer, t.noRoom(MOST[kind]));
    input.value = "";
    remember();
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

  input.value = halfTyped.get(unit) ?? "";
  remember();
  draw();
  return element;
}

const cost = (gear) => h("span.muted", t.points(gear.cost ?? 0));
