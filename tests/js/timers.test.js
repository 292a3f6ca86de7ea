import assert from "node:assert/strict";
import { test } from "node:test";
import { pressingTimers, remedyFor } from "../../server/web/static/match/timers.js";

const START = "2026-01-01T00:00:00.000Z";
const at = (seconds) => Date.parse(START) + 1000 * seconds;
const timer = (side, duty, left_s, runs = true) => ({
  side,
  duty,
  left_ms: 1000 * left_s,
  running_since: runs ? START : null,
});
const forBlue = (remedy, seconds, timers, waiting = null) =>
  remedyFor({ ledger: { timers, waiting } }, { deadline: { remedy } }, "blue", at(seconds));

test("the remedy is offered from the moment that the deadline passes, as the set-up says", () => {
  const phase = [timer("red", "phase", 100)];
  assert.equal(forBlue("end_phase", 99.999, phase), null);
  assert.deepEqual(forBlue("end_phase", 100, phase), { type: "end_phase", side: "red" });
  assert.deepEqual(forBlue("claim", 100, phase), { type: "claim", side: "blue" });
  const reaction = [timer("blue", "phase", -5, false), timer("red", "reaction", 100)];
  assert.deepEqual(forBlue("end_phase", 100, reaction), { type: "decline", side: "red" });
  assert.equal(forBlue("claim", 500, [timer("red", "phase", -5, false)]), null);
});

test("a withheld share allows only the claim, and only to a side that has given its own", () => {
  const withheld = [timer("red", "phase", -5), timer("red", "share", 100)];
  assert.equal(forBlue("end_phase", 99, withheld, 7), null);
  assert.deepEqual(forBlue("end_phase", 100, withheld, 7), { type: "claim", side: "blue" });
  assert.equal(forBlue("end_phase", 100, [...withheld, timer("blue", "share", 100)], 7), null);
});

test("each awaited side is shown its most pressing timer, and a pause shows the stopped one", () => {
  const timers = [timer("red", "phase", 30), timer("red", "share", 100), timer("blue", "share", 100)];
  assert.deepEqual(pressingTimers(timers, at(1)), [timers[0], timers[2]]);
  const paused = [timer("red", "phase", 30, false)];
  assert.deepEqual(pressingTimers(paused, at(1)), paused);
});
