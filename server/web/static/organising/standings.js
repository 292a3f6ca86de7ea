// @ts-check
// How two tables of the same tournament differ.

/** @typedef {{ team: string, name?: string | null, rank: number, points: number }} Row */

/**
 * Each team whose place or points differ, as its two rows, in the order of the second table.
 * @param {Row[]} before
 * @param {Row[]} after
 * @returns {[Row, Row][]}
 */
export function changedRows(before, after) {
  return after.flatMap((is) => {
    const was = before.find(({ team }) => team === is.team) ?? is;
    return was.rank === is.rank && was.points === is.points ? [] : [[was, is]];
  });
}

/**
 * The names in first place. While all are level, nobody leads.
 * @param {Row[]} rows
 */
export function leadersOf(rows) {
  const first = rows.filter(({ rank }) => rank === 1);
  return first.length === rows.length ? [] : first.map(({ name, team }) => name ?? team);
}
