// @ts-check
// Whether the server is answering this page. Every request is watched here, so that none can hang unseen.

import { pause } from "./waiting.js";
import { Watched } from "./watched.js";

const SLOW_MS = 1500;

/** Watchers are told when `isSlow` changes, and are told "silence" when a slow request ends unanswered. */
export class Connection extends Watched {
  #overdue = 0;

  /** Whether any request has waited long enough for the reader to wonder. */
  get isSlow() {
    return this.#overdue > 0;
  }

  /**
   * @template T
   * @param {Promise<T>} request It fails with a `status` of 0 if no answer comes.
   */
  async waitFor(request) {
    const prompt = await Promise.race([Promise.allSettled([request]), pause(SLOW_MS)]);
    if (prompt) return request;
    if (++this.#overdue === 1) this.tell();
    try {
      return await request;
    } catch (problem) {
      if (/** @type {{ status?: number }} */ (problem).status === 0) this.tell("silence");
      throw problem;
    } finally {
      if (--this.#overdue === 0) this.tell();
    }
  }
}

export const connection = new Connection();
