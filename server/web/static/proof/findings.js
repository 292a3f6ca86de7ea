// @ts-check
// What a check finds, as data. `strings.js` has a sentence for each code.

/**
 * @typedef {"chain" | "dice" | "authors" | "signature" | "pictures" | "rules" | "completeness"} Aspect
 * @typedef {"proved" | "noted" | "unproved" | "warning" | "failed"} Status A warning is no fault, but wants a look.
 * @typedef {{ aspect: Aspect, status: Status, code: string, seq?: number, [detail: string]: any }} Finding
 * @typedef {{ seq: number, at: string, by: string, type: string, data: any, hash: string }} Line
 */

/**
 * @param {Aspect} aspect
 * @returns {(status: Status, code: string, details?: object) => Finding}
 */
export const findingsOf = (aspect) => (status, code, details) => ({ aspect, status, code, ...details });

/** The record is false: at event `seq`, if one can be named. */
export class Fault extends Error {
  /**
   * @param {string} code
   * @param {number | undefined} seq
   * @param {object} [details]
   */
  constructor(code, seq, details) {
    super(code);
    this.code = code;
    this.details = { seq, ...details };
  }
}

/** A file can't be checked at all, which says nothing of whether it is honest. */
export class Unreadable extends Error {
  /**
   * @param {string} code
   * @param {Record<string, unknown>} [details]
   */
  constructor(code, details = {}) {
    super(code);
    this.code = code;
    this.details = details;
  }
}

/**
 * What `check` finds, or else the first fault that it meets.
 * @param {Aspect} aspect
 * @param {() => Promise<Finding[]>} check
 */
export async function untilFault(aspect, check) {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return [findingsOf(aspect)("failed", error.code, error.details)];
  }
}
