// @ts-check
// Which disputes, statements, rulings and appeals make up one case.

/** @import { Ledger, Ruling } from "server" */

/**
 * The `seq` of each, in order. From any one of them, it is the whole case; from another event, every case on it.
 * @param {Pick<Ledger, "disputes" | "statements" | "rulings">} ledger
 * @param {(seq: number) => Ruling} rulingAt
 * @param {number} seq
 */
export function threadOf({ disputes = [], statements = [], rulings = [] }, rulingAt, seq) {
  /** What each one answers. @type {Map<number, number>} */
  const parents = new Map();
  for (const each of disputes) parents.set(each.seq, each.dispute.seq);
  for (const each of statements) parents.set(each.seq, each.statement.dispute);
  for (const each of rulings) {
    const { dispute, take_back } = rulingAt(each.seq);
    parents.set(each.seq, dispute ?? take_back ?? 0);
  }
  const parentOf = (/** @type {number} */ child) => parents.get(child) ?? 0;

  let root = seq;
  while (parents.has(parentOf(root))) root = parentOf(root);
  const thread = new Set([root]);
  for (const each of [...parents.keys()].sort((a, b) => a - b))
    if (thread.has(parentOf(each))) thread.add(each);
  return [...thread].filter((each) => parents.has(each));
}

/**
 * A ruling that decided an appeal is final.
 * @param {Pick<Ledger, "disputes">} ledger
 * @param {number} ruled
 */
export const isFinal = ({ disputes = [] }, ruled) =>
  disputes.some(({ dispute, ruling }) => dispute.appeal && ruling === ruled);
