// Forms and buttons that call the server: one request at a time, and a failure said where it happened.

import { Problem } from "../lib/api.js";
import { notice, openDialog, problemNotice, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { untilClosed } from "../lib/waiting.js";
import { openAround, showFaults } from "./faults.js";
import { askBeforeLeaving } from "./leaving.js";
import t from "./strings.js";

/** Each of `actions` is `{ label, run, look }`. The first is the one that Enter takes. */
export function actionForm(content, ...actions) {
  const offered = actions.filter(Boolean);
  const buttons = offered.map(({ label, look }, index) =>
    h("button", { class: look ?? (index === 0 && "primary") }, label),
  );
  const trouble = h(".trouble");
  const form = h("form.stack", content, trouble, h(".row.actions", buttons));
  // A browser can't point at a wrong field that is folded away.
  form.addEventListener("invalid", ({ target }) => openAround(target), { capture: true });
  // What was wrong with the form may have been mended.
  form.addEventListener("input", () => trouble.querySelector(".faults") && fill(trouble));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(trouble);
    attempt(form, offered[Math.max(buttons.indexOf(event.submitter), 0)].run, (problem) => {
      // Its dialog may have been closed, or the page drawn again, while it waited.
      if (!form.isConnected) return toast("bad", problem.message);
      fill(trouble, problem.faults ? faultsNotice(form, problem.faults) : troubleNotice(problem));
      trouble.scrollIntoView({ block: "nearest" });
    });
  });
  return form;
}

/** A form in a dialog, which closes when `run` succeeds. Resolves to whether it did. */
export function askInDialog(title, content, label, run, typing = {}) {
  async function finish() {
    await run();
    dialog.close("done");
  }
  const dialog = openDialog(title, actionForm(content, { label, run: finish }));
  askBeforeLeaving(dialog, typing);
  dialog.querySelector("form :is(input, select, textarea, button)").focus();
  return untilClosed(dialog).then(Boolean);
}

/** A `keydown` listener for a form so long that Enter in one field doesn't mean that it is finished. */
export function ignoreEnter(event) {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
}

/** `look` is the button's classes. */
export function actionButton(label, run, look) {
  const onclick = () => attempt(button, run, ({ message }) => toast("bad", message));
  const button = h("button", { type: "button", class: look, onclick }, label);
  return button;
}

/** Gives the chosen file to `read`. What is wrong with it is shown in `trouble`. */
export function fileButton(label, accept, trouble, read) {
  function onchange() {
    const [file] = input.files;
    input.value = "";
    fill(trouble);
    const report = (problem) => fill(trouble, troubleNotice(problem));
    if (file) attempt(button, () => read(file), report);
  }
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  const button = h("button", { type: "button", onclick: () => input.click() }, icon("plus"), label);
  return h("span", button, input);
}

/** For what a form finds wrong by itself. */
export function objection(message) {
  return Object.assign(new Problem(422), { message });
}

/** What the server said about lines of a file. */
export function linesNotice(tone, heading, lines) {
  const items = lines.map(({ line, detail }) => h("li", line && h("b", t.line(line), " "), detail));
  return notice(tone, heading, h("ul", items));
}

async function attempt(element, run, report) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await run();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    report(error);
  } finally {
    element.ariaBusy = null;
  }
}

function troubleNotice(problem) {
  return problem.mistakes ? linesNotice("bad", t.badFile, problem.mistakes) : problemNotice(problem);
}

export function faultsNotice(form, faults) {
  return notice("bad", t.faults(faults.length), showFaults(form, faults));
}
