import assert from "node:assert/strict";
import { test } from "node:test";
import { foresee, Proposal } from "../../server/web/static/ruling/proposal.js";

const REWIND = { rewind_to: 4 };
const PAUSE = { pause: true };

/** A match at event 9, in which a ruling would have `effect`. `sent` has each write's body and `after`. */
function staged() {
  const match = { seq: 9, head: 9, effect: "one entry goes", events: [], sent: [], failures: [] };
  const proposal = new Proposal({
    ask: async () => ({ seq: match.seq, legal: true, effect: match.effect, events: match.events }),
    async send(ruling, after) {
      match.sent.push([ruling, after]);
      if (match.failures.length) throw match.failures.shift();
      if (after !== match.seq) throw { status: 409 };
    },
    head: () => match.head,
    inWords: ({ preview }) => preview.effect,
  });
  return [match, proposal];
}

test("what has been shown is sent for the event that it was previewed at", async () => {
  const [match, proposal] = staged();
  await proposal.look(REWIND);
  assert.equal(await proposal.make(REWIND, "Why."), "made");
  assert.deepEqual(match.sent, [[{ rewind_to: 4, reason: "Why." }, 9]]);
});

test("a ruling that has come to do more is shown first, and one that does the same is not", async () => {
  const [match, proposal] = staged();
  await proposal.look(REWIND);
  Object.assign(match, { seq: 12, head: 12, effect: "two entries go" });
  await proposal.look(REWIND);
  assert.ok(proposal.hasChanged);
  assert.deepEqual([await proposal.make(REWIND, "Why."), match.sent], ["unseen", []]);

  Object.assign(match, { seq: 13, head: 13 });
  assert.equal(await proposal.make(REWIND, "Why."), "made");
  assert.equal(match.sent[0][1], 13);
});

test("a press before any preview makes a plain ruling, but no rewind and no correction that decides", async () => {
  const outcomes = [];
  for (const parts of [PAUSE, REWIND, { corrections: [] }]) {
    const [match, proposal] = staged();
    match.events = [{ type: "match_ended" }];
    outcomes.push(await proposal.make(parts, "Why."));
  }
  assert.deepEqual(outcomes, ["made", "unseen", "unseen"]);
});

test("a match that has moved on unknown to the page takes nothing, and is previewed afresh", async () => {
  const [match, proposal] = staged();
  await proposal.look(REWIND);
  Object.assign(match, { seq: 12, effect: "two entries go" });
  assert.equal(await proposal.make(REWIND, "Why."), "overtaken");
  assert.deepEqual([proposal.forecast.preview.seq, proposal.hasChanged], [12, true]);
});

test("after a lost answer the same write is sent, though it has itself moved the match on", async () => {
  const [match, proposal] = staged();
  match.failures = [{ status: 0, isUncertain: true }];
  await assert.rejects(proposal.make(PAUSE, "Why."));
  Object.assign(match, { seq: 11, head: 11, effect: "nothing" });
  await proposal.look(PAUSE);
  await proposal.make(PAUSE, "Why.");
  assert.deepEqual(match.sent[1], match.sent[0]);
});

test("misfits are dropped until the rest fits, in an amendment's own list or else the ruling's", async () => {
  const ask = async ({ amend, drop = amend?.drop ?? [] }) =>
    drop.length < 2 ? { refusal: { misfits: [{ seq: 20 + drop.length }] } } : { legal: true };
  assert.deepEqual((await foresee(ask, { take_back: 7 })).parts, { take_back: 7, drop: [20, 21] });
  const { parts, misfits } = await foresee(ask, { amend: { seq: 7 } });
  assert.deepEqual([parts, misfits.length], [{ amend: { seq: 7, drop: [20, 21] } }, 2]);
});
