// @ts-check
// The next round while it is being arranged: what the server proposes, and what the organiser makes of that.

/** @import { Concern, Meeting, PairRound, RoundPreview } from "server" */
/**
 * @typedef {Pick<RoundPreview, "seq" | "pairings" | "byes" | "absent" | "knockout" | "can_swap">} Proposal
 * @typedef {{ status?: number, objection?: string, message: string }} Refusal
 */

const REFUSED = 422;

export class RoundDraft {
  /** @type {Proposal | null} */
  proposal = null;
  /** @type {Meeting[]} From table 1 on. */
  pairings = [];
  /** @type {Concern[]} */
  warnings = [];
  /** @type {Refusal | null} Why it can't be published as it stands. */
  refusal = null;
  /** @type {Meeting[][]} */
  #earlier = [];
  #isOwn;
  #preview;

  /**
   * @param {(body: PairRound) => Promise<RoundPreview>} preview
   * @param {PairRound} options
   * @param {Meeting[] | null} kept The organiser's own tables, from before.
   */
  constructor(preview, options, kept = null) {
    this.#preview = preview;
    this.options = options;
    this.pairings = kept ?? [];
    this.#isOwn = kept !== null;
  }

  /** Whether it differs from the proposal. */
  get isChanged() {
    return this.#isOwn;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get byes() {
    return this.proposal ? leftOut(teamsOf(this.proposal), this.pairings) : [];
  }

  /** What to publish. */
  get body() {
    return { ...this.options, ...(this.#isOwn && { pairings: this.pairings }) };
  }

  /** All that the organiser goes by in deciding to publish it. */
  get gist() {
    return JSON.stringify([this.proposal?.pairings, this.pairings, this.byes, this.warnings]);
  }

  /**
   * Asks for the proposal afresh, and keeps the organiser's own tables as far as they are still possible.
   * @param {() => Proposal} blank Stands in if the server finds no way to keep teams apart. It has no tables.
   */
  async renew(blank) {
    const answer = await this.#ask(this.options);
    const isStuck = "message" in answer && answer.objection === "only_separations_left";
    if ("message" in answer && !isStuck) {
      [this.refusal, this.warnings] = [answer, []];
      return;
    }
    const proposal = "message" in answer ? blank() : answer;
    const isSameField = this.proposal && isSame(this.proposal.pairings, proposal.pairings);
    if (!isSameField || !isSame(this.proposal?.byes, proposal.byes)) this.#earlier = [];
    this.proposal = proposal;
    this.#put(carriedOver(this.#isOwn ? this.pairings : proposal.pairings, proposal));
    if (this.#isOwn || "message" in answer) await this.check();
    else [this.refusal, this.warnings] = [null, answer.warnings];
  }

  /** Asks what the server makes of it. An answer that a later change has overtaken is dropped. */
  async check() {
    const { pairings } = this;
    const answer = await this.#ask(this.body);
    if (pairings !== this.pairings) return;
    [this.refusal, this.warnings] = "message" in answer ? [answer, []] : [null, answer.warnings];
  }

  /**
   * Each takes the other's seat, or its bye. Two at one table change sides.
   * @param {string} one
   * @param {string} other
   */
  swapTeams(one, other) {
    const swapped = (/** @type {string} */ team) => (team === one ? other : team === other ? one : team);
    this.#change(this.pairings.map(({ red, blue }) => ({ red: swapped(red), blue: swapped(blue) })));
  }

  /**
   * @param {number} one From 0.
   * @param {number} other
   */
  swapTables(one, other) {
    this.#change(this.pairings.with(one, this.pairings[other]).with(other, this.pairings[one]));
  }

  undo() {
    this.#put(this.#earlier.pop() ?? this.pairings);
  }

  reset() {
    if (this.proposal) this.#change(carriedOver(this.proposal.pairings, this.proposal));
  }

  /** @param {Meeting[]} pairings */
  #change(pairings) {
    this.#earlier.push(this.pairings);
    this.#put(pairings);
  }

  /** @param {Meeting[]} pairings */
  #put(pairings) {
    this.pairings = pairings;
    this.#isOwn = !isSame(pairings, this.proposal?.pairings);
  }

  /**
   * @param {PairRound} body
   * @returns {Promise<RoundPreview | Refusal>}
   */
  #ask(body) {
    return this.#preview(body).catch((problem) => {
      if (problem.status !== REFUSED) throw problem;
      return problem;
    });
  }
}

/**
 * The `tables` that the proposal still allows, and after them, tables for whoever is left.
 * @param {Meeting[]} tables
 * @param {Proposal} proposal
 */
function carriedOver(tables, proposal) {
  const teams = teamsOf(proposal);
  /** @param {Meeting} table */
  const isAllowed = ({ red, blue }) =>
    proposal.can_swap
      ? teams.includes(red) && teams.includes(blue)
      : proposal.pairings.some((due) => leftOut([red, blue], [due]).length === 0);
  const kept = tables.filter(isAllowed);
  const rest = leftOut(proposal.can_swap ? teams : seated(proposal.pairings), kept);
  const added = rest.flatMap((blue, index) => (index % 2 ? [{ red: rest[index - 1], blue }] : []));
  return [...kept, ...added];
}

/** @type {(tables: Meeting[]) => string[]} */
export const seated = (tables) => tables.flatMap(({ red, blue }) => [red, blue]);
/** @type {(proposal: Proposal) => string[]} */
const teamsOf = ({ pairings, byes }) => [...seated(pairings), ...byes];
/** @type {(teams: string[], tables: Meeting[]) => string[]} */
const leftOut = (teams, tables) => teams.filter((team) => !seated(tables).includes(team));
/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
