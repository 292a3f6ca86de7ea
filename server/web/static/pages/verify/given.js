// @ts-check
// The files that the reader has given, and what has been found in each so far.

/** @import { Receipt } from "server" */
/** @import { Examined } from "../../proof/record.js" */

import shapes from "../../event-shapes.js";
import { Watched } from "../../lib/watched.js";
import { contentsOf, recordsIn } from "../../proof/files.js";
import { Unreadable } from "../../proof/findings.js";

/**
 * @typedef {object} Given
 * @property {File} file
 * @property {boolean} isServers Whether it came from this server, which then learns nothing by auditing it.
 * @property {"reading" | "receipts" | "record" | "archive" | "unreadable"} kind
 * @property {Unreadable} [error]
 * @property {Receipt[]} receipts
 * @property {Examined[]} records
 * @property {HTMLProgressElement} progress
 */

export class GivenFiles extends Watched {
  /** @type {Given[]} */
  all = [];
  // One at a time, so that only one large file is in memory.
  #queue = Promise.resolve();
  #canCheck;

  /** @param {boolean} canCheck If not, files are only told apart. */
  constructor(canCheck) {
    super();
    this.#canCheck = canCheck;
  }

  /** @param {Iterable<File>} files */
  add(files, { isServers = false } = {}) {
    for (const file of files) {
      this.all = this.all.filter((other) => !isSame(other.file, file));
      const progress = document.createElement("progress");
      /** @type {Given} */
      const given = { file, isServers, kind: "reading", receipts: [], records: [], progress };
      this.all.push(given);
      this.#queue = this.#queue.then(() => this.#read(given));
    }
    this.tell();
  }

  /** @param {Given} given */
  remove(given) {
    this.all = this.all.filter((other) => other !== given);
    this.tell();
  }

  /** @param {Given} given */
  async #read(given) {
    if (!this.all.includes(given)) return;
    try {
      const contents = await contentsOf(given.file);
      const onProgress = (/** @type {number} */ share) => {
        if (share >= given.progress.value + 0.01) given.progress.value = share;
      };
      if (this.#canCheck) given.records = await recordsIn(contents, shapes, onProgress);
      if ("receipts" in contents) given.receipts = contents.receipts;
      given.kind = "receipts" in contents ? "receipts" : "lines" in contents ? "record" : "archive";
    } catch (error) {
      if (!(error instanceof Unreadable)) reportError(error);
      given.kind = "unreadable";
      given.error = error instanceof Unreadable ? error : new Unreadable("check_stopped");
    }
    this.tell();
  }
}

/** @type {(a: File, b: File) => boolean} */
const isSame = (a, b) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;
