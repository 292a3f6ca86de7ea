// @ts-check
// Whether the server is answering this page. Every request is watched here, so that none can hang unseen.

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
    let isOverdue = false;
    const timer = setTimeout(() => {
      isOverdue = true;
      if (++this.#overdue === 1) this.tell();
    }, SLOW_MS);
    try {
      return await request;
    } catch (problem) {
      if (isOverdue && /** @type {{ status?: number }} */ (problem).status === 0) this.tell("silence");
      throw problem;
    } finally {
      clearTimeout(timer);
      if (isOverdue && --this.#overdue === 0) this.tell();
    }
  }
}

export const connection = new Connection();
