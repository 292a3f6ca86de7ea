// The entry being made, on screen. Every key is also a button.

import { cutOffBadge } from "../../declare/cut-off.js";
import { badge, notice, problemNotice, ruleLink } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { dice } from "../../match/dice.js";
import { keyCap, showButtons } from "./buttons.js";
import { forecast, reviewOf } from "./forecast.js";
import t from "./strings.js";

const LONGEST_LABEL = 120;
const MOST_KEYS_SHOWN = 40;

export function createPanel(composer) {
  const [head, asking, outcome] = [h("header"), h(".asking", { role: "status" }), h(".outcome")];
  const [pad, choices, controls] = [h(".pad", { "data-repeats": true }), h(".choices"), h(".controls")];
  const text = textInput(composer);
  const parts = [head, asking, text, pad, h(".scrolling", choices, outcome), controls];
  const element = h("section.entry.panel", { "aria-label": t.entry }, parts);
  const press = (key) => composer.press(key);

  composer.watch(() => {
    const { step, draft } = composer;
    element.dataset.step = step.name;
    element.ariaBusy = composer.isBusy;
    fill(head, marks(draft), h("h2", step.title), cutOffBadge(composer.feed), step.faces && dice(step.faces));
    fill(asking, question(composer, step));
    showText(text, step, composer.typed);
    showButtons(pad, step.pad, press);
    showButtons(choices, step.choices, press);
    showButtons(controls, step.controls, press);
    fill(outcome, draft.review ? reviewOf(composer) : step.name === "details" && forecast(composer));
    if (step.name === "details") outcome.scrollTop = outcome.scrollHeight;
  });
  return element;
}

function marks({ amends, before, replaces, declaration }) {
  const place = (amends && t.amending(amends)) || (before && t.goesBefore) || (replaces && t.inItsPlace);
  const waivers = (declaration?.waive ?? []).map((rule) =>
    badge("official", icon("gavel"), t.waived, ruleLink(rule)),
  );
  return h(".row", place && badge("official", icon("undo"), place), waivers);
}

function question({ inputs: { problem, ignored }, advice, typed, isUnchecked }, step) {
  if (problem) return [problemNotice(problem), stopped(ignored)];
  if (step.name !== "details") {
    const shown = step.name !== "text" && (typed || step.name === "number") && h("output", typed);
    return [h("p", step.question && h("b", step.question), shown), h("p.muted.small", step.hint)];
  }
  if (advice?.refusal) return problemNotice({ message: advice.refusal.detail, rule: advice.refusal.rule });
  if (isUnchecked) return h("p.muted", t.unchecked);
  return [h("p", h("b", advice && (advice.prompt ?? t.ready))), step.remark && notice("warn", step.remark)];
}

function stopped(ignored) {
  const keys = ignored.slice(0, MOST_KEYS_SHOWN).map((key) => [" ", h("kbd", keyCap(key))]);
  return h(".stopped", notice("warn", t.stopped, keys.length > 0 && h("p", t.ignored, keys)));
}

function textInput(composer) {
  const input = h("input", { hidden: true, enterkeyhint: "done" });
  input.addEventListener("input", () => {
    composer.typed = input.value;
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    composer.press(event.key);
  });
  return input;
}

function showText(input, { name, text, longest = LONGEST_LABEL, question }, typed) {
  const isWanted = name === "text";
  if (isWanted && typed && input.value !== typed) input.value = typed;
  if (isWanted !== input.hidden) return;
  input.hidden = !isWanted;
  if (!isWanted) return input.blur();
  Object.assign(input, { value: typed || text, maxLength: longest, ariaLabel: question });
  input.focus();
  if (!typed) input.select();
}
