// @ts-check
// A ruling in the making. It is recorded only on the match that was previewed, and as the referee saw it.

/** @import { Misfit, Ruling, RulingPreview } from "server" */

import { Watched } from "../lib/watched.js";

const CONFLICT = 409;

/**
 * @typedef {Omit<Ruling, "reason">} Parts
 * @typedef {object} Forecast
 * @property {Parts} parts Those that were asked about, with the `misfits` dropped.
 * @property {Misfit[]} misfits
 * @property {RulingPreview} preview
 * @typedef {(ruling: Ruling) => Promise<RulingPreview>} Ask
 * @typedef {object} Means
 * @property {Ask} ask
 * @property {(ruling: Ruling, after: number) => Promise<unknown>} send
 * @property {() => number} head The last event that the page knows of.
 * @property {(forecast: Forecast) => string} inWords What the referee is shown of a forecast.
 */

/**
 * Previews a ruling. If later entries would no longer fit, it previews going on without them.
 * @param {Ask} ask
 * @param {Parts} parts
 * @returns {Promise<Forecast>}
 */
export async function foresee(ask, parts) {
  // A reason changes nothing, and may not have been typed yet.
  const preview = await ask({ ...parts, reason: "?" });
  const misfits = preview.refusal?.misfits ?? [];
  if (!misfits.length) return { parts, misfits, preview };
  const { amend } = parts;
  const drop = [...((amend ?? parts).drop ?? []), ...misfits.map(({ seq }) => seq)];
  const rest = await foresee(ask, amend ? { ...parts, amend: { ...amend, drop } } : { ...parts, drop });
  return { ...rest, misfits: [...misfits, ...rest.misfits] };
}

/** @param {Parts} parts */
export const goesBack = ({ rewind_to, amend, take_back }) => Boolean(rewind_to || amend || take_back);

/**
 * Whether its form says all that matters, so that it needn't wait until its preview has been seen.
 * @param {Forecast} forecast
 */
function speaksForItself({ parts, preview: { events = [] } }) {
  const decides = events.some(({ type }) => type === "match_ended" || type === "match_reopened");
  const voids = events.some(({ type }) => type === "roll_abandoned");
  return !goesBack(parts) && !voids && !(parts.corrections && decides);
}

export class Proposal extends Watched {
  /** @type {Forecast | null} */
  forecast = null;
  /** Why the last preview couldn't be had. @type {Error | null} */
  failure = null;
  #means;
  #question = "";
  /** @type {Promise<void>} */
  #looking = Promise.resolve();
  /** The forecast for `#question` as it was first shown, or as it was when the referee was told to check it. */
  #seen = "";
  /** A write that has been stored, or may have been. @type {{ question: string, forecast: Forecast } | null} */
  #sent = null;

  /** @param {Means} means */
  constructor(means) {
    super();
    this.#means = means;
  }

  /** Whether it has been sent, and has not been refused. */
  get isSent() {
    return this.#sent !== null;
  }

  /** Whether the match has moved on in a way that changes what the referee has seen. */
  get hasChanged() {
    return this.forecast !== null && this.#means.inWords(this.forecast) !== this.#seen;
  }

  /**
   * Previews these parts, or with null forgets the last.
   * @param {Parts | null} parts
   */
  look(parts) {
    const question = JSON.stringify(parts);
    // The match may have moved on by this very ruling, and a second on top of it is not what is proposed.
    if (this.#sent?.question === question) return this.#looking;
    if (question !== this.#question) [this.#question, this.#seen, this.forecast] = [question, "", null];
    /** @type {Promise<Forecast | null>} */
    const answer = parts ? foresee(this.#means.ask, parts) : Promise.resolve(null);
    /** @type {Promise<void>} */
    const looking = answer.then(
      (forecast) => this.#learn(looking, forecast, null),
      (failure) => this.#learn(looking, null, failure),
    );
    this.#looking = looking;
    return looking;
  }

  /**
   * Unless it is made, `forecast` is refused, or is one that the referee should check first.
   * @param {Parts} parts
   * @param {string} reason
   * @returns {Promise<"made" | "refused" | "unseen" | "overtaken">}
   */
  async make(parts, reason) {
    const question = JSON.stringify(parts);
    if (this.#sent?.question === question) return this.#send(question, this.#sent.forecast, reason);
    const seen = question === this.#question ? this.#seen : "";
    const isFresh = seen && this.forecast && this.forecast.preview.seq >= this.#means.head();
    if (!isFresh) await this.#lookUntilAnswered(parts);
    const { forecast } = this;
    if (this.failure) throw this.failure;
    if (!forecast || question !== this.#question) return "unseen";
    if (!forecast.preview.legal) return "refused";
    this.#seen = this.#means.inWords(forecast);
    this.tell();
    const isKnown = seen ? seen === this.#seen : speaksForItself(forecast);
    return isKnown ? this.#send(question, forecast, reason) : "unseen";
  }

  /** @param {Parts} parts */
  async #lookUntilAnswered(parts) {
    this.look(parts);
    let awaited;
    while (awaited !== this.#looking) {
      awaited = this.#looking;
      await awaited;
    }
  }

  /**
   * @param {Promise<void>} looking
   * @param {Forecast | null} forecast
   * @param {Error | null} failure
   */
  #learn(looking, forecast, failure) {
    if (looking !== this.#looking) return;
    [this.forecast, this.failure] = [forecast, failure];
    if (forecast) this.#seen ||= this.#means.inWords(forecast);
    this.tell();
  }

  /**
   * @param {string} question
   * @param {Forecast} forecast
   * @param {string} reason
   * @returns {Promise<"made" | "overtaken">}
   */
  async #send(question, forecast, reason) {
    this.#sent = { question, forecast };
    try {
      await this.#means.send({ ...forecast.parts, reason }, forecast.preview.seq);
      return "made";
    } catch (error) {
      const problem = /** @type {{ status: number, isUncertain: boolean }} */ (error);
      if (problem.isUncertain) throw problem;
      this.#sent = null;
      await this.#lookUntilAnswered(JSON.parse(question));
      const hasMovedOn = (this.forecast?.preview.seq ?? 0) > forecast.preview.seq;
      if (problem.status !== CONFLICT || !hasMovedOn) throw problem;
      return "overtaken";
    }
  }
}
