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
import { own } from "../../match/reading.js";
import match from "../../match/strings.js";
import { inFull } from "./describe.js";
import { Inputs } from "./inputs.js";
import { phaseAfter } from "./phase.js";
import { previewExchange, requireWhole } from "./plan.js";
import { pressIn, stepOf } from "./steps/step.js";
import { reviewUndo, undoEntry } from "./steps/undoing.js";
import t from "./strings.js";

const HESITATION_MS = 200;
const ROLL_MS = 3000;
const NOT_FOUND = 404;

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
  #isLeaving = false;

  constructor(feed, outbox, signal) {
    super();
    Object.assign(this, { feed, outbox, signal, setup: feed.timeline.setup });
    this.draft = thisTab.get(`draft:${feed.id}`) ?? {};
    for (const source of [feed, feed.timeline, outbox]) source.watch(() => this.#refresh());
    for (const type of ["pagehide", "pageshow", "visibilitychange"])
      addEventListener(type, () => this.#leave(type === "pagehide" || document.hidden), { signal });
  }

  /** The game that the draft would be entered into. Its phase is the one after any entries that wait before it. */
  get state() {
    const { timeline } = this.feed;
    const { amends, before, replaces } = this.draft;
    const known = (amends && timeline.stateAt(amends - 1)) || timeline.latest;
    const ahead = amends || before || replaces ? [] : this.outbox.declarationsAfter(known.seq);
    return { ...known, phase: phaseAfter(this.setup, known.phase, ahead, known.units) };
  }

  get phase() {
    return this.state.phase;
  }

  get step() {
    return stepOf(this);
  }

  /** Whether the server has all that comes before the draft, and can be asked about it. */
  get isUpToDate() {
    return this.feed.status === "connected" && !this.outbox.obstacle && this.#isNext;
  }

  /** Whether the draft will go without the server's word on it. */
  get isUnchecked() {
    return !this.advice && (!this.isUpToDate || Boolean(this.#asked.advice.hasFailed));
  }

  /** Whether a waiting undo may reach back into the last phase, which changes the side that a number means. */
  get isSideInDoubt() {
    const { phase, state, outbox } = this;
    const gone = new Set(phase?.gone.filter((id) => own(state.units, id)?.side === phase.side));
    return outbox.items.filter(({ undoes }) => undoes).length > gone.size;
  }

  get #isNext() {
    const [first] = this.outbox.items;
    return !first || [this.draft.before, this.draft.replaces].includes(first.id);
  }

  get isBusy() {
    return this.inputs.untaken > 0 || !this.outbox.isSettled;
  }

  press(key) {
    this.inputs.tap(() => pressIn(this, key));
  }

  type(key, character) {
    this.inputs.type(key, () => pressIn(this, key, character));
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
    if (this.#asked.advice.hasFailed) this.#asked.advice = {};
    this.#refresh();
    return this.patiently(this.#advising);
  }

  async record() {
    this.#refresh();
    requireWhole(this.advice);
    const { declaration, answers } = this.draft;
    // Behind an undo or a ruling, or out of its turn, the phase on the screen is only a guess.
    const isSure = this.outbox.items.every(({ undoes, ruling, refusal }) => !(undoes || ruling || refusal));
    const phase = isSure ? this.phase?.number : null;
    await this.send({
      text: inFull(this.setup, this.state, this.draft),
      draft: { declaration, answers },
      phase,
    });
  }

  /** The entry is stored at once. If it is refused while inputs still wait for it, it comes back as the draft. */
  async send(entry) {
    const { isUpToDate, draft, last, turnedTo, outbox } = this;
    const { id } = outbox.add(entry, draft);
    this.last = entry;
    this.start();
    if (!this.isSideInDoubt) this.turnedTo = null;
    if (!isUpToDate) return;
    await this.#catchUp();
    const [first, ...later] = outbox.items;
    if (first?.id !== id || !first.refusal || entry.ruling || later.length) return;
    outbox.revise(first, null);
    Object.assign(this, { last, turnedTo });
    this.start({ ...draft, before: undefined, replaces: undefined });
    throw new Problem(422, first.refusal);
  }

  async undo() {
    const { isUpToDate } = this;
    this.last = null;
    const unsent = this.outbox.takeBack(undoEntry(this));
    if (unsent) toast("official", match.undone(unsent.text, 0));
    if (isUpToDate) await this.#catchUp();
    // Nothing typed is in a refused undo, so it needn't hold up the outbox. It is shown instead.
    const [first] = this.outbox.items;
    if (isUpToDate && first?.undoes && first.refusal) {
      this.outbox.revise(first, null);
      return reviewUndo(this);
    }
    if (!unsent && this.isSideInDoubt) throw new Problem(422, { detail: t.checkTheSide });
  }

  /** For what can't wait in the outbox, and mustn't overtake it. */
  requireUpToDate() {
    if (!this.isUpToDate) throw new Problem(422, { detail: t.needsTheServer });
  }

  /** What `promise` gives, or nothing once the server is seen to hang or the page is being left. */
  async patiently(promise) {
    let isSettled = false;
    const settle = () => {
      isSettled = true;
      this.tell();
    };
    promise.then(settle, settle);
    await this.until(() => isSettled || this.#isLeaving || this.feed.status !== "connected");
    return Promise.race([promise, null]);
  }

  /** The next number may mean a unit of the other side, so inputs wait for the entry to show. */
  #catchUp() {
    const { outbox, feed } = this;
    const { timeline } = feed;
    const rolled = () =>
      Promise.race([timeline.until(() => !timeline.latest.ledger.waiting), pause(ROLL_MS)]);
    return this.patiently(
      outbox
        .until(() => outbox.isSettled)
        .then(() => feed.catchUp(outbox.seq))
        .then(rolled),
    );
  }

  /** Keys that were typed ahead are all taken before the page goes, and so their entries are stored. */
  #leave(isLeaving) {
    this.#isLeaving = isLeaving;
    this.tell();
  }

  #refresh() {
    if (this.signal.aborted) return;
    const { api, path, timeline } = this.feed;
    const { declaration, answers, amends, asks } = this.draft;
    const moment = this.#isNext && timeline.head;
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
    const earlier = this.#asked[name];
    // A slow answer is still worth having. One that failed is asked for again when the server is back.
    if (earlier?.wanted === wanted && (this.isUpToDate || !earlier.hasFailed)) return earlier.answer;
    const asked = { wanted: question && !this.isUpToDate ? null : wanted, answer: Promise.resolve(null) };
    const isWanted = () => this.#asked[name] === asked;
    this[name] = null;
    this.#asked[name] = asked;
    if (!question || !this.isUpToDate) return asked.answer;
    asked.answer = fetchAnswer(isWanted).catch(() => null);
    asked.answer.then((value) => {
      if (!isWanted()) return;
      this[name] = value;
      asked.hasFailed = !value;
      this.#refresh();
    });
    return asked.answer;
  }
}

/** A server that is busy, out of reach or shut to this link has refused nothing. */
function asAdvice(problem) {
  return problem.isRefusal || problem.status === NOT_FOUND
    ? { legal: false, refusal: { detail: problem.message } }
    : null;
}
