import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import { persist, underOneKey } from "../../server/web/static/lib/sending.js";

globalThis.crypto ??= webcrypto; // Node 18 has no such global.

const SILENCE = { status: 0, isUncertain: true };
const BUSY = { status: 429, isUncertain: false };
const REFUSAL = { status: 422, isUncertain: false };
const HANGS = Symbol();

/** The key of each write in turn. Each is its route, its content, and any failure that it meets. */
async function keysOf(...writes) {
  const [shelf, keys] = [new Map(), []];
  for (const [route, content, failure] of writes) {
    const send = async (key) => keys.push(key) && failure && Promise.reject(failure);
    await underOneKey(shelf, route, content, send).catch(() => {});
  }
  return keys.map((key) => keys.indexOf(key));
}

/** Runs attempts with these outcomes for a minute, and tells when things happened. */
async function story(outcomes, persistence) {
  const clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout"] });
  const told = { attempts: [] };
  function attempt(signal) {
    const outcome = outcomes[told.attempts.push(clock.now) - 1];
    if (outcome === HANGS)
      return new Promise((_, reject) => signal.addEventListener("abort", () => reject(SILENCE)));
    return outcome.status === undefined ? Promise.resolve(outcome) : Promise.reject(outcome);
  }
  persist(attempt, persistence).then(
    (answer) => Object.assign(told, { answer }),
    (failure) => Object.assign(told, { failure }),
  );
  await clock.tickAsync(60_000);
  clock.uninstall();
  return told;
}

test("a write keeps its key until it succeeds, and the same again is then a new one", async () => {
  const writes = [SILENCE, BUSY, null, null].map((failure) => ["a", { turns: 5 }, failure]);
  assert.deepEqual(await keysOf(...writes), [0, 0, 0, 3]);
});

test("a write whose content has changed gets a new key", async () => {
  assert.deepEqual(await keysOf(["a", { turns: 5 }, SILENCE], ["a", { turns: 6 }]), [0, 1]);
});

test("a write elsewhere doesn't disturb the key, even of a write with no body", async () => {
  assert.deepEqual(await keysOf(["a", undefined, SILENCE], ["b"], ["a"]), [0, 1, 0]);
});

test("a prompt answer is not repeated", async () => {
  assert.deepEqual(await story(["stored"]), { attempts: [0], answer: "stored" });
});

test("a refusal is final", async () => {
  assert.deepEqual(await story([SILENCE, REFUSAL]), { attempts: [0, 300], failure: REFUSAL });
});

test("a request that hangs is given up and sent again", async () => {
  const { attempts, answer } = await story([HANGS, "stored"]);
  assert.deepEqual([attempts.length, answer], [2, "stored"]);
});

test("a busy server doesn't turn doubt into a refusal", async () => {
  assert.equal((await story([SILENCE, BUSY, BUSY, BUSY])).failure, SILENCE);
});

test("an upload may take as long as it takes", async () => {
  assert.deepEqual((await story([HANGS], { patienceMs: null })).attempts, [0]);
});
