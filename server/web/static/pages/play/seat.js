// The reader's place at the match: whom they speak for, what it awaits from them, and their declarations.

import { captainOf } from "../../declare/captain.js";
import { askForDice } from "../../declare/dice.js";
import { bestChance } from "../../declare/odds.js";
import { followUnanswered, storedAfterAll, write } from "../../declare/writing.js";
import { Problem } from "../../lib/api.js";
import { toast } from "../../lib/components.js";
import { Watched } from "../../lib/watched.js";
import { own, SIDES, unreadySides } from "../../match/reading.js";
import { asksSomething, momentOf, speaksFor } from "./moment.js";
import t from "./strings.js";

const STALL_MS = 700;

export class Seat extends Watched {
  /** All that may be declared, in brief, after event `seq`. */
  survey = { seq: 0, options: [] };
  /** What last went wrong: `{ problem, seq }`, with the `declaration` that met it, or how to `retry` a question. */
  trouble = null;
  /** A declaration that may or may not be stored: `{ problem, body }`, and `resend` while it is on screen. */
  doubt = null;
  /** The last declaration that this page has had recorded. */
  recorded = null;
  isBusy = false;
  /** The last declaration whose joint roll was slow enough for the reader to wonder. */
  #stalled = null;
  #isSurveying = false;

  constructor(feed) {
    super();
    Object.assign(this, { feed, timeline: feed.timeline, id: feed.overview.member });
    this.isReferee = feed.overview.role === "referee";
    feed.watch(() => this.#resurvey());
    feed.timeline.watch(() => this.#resurvey());
    feed.timeline.watch(() => this.#watchForStall());
    storedAfterAll.watch((found) => found && this.#endDoubt(found.body));
    followUnanswered(feed);
  }

  get state() {
    return this.timeline.latest;
  }

  get player() {
    return own(this.state.players, this.id);
  }

  get sides() {
    return SIDES.filter((side) => this.isReferee || side === this.player?.side);
  }

  get unreadySides() {
    return unreadySides(this.state);
  }

  get isJoint() {
    return this.timeline.setup.dice === "joint";
  }

  /** A joint roll is mostly over in a moment, so the controls stand still for it, and the `moment` stays. */
  get isRolling() {
    return Boolean(this.state.ledger.waiting);
  }

  get isStalled() {
    return this.isRolling && this.#stalled === this.state.ledger.waiting;
  }

  get moment() {
    const moment = momentOf(this.state, this);
    const isIdle = this.feed.overview.match.set_aside && ["ready", "unready"].includes(moment);
    return isIdle ? "aside" : moment;
  }

  get isAwaited() {
    return asksSomething(this.moment) && !this.isStalled;
  }

  get isMyPhase() {
    return this.moment === this.state.phase?.kind;
  }

  get isSurveyed() {
    return this.survey.seq === this.timeline.head;
  }

  speaksFor(player) {
    return speaksFor(this.state, this, player);
  }

  commands(piece) {
    return piece.profile ? !piece.out && this.speaksFor(piece.player) : this.sides.includes(piece.side);
  }

  /** The API's options, each with the best chance that it will `hit` an enemy. `modifiers` change only their odds. */
  async options({ modifiers, ...params }) {
    const asked = { ...params, modifiers: modifiers && JSON.stringify(modifiers) };
    const { options } = await this.feed.api.get(`${this.feed.path}/options`, asked);
    for (const { declaration } of modifiers ? options : []) declaration.modifiers = undefined;
    return options.map((option) => ({ ...option, hit: bestChance(this.state, option.checks) }));
  }

  offered(...types) {
    return this.survey.options.filter(({ declaration }) => types.includes(declaration.type));
  }

  /** Asks for any real dice first. */
  async declare(declaration, { after } = {}) {
    const { head } = this.timeline;
    const needsDice = this.timeline.setup.dice === "table";
    return this.#attempt(declaration, async () => {
      const dice = needsDice ? await askForDice(this.feed, declaration) : [];
      // An order that is in doubt may be stored unseen, and this one was chosen without knowing it.
      const options = { after: after ?? (this.doubt ? head : undefined), seen: head };
      return dice && { body: dice.length ? { ...declaration, dice } : declaration, options };
    });
  }

  /** On joint dice, a captain's `ready` seals their first share. */
  async declareSealed(ready) {
    return this.#attempt(ready, async () => ({
      body: { ...ready, next: await captainOf(this.feed).seal(ready.commitment) },
    }));
  }

  report(problem, more = {}) {
    if (problem && !(problem instanceof Problem)) throw problem;
    this.trouble = problem && { problem, seq: this.timeline.head, ...more };
    this.tell();
  }

  /** The screen no longer shows the order that is in doubt, so nothing on it may send that order. */
  moveOn() {
    if (this.doubt?.resend) this.doubt = { ...this.doubt, resend: null };
  }

  #endDoubt(body) {
    if (JSON.stringify(body) !== JSON.stringify(this.doubt?.body)) return;
    if (this.doubt.resend) this.recorded = this.doubt.body;
    this.doubt = null;
    toast("good", t.storedAfterAll);
    this.tell();
  }

  async #attempt(declaration, prepare) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.report(null);
    let sending = null;
    try {
      sending = await prepare();
      if (!sending) return;
      await write(this.feed, "declarations", sending.body, sending.options);
      this.recorded = sending.body;
      this.doubt = null;
    } catch (problem) {
      if (sending && problem.isUncertain) {
        const resend = () => this.#attempt(declaration, () => sending);
        this.doubt = { problem, body: sending.body, resend };
      } else {
        if (problem.isRefusal) this.moveOn();
        this.report(problem, { declaration });
      }
    } finally {
      this.isBusy = false;
      this.tell();
    }
  }

  #watchForStall() {
    const { waiting } = this.state.ledger;
    if (!waiting) return;
    setTimeout(() => {
      if (this.state.ledger.waiting !== waiting) return;
      this.#stalled = waiting;
      this.tell();
    }, STALL_MS);
  }

  async #resurvey() {
    this.tell();
    if (this.#isSurveying) return;
    this.#isSurveying = true;
    try {
      while (!this.isSurveyed && !this.isRolling) {
        const at = this.timeline.head;
        const isWanted = this.isAwaited || ["done", "aside"].includes(this.moment);
        this.survey = { seq: at, options: isWanted ? await this.options({ brief: true, at }) : [] };
      }
      if (!(this.trouble?.declaration && this.#isOfThisPhase(this.trouble))) this.trouble = null;
      this.tell();
    } catch (problem) {
      this.report(problem, { retry: () => this.#resurvey() });
    } finally {
      this.#isSurveying = false;
    }
  }

  /** A refusal is old news once the phase has changed. */
  #isOfThisPhase({ seq }) {
    return this.timeline.stateAt(seq).phase?.number === this.state.phase?.number;
  }
}
