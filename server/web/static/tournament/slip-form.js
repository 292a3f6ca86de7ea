// @ts-check
// A slip in words, and as a form that suits a phone.

import { field, notice, sideMark } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import {
  contradictsItself,
  fieldsOf,
  figuresOf,
  firstFault,
  isValid,
  mostOf,
  NO_RESULT,
  OUTCOMES,
  outcomeOf,
  slipOf,
} from "./slip.js";
import t from "./slip-strings.js";
import words from "./strings.js";
import { teamName } from "./view.js";

/** @import { Slip } from "server" */
/** @import { Typed } from "./slip.js" */
/** @import { View } from "./view.js" */

/** @typedef {{ red: string, blue: string }} Meeting */

const LONGEST_REASON = 120;

/**
 * @param {View} view
 * @param {Meeting} meeting
 * @param {Slip | null} slip
 */
export function slipInWords(view, meeting, slip) {
  if (!slip) return t.noResult;
  const { kills, carrier_hp, forfeit } = slip;
  return [
    outcomeInWords(view, meeting, outcomeOf(slip)),
    !forfeit && kills && `${words.kills} ${kills.red}–${kills.blue}`,
    !forfeit && carrier_hp && `${words.carrierHp} ${carrier_hp.red}–${carrier_hp.blue}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {View} view
 * @param {Meeting} meeting
 * @param {string} outcome
 */
export function outcomeInWords(view, meeting, outcome) {
  const winner = OUTCOMES[outcome]?.winner;
  return t.outcomes[outcome]?.(winner && teamName(view, meeting[winner])) ?? t.noResult;
}

/**
 * The fields of a form. Each change is made to `draft`, and then `onChange` is called.
 * @param {View} view
 * @param {Meeting} meeting
 * @param {{ typed: Typed, reason: string }} draft
 * @param {{ onChange: () => void, mayBeNone: boolean }} options `mayBeNone` offers "no result".
 */
export function slipFields(view, meeting, draft, { onChange, mayBeNone }) {
  const whole = view.carrier_hp;
  const warning = h(".trouble");

  /** @param {Partial<Typed>} change */
  function note(change) {
    draft.typed = { ...draft.typed, ...change };
    check();
    onChange();
  }

  const choices = [...Object.keys(OUTCOMES), ...(mayBeNone ? [NO_RESULT] : [])].map((outcome) => {
    const [checked, winner] = [draft.typed.outcome === outcome, OUTCOMES[outcome]?.winner];
    const radio = h("input", {
      type: "radio",
      name: "outcome",
      required: true,
      checked,
      onchange: () => note({ outcome }),
    });
    return h(
      "label.check",
      radio,
      h("span", winner && sideMark(winner), outcomeInWords(view, meeting, outcome)),
    );
  });
  const figures = figuresOf(whole).map((name) => {
    const oninput = () => note({ [name]: input.value.normalize("NFKC").trim() });
    const input = h("input", {
      inputmode: "numeric",
      autocomplete: "off",
      required: true,
      value: draft.typed[name],
      oninput,
    });
    const side = name.startsWith("red") ? "red" : "blue";
    return { name, input, element: field(t.figures[name], input, teamName(view, meeting[side])) };
  });
  const numbers = h(
    "fieldset.slip-figures",
    figures.map(({ element }) => element),
    h("p.small.muted", t.aboutKills, " ", whole && t.aboutHp),
  );

  function check() {
    const { typed } = draft;
    numbers.hidden = numbers.disabled = fieldsOf(typed, whole).length === 1;
    for (const { name, input } of figures)
      input.setCustomValidity(isValid(name, typed[name], whole) ? "" : t.upTo(mostOf(name, whole)));
    fill(
      warning,
      !firstFault(typed, whole) && contradictsItself(slipOf(typed, whole)) && notice("warn", t.contradicts),
    );
  }

  function oninput() {
    draft.reason = reason.value.replace(/\p{Cc}/gu, " ");
    onChange();
  }
  const reason = h("input", { maxlength: LONGEST_REASON, value: draft.reason, oninput });
  check();
  return [
    h("fieldset.slip-outcomes", h("legend.unseen", t.result), choices),
    numbers,
    warning,
    field(t.reason, reason),
  ];
}
