// The declaration that is being put together: a piece, one of its deeds, the details, and their preview.

import { unnamed } from "../../declare/modifiers.js";
import { Watched } from "../../lib/watched.js";
import { pieceOf, piecesOf } from "../../match/reading.js";
import { deedsOf, isPressing, pieceOfOption } from "./deeds.js";

const KEEPS_THE_PIECE = ["purge", "standing_order", "aim_catapult"];

export class Plan extends Watched {
  deeds = [];
  /** The option that `declaration` began as. */
  option = null;
  declaration = null;
  preview = null;
  /** Why there is no preview, if the server couldn't be asked. That is no word on the rules. */
  failure = null;
  /** The point last asked for, and the part of a move's path that is settled. */
  wanted = null;
  pinned = [];
  /** Counts the changes that the editor didn't make itself, and so must be drawn again for. */
  revision = 0;
  /** The modifiers that the chosen deed's odds count, as JSON. */
  counted = undefined;
  #id = null;
  #deedKey = null;
  #loading = null;
  #asking = null;
  #toCount = undefined;
  #foreseeing = null;
  #seen = {};
  #advances = false;
  #hasFailedToLoad = false;

  constructor(seat) {
    super();
    this.seat = seat;
    seat.watch(() => this.#keepUp());
  }

  get piece() {
    return this.#id && pieceOf(this.seat.state, this.#id);
  }

  get deed() {
    return this.deeds.find(({ key }) => key === this.#deedKey);
  }

  /** The pieces that can still move, or still strike at something, with carriers last. */
  get pressing() {
    const ids = new Set(this.seat.survey.options.filter(isPressing).map(pieceOfOption));
    return piecesOf(this.seat.state).filter(({ id }) => ids.has(id));
  }

  /** What must still be chosen before there is anything to preview, in words. */
  get lacking() {
    const { declaration, deed, option } = this;
    const isRuledOut = deed && !deed.options.length && ["move", "sail"].includes(deed.blank.type);
    return declaration && !isRuledOut && deed.lacks?.(declaration, option);
  }

  get isLoading() {
    return Boolean(this.#loading);
  }

  get canConfirm() {
    const { isBusy, isRolling } = this.seat;
    return Boolean(this.preview?.legal) && !isBusy && !isRolling && !this.option.needs_referee;
  }

  pick(id) {
    this.#id = id;
    this.#advances = false;
    this.deeds = [];
    this.wanted = null;
    this.#deedKey = this.option = this.declaration = this.preview = this.failure = null;
    this.seat.moveOn();
    this.revision++;
    this.#load();
  }

  pickNext() {
    const { pressing } = this;
    this.pick(pressing[(pressing.findIndex(({ id }) => id === this.#id) + 1) % pressing.length]?.id ?? null);
  }

  choose(deed) {
    this.#deedKey = deed?.key ?? null;
    this.take(deed?.opening ?? null);
  }

  take(option, changes = {}) {
    this.option = option;
    this.pinned = [];
    this.declaration = option && { ...option.declaration };
    this.amend(changes);
  }

  /** A change of undefined leaves a field out. `typed` is for a control that already shows the change. */
  amend(changes, { typed = false } = {}) {
    this.declaration &&= { ...this.declaration, ...changes };
    if (!typed) this.revision++;
    this.seat.moveOn();
    if (this.seat.trouble?.declaration) this.seat.report(null);
    this.check();
    if (JSON.stringify(this.#modifiers) !== this.#toCount) this.#load();
  }

  get #modifiers() {
    return unnamed(this.declaration?.modifiers);
  }

  /** Asks for the declaration's preview. */
  check() {
    this.#foreseeing = this.#foresee();
  }

  async confirm() {
    const { declaration } = this;
    await this.#foreseeing;
    if (this.declaration === declaration && this.canConfirm) await this.seat.declare(declaration);
  }

  #keepUp() {
    const { seat } = this;
    if (!seat.isBusy && !seat.isRolling) this.#catchUp();
    if (this.#advances && seat.isSurveyed && seat.isMyPhase && !seat.isBusy) this.#advance();
    this.tell();
  }

  /** A new moment, a ruling or the reader's declaration ends the plan. Other news only retries it. */
  #catchUp() {
    const { state, moment, recorded, timeline, feed } = this.seat;
    const seen = this.#seen;
    this.#seen = {
      head: timeline.head,
      isConnected: feed.status === "connected",
      recorded,
      moment: `${state.phase?.number} ${moment} ${state.ledger.rulings.length}`,
    };
    const isNewMoment = this.#seen.moment !== seen.moment;
    const justDeclared = recorded !== seen.recorded && recorded;
    if (justDeclared && !isNewMoment && KEEPS_THE_PIECE.includes(recorded.type)) {
      this.pick(this.#id);
    } else if (justDeclared || isNewMoment) {
      this.pick(null);
      this.#advances = { after: justDeclared?.unit };
    } else if (timeline.head !== seen.head) {
      this.#load();
      this.check();
    } else if (this.#seen.isConnected && !seen.isConnected) {
      if (this.#hasFailedToLoad) this.#load();
      if (this.failure) this.check();
    }
  }

  /** Goes on from the unit that has just declared, so that one which was passed over comes last. */
  #advance() {
    const order = Object.keys(this.seat.state.units);
    const start = order.indexOf(this.#advances.after);
    const { pressing } = this;
    const onward = pressing.find(({ id, profile }) => !profile || order.indexOf(id) >= start);
    this.pick((onward ?? pressing[0])?.id ?? null);
  }

  async #load() {
    const { seat, piece } = this;
    const loading = piece && seat.commands(piece) && Symbol();
    this.#loading = loading;
    this.#hasFailedToLoad = false;
    this.#toCount = JSON.stringify(this.#modifiers);
    this.tell();
    // One at a time, so that a run of news from teammates asks only about where it ends.
    await Promise.allSettled([this.#asking]);
    if (!loading || this.#loading !== loading) return;
    try {
      this.#asking = this.#deedsOf(piece);
      const deeds = await this.#asking;
      if (this.#loading !== loading) return;
      this.#loading = null;
      this.deeds = deeds;
      this.counted = this.#toCount;
      if (seat.trouble?.retry && seat.isSurveyed) seat.report(null);
      if (this.deed) this.tell();
      else this.choose(likeliest(seat, this.deeds));
    } catch (problem) {
      if (this.#loading !== loading) return;
      this.#loading = null;
      this.#hasFailedToLoad = true;
      seat.report(problem, { retry: () => this.#load() });
    }
  }

  /** Modifiers are for the chosen deed alone. */
  async #deedsOf(piece) {
    const { seat } = this;
    const [modifiers, chosen] = [this.#modifiers, this.#deedKey];
    const ask = async (more) => deedsOf(seat, piece, await seat.options({ unit: piece.id, ...more }));
    const deeds = await ask();
    const modified = modifiers && (await ask({ modifiers })).find(({ key }) => key === chosen);
    return deeds.map((deed) => (deed.key === modified?.key ? modified : deed));
  }

  async #foresee() {
    const { declaration, seat } = this;
    this.preview = this.failure = null;
    this.tell();
    // One at a time, so that a held arrow key asks only about where it stops.
    await this.#foreseeing;
    if (!declaration || this.declaration !== declaration || this.lacking) return;
    try {
      const preview = await seat.feed.api.post(`${seat.feed.path}/previews`, declaration);
      if (this.declaration === declaration) this.preview = preview;
    } catch (problem) {
      if (this.declaration !== declaration) return;
      if (problem.isRefusal) this.preview = { legal: false, refusal: problem };
      else this.failure = problem;
    }
    this.tell();
  }
}

/**
 * The tape puts everything in reach, so there the reader chooses. A unit that can't move is shown its move all
 * the same, so that the preview says why not.
 */
function likeliest({ timeline }, deeds) {
  const pressing = timeline.setup.board !== "tape" && deeds.find(({ options }) => options.some(isPressing));
  return pressing || deeds.find(({ blank }) => ["move", "sail"].includes(blank.type) && !blank.level);
}
