// The entry being made, and what the server makes of it.
//
// A draft has a `unit` while its action is chosen, and then a `declaration`, any `answers` to it, and the
// fields that it still `asks` for. It may go `before` an item of the outbox, or be one that `replaces` it,
// or one that `amends` an entry in the record: for a missile, perhaps one that a decline has `answered`.

import { Problem } from "../../lib/api.js";
import { toast } from "../../lib/components.js";
import { thisTab } from "../../lib/storage.js";
import { pause } from "../../lib/waiting.js";
import { Watched } from "../../lib/watched.js";
import match from "../../match/strings.js";
import { inFull } from "./describe.js";
import { Inputs } from "./inputs.js";
import { phaseAfter } from "./phase.js";
import { previewExchange, requireWhole } from "./plan.js";
import { pressIn, stepOf } from "./steps/step.js";
import t from "./strings.js";

const PATIENCE_MS = 8000;
const HESITATION_MS = 200;

export class Composer extends Watched {
  /** The digits or the text of an answer that is not complete yet. */
  typed = "";
  /** The server's preview of the draft, and the options of its unit, once they have come. */
  advice = null;
  options = null;
  inputs = new Inputs(() => this.#refresh());
  /** `{ side, within }`: the side that the referee has turned to, and in which phase or field. */
  turnedTo = null;
  /** The item that this tab last handed to the outbox, unless it has been undone. */
  last = null;
  #advising = Promise.resolve(null);
  #asked = {};

  constructor(feed, outbox, signal) {
    super();
    Object.assign(this, { feed, outbox, signal, setup: feed.timeline.setup });
    this.draft = thisTab.get(`draft:${feed.id}`) ?? {};
    for (const source of [feed, feed.timeline, outbox]) source.watch(() => this.#refresh());
  }

  /** The game that the draft would be entered into. */
  get state() {
    const { timeline } = this.feed;
    return (this.draft.amends && timeline.stateAt(this.draft.amends - 1)) || timeline.latest;
  }

  /** The phase that the draft would be entered into, after any entries that wait before it. */
  get phase() {
    const { amends, before, replaces } = this.draft;
    const ahead = amends || before || replaces ? [] : this.outbox.declarationsAfter(this.state.seq);
    return phaseAfter(this.setup, this.state.phase, ahead);
  }

  get step() {
    return stepOf(this);
  }

  /** Whether the server has all that comes before the draft, and can be asked about it. */
  get isUpToDate() {
    const { items, obstacle } = this.outbox;
    const isNext = !items.length || [this.draft.before, this.draft.replaces].includes(items[0].id);
    return this.feed.status === "connected" && !obstacle && isNext;
  }

  get isBusy() {
    return this.inputs.untaken > 0 || !this.outbox.isSettled;
  }

  press(key) {
    this.inputs.tap(() => pressIn(this, key));
  }

  type(key) {
    this.inputs.type(key, () => pressIn(this, key));
  }

  start(draft = {}) {
    this.draft = draft;
    this.typed = "";
    thisTab.set(`draft:${this.feed.id}`, draft);
  }

  /** Begins the draft again, in the same place. */
  restart(draft = {}) {
    const { amends, before, replaces } = this.draft;
    this.start({ amends, before, replaces, ...draft });
  }

  edit(change) {
    const draft = structuredClone(this.draft);
    change(draft);
    this.start(draft);
  }

  /** The preview of the draft as it stands, or nothing if none can be had. */
  advised() {
    this.#refresh();
    return withinPatience(this.#advising);
  }

  /** With no preview to go by, the entry is taken on trust, and is checked when its turn comes. */
  async record() {
    requireWhole(await this.advised());
    const { declaration, answers } = this.draft;
    await this.send({ text: inFull(this.setup, this.state, this.draft), draft: { declaration, answers } });
  }

  async send(item) {
    const [wasUpToDate, place] = [this.isUpToDate, this.draft];
    await this.outbox.add(item, place);
    this.last = item;
    this.start();
    if (!wasUpToDate) return;
    this.turnedTo = null;
    await this.#catchUp();
  }

  async undo() {
    const { isUpToDate } = this;
    this.last = null;
    const unsent = await this.outbox.takeBack({ text: t.undo });
    if (unsent) toast("official", match.undone(unsent.text, 0));
    if (!isUpToDate) return;
    await this.#catchUp();
    // Nothing typed is in a refused undo, so it needn't hold up the outbox.
    const [first] = this.outbox.items;
    if (!first?.undoes || !first.refusal) return;
    await this.outbox.revise(first, null);
    throw new Problem(422, { detail: first.refusal.message, rule: first.refusal.rule });
  }

  /** For what can't wait in the outbox, and mustn't overtake it. */
  requireUpToDate() {
    if (!this.isUpToDate) throw new Problem(422, { detail: t.needsTheServer });
  }

  /** The next number may mean a unit of the other side, so inputs wait for the entry to show. */
  #catchUp() {
    const { outbox, feed } = this;
    const shown = () => feed.status === "connected" && feed.timeline.reached(outbox.seq);
    return withinPatience(outbox.until(() => outbox.isSettled).then(shown));
  }

  #refresh() {
    if (this.signal.aborted) return;
    const { api, path, timeline } = this.feed;
    const { declaration, answers, amends, asks } = this.draft;
    const moment = this.isUpToDate && timeline.head;
    const whole = declaration && !asks?.length && [declaration, answers, amends];
    const unit = !amends && !whole && (this.draft.unit ?? declaration?.unit);
    const advise = () => previewExchange(api, path, this.draft).catch(asAdvice);
    const list = async (isWanted) => {
      // Options only shade the menu, and cost the server most. Whoever types on at once has no use for them.
      await pause(HESITATION_MS);
      return isWanted() ? (await api.get(`${path}/options`, { unit, brief: true })).options : null;
    };
    this.#advising = this.#ask("advice", moment && whole && [moment, whole], advise);
    this.#ask("options", moment && unit && [moment, unit], list);
    this.tell();
  }

  /** Fetches `this[name]` once for each `question`, and forgets it when the question changes. */
  #ask(name, question, fetchAnswer) {
    const wanted = JSON.stringify(question || null);
    if (this.#asked[name]?.wanted === wanted) return this.#asked[name].answer;
    const isWanted = () => this.#asked[name].answer === answer;
    const answer = question ? fetchAnswer(isWanted).catch(() => null) : Promise.resolve(null);
    this[name] = null;
    this.#asked[name] = { wanted, answer };
    answer.then((value) => {
      if (!value || !isWanted()) return;
      this[name] = value;
      this.#refresh();
    });
    return answer;
  }
}

/** A server that is busy, or out of reach, has refused nothing. */
function asAdvice(problem) {
  return problem.isUncertain || problem.status === 429
    ? null
    : { legal: false, refusal: { detail: problem.message } };
}

function withinPatience(promise) {
  return Promise.race([promise, pause(PATIENCE_MS)]);
}
