import assert from "node:assert/strict";
import { test } from "node:test";
import { isFinal, threadOf } from "../../server/web/static/hearing/thread.js";

// Event 5 is disputed twice. The first dispute is answered, ruled on, appealed and decided.
const RULINGS = {
  20: { dispute: 10 },
  25: { pause: true },
  40: { dispute: 30, take_back: 20 },
  50: { take_back: 25 },
};
const ledger = {
  disputes: [
    { seq: 10, dispute: { seq: 5 } },
    { seq: 11, dispute: { seq: 5 } },
    { seq: 30, dispute: { seq: 20, appeal: true }, ruling: 40 },
  ],
  statements: [
    { seq: 12, statement: { dispute: 10 } },
    { seq: 31, statement: { dispute: 30 } },
  ],
  rulings: Object.keys(RULINGS).map((seq) => ({ seq: Number(seq) })),
};
const thread = (seq) => threadOf(ledger, (ruled) => RULINGS[ruled], seq);

test("any part of a case leads to all of it, and to no other case", () => {
  const whole = [10, 12, 20, 30, 31, 40];
  for (const seq of whole) assert.deepEqual(thread(seq), whole);
  assert.deepEqual(thread(11), [11]);
  assert.deepEqual(thread(50), [25, 50]);
});

test("an event of play has every case on it, or none", () => {
  assert.deepEqual(thread(5), [10, 11, 12, 20, 30, 31, 40]);
  assert.deepEqual(thread(6), []);
});

test("only the ruling on an appeal is final", () => {
  assert.deepEqual([isFinal(ledger, 20), isFinal(ledger, 40)], [false, true]);
});
