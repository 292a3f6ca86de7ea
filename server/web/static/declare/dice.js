// Real dice: asks for each roll in turn, and tells what the faces so far have done.

import { Problem } from "../lib/api.js";
import { openDialog } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { untilClosed } from "../lib/waiting.js";
import { dice, die } from "../match/dice.js";
import { refusalNotice } from "./refusal.js";
import t from "./strings.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** Resolves to all the faces that a declaration needs, or to null if the reader gives up. */
export async function askForDice(feed, declaration) {
  async function foresee(faces) {
    const body = { ...declaration, dice: faces };
    const preview = await feed.api.post(`${feed.path}/previews`, body);
    if (!preview.legal) throw new Problem(preview.refusal.status, preview.refusal);
    return preview;
  }
  const first = await foresee([]);
  return first.next_roll ? new Tray(first, foresee).faces() : [];
}

class Tray {
  #faces = [];
  #story = h("ol.story.plain");
  #prompt = h(".prompt", { role: "status" });
  #pad = h(".pad", { role: "group", "data-repeats": true, "aria-label": t.faces });
  #back = h(
    "button",
    { "data-repeats": true, onclick: () => this.#inTurn(() => this.#takeBack()) },
    icon("undo"),
    t.takeBack,
  );
  #record = h("button.primary", { onclick: () => this.#dialog.close("recorded") }, t.record);
  #queue = Promise.resolve();
  #dialog;
  #foresee;
  /** The preview after each whole roll, with how many faces it had. */
  #stages;

  constructor(first, foresee) {
    this.#stages = [{ used: 0, ...first }];
    this.#foresee = foresee;
    const key = (face) => h("button", { onclick: () => this.#inTurn(() => this.#enter(face)) }, die(face));
    fill(this.#pad, FACES.map(key));
    const buttons = h(".row.spread", this.#back, this.#record);
    this.#dialog = openDialog(t.rollTheDice, h(".tray.stack", this.#story, this.#prompt, this.#pad, buttons));
    this.#dialog.addEventListener("keydown", (event) => this.#press(event));
    this.#show();
  }

  async faces() {
    return (await untilClosed(this.#dialog)) ? this.#faces : null;
  }

  /** Faces may be typed faster than the server answers. */
  #inTurn(step) {
    this.#queue = this.#queue.then(step);
  }

  #press(event) {
    if (FACES.includes(Number(event.key))) this.#inTurn(() => this.#enter(Number(event.key)));
    else if (event.key === "Backspace") this.#inTurn(() => this.#takeBack());
    else return;
    event.preventDefault();
  }

  async #enter(face) {
    const { used, next_roll } = this.#stages.at(-1);
    if (!next_roll) return;
    this.#faces.push(face);
    this.#show();
    if (this.#faces.length < used + next_roll.count) return;
    try {
      this.#stages.push({ used: this.#faces.length, ...(await this.#foresee(this.#faces)) });
      this.#show();
    } catch (problem) {
      this.#takeBack();
      this.#prompt.append(refusalNotice(problem));
    }
  }

  #takeBack() {
    this.#faces.pop();
    if (this.#faces.length < this.#stages.at(-1).used) this.#stages.pop();
    this.#show();
  }

  #show() {
    const { used, next_roll, prompt, events = [] } = this.#stages.at(-1);
    const line = ({ type, data, text }) => h("li", type === "dice_rolled" && dice(data.faces), text);
    const slot = (_, index) =>
      h("span.slot", used + index < this.#faces.length && die(this.#faces[used + index]));
    const slots = h(".row", Array.from({ length: next_roll?.count ?? 0 }, slot));
    fill(this.#story, events.filter(({ prominent }) => prominent).map(line));
    fill(this.#prompt, h("b", prompt ?? t.allRolled), slots);
    this.#story.scrollTop = this.#story.scrollHeight;
    for (const key of this.#pad.children) key.disabled = !next_roll;
    this.#back.disabled = !this.#faces.length;
    this.#record.disabled = Boolean(next_roll);
    if (!next_roll) this.#record.focus();
    else if (!this.#dialog.querySelector(":focus:enabled")) this.#pad.firstChild.focus();
  }
}
