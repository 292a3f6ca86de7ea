// @ts-check
// Tells a write that is sent again from a new one that says the same, as a second Pause does.

/**
 * A write keeps its key after a lost answer, so a later one with the same body gets that answer and stores
 * nothing. If its author had been shown those events before they asked, they meant another, and it is sent anew.
 * @template {{ receipt: { seq: number } }} T
 * @param {number} shown The last event on the page when its form was opened, or its button was drawn.
 * @param {() => Promise<T>} write
 */
export async function writeSince(shown, write) {
  const answer = await write();
  return answer.receipt.seq > shown ? answer : write();
}
