// Keys and taps, taken one at a time, so that typing ahead of the server is safe.

import { Problem } from "../../lib/api.js";

const HEEDING_KEYS = [" ", "Escape"];

export class Inputs {
  /** What stood in the way of the last input, and the keys that have been ignored since. */
  problem = null;
  ignored = [];
  untaken = 0;
  #queue = Promise.resolve();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Whoever taps is looking at the screen, and has seen any problem. */
  tap(act) {
    this.#inTurn(() => this.#proceed(act));
  }

  /** Whoever types may not be, and the keys that follow a problem would be meant for another entry. */
  type(key, act) {
    const onShow = this.problem;
    this.#inTurn(() => {
      const heeds = onShow === this.problem && HEEDING_KEYS.includes(key);
      const waives = key === "w" && this.problem?.waivable && !this.ignored.length;
      if (this.problem && !heeds && !waives) return this.ignored.push(key);
      const onlyGoesOn = this.problem && key === " ";
      return this.#proceed(() => onlyGoesOn || act());
    });
  }

  #proceed(act) {
    this.problem = null;
    this.ignored = [];
    return act();
  }

  #inTurn(act) {
    this.untaken++;
    this.#queue = this.#queue
      .then(act)
      .catch((error) => {
        if (!(error instanceof Problem)) reportError(error);
        // Whatever went wrong, the key wasn't taken, and the referee must not type on as if it had been.
        this.problem = error;
      })
      .then(() => {
        this.untaken--;
        this.#onChange();
      });
    this.#onChange();
  }
}
