// The pieces that pages share. A tone is "good", "warn", "bad" or "official".

import { h } from "./dom.js";
import { icon } from "./icons.js";
import t from "./strings.js";
import terms from "./terms.js";
import { untilClosed } from "./waiting.js";

const TOAST_MS = 5000;
const TONE_ICONS = { good: "check", warn: "alert", bad: "alert", official: "gavel" };

export function iconButton(name, label, onclick) {
  return h("button.quiet", { type: "button", title: label, "aria-label": label, onclick }, icon(name));
}

export function field(label, control, hint) {
  return h("label.field", h("span", label), control, hint && h("small", hint));
}

/** `choices` are pairs of a value and its label. */
export function select(attributes, choices) {
  const options = choices.map(([value, label]) => h("option", { value }, label));
  return h("select", attributes, options);
}

/** A heading is its text, or `{ number: text }` for a column of figures. A row is its cells. */
export function table(headings, rows) {
  const kind = (column) => ({ class: headings[column]?.number !== undefined && "number" });
  const head = headings.map((heading, i) => h("th", { scope: "col", ...kind(i) }, heading.number ?? heading));
  const body = rows.map((cells) => h("tr", [cells.map((cell, i) => h("td", kind(i), cell))]));
  return h(".scrolls", h("table", h("thead", h("tr", head)), h("tbody", body)));
}

export function badge(tone, ...content) {
  return h("span.badge", { class: tone }, content);
}

export function sideMark(side) {
  return h("span.side-mark", { class: side, role: "img", "aria-label": terms.side[side] });
}

export function resultInWords({ winner }) {
  return winner ? t.wins(terms.side[winner]) : t.draw;
}

export function notice(tone, ...content) {
  const role = tone === "bad" ? "alert" : "status";
  return h(".notice", { class: tone, role }, icon(TONE_ICONS[tone] ?? "info"), h("div", content));
}

/** What went wrong, with a link to the rule if the rules refused it. */
export function problemNotice({ message, rule }) {
  return notice("bad", message, rule && [" ", ruleLink(rule)]);
}

/** The rulebook and the API's descriptions put ids between backticks. */
export function withCode(text) {
  return text.split("`").map((piece, index) => (index % 2 ? h("code", piece) : piece));
}

export function ruleLink(rule) {
  return h("a", { href: `/rules#${rule}`, target: "_blank" }, h("code", rule));
}

export function toast(tone, ...content) {
  const shown = standingToast(tone, content);
  setTimeout(() => shown.remove(), TOAST_MS);
}

/** A toast that stays until it is removed. */
export function standingToast(tone, ...content) {
  const shelf =
    document.querySelector(".toasts") ??
    document.body.appendChild(h(".toasts.no-print", { popover: "manual" }));
  // Showing it afresh puts it above any dialog that has opened since.
  shelf.hidePopover();
  shelf.showPopover();
  return shelf.appendChild(notice(tone, content));
}

/** Opens a modal dialog, which leaves the page when it closes. */
export function openDialog(title, ...content) {
  const close = iconButton("close", t.close, () => dialog.close());
  const body = h(".stack", h("header.row.spread", h("h2", title), close), content);
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, body);
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/** Resolves to whether the reader chose `action`. */
export async function confirmed(title, text, action) {
  const agree = h("button.primary", { value: "yes", autofocus: true }, action);
  const form = h("form.row", { method: "dialog" }, agree, h("button", t.cancel));
  return (await untilClosed(openDialog(title, h("div", text), form))) === "yes";
}

/** Plain HTTP has no clipboard, so there the text is shown ready to copy. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("good", t.copied);
  } catch {
    const input = h("input", { value: text, readonly: true, "aria-label": t.copyByHand });
    openDialog(t.copyByHand, input);
    input.select();
  }
}
