import assert from "node:assert/strict";
import { test } from "node:test";
import { Unanswered } from "../../server/web/static/declare/unanswered.js";

const WRITE = { kind: "declarations", body: { type: "end_phase" }, key: "k", by: "aoi", seen: 10 };
const lost = () => Promise.reject({ isUncertain: true });
const refused = () => Promise.reject({ isUncertain: false });
const answered = async () => ({});

/** The page that opens after the write was sent in each of these ways. */
async function reloadedAfter(...sends) {
  const shelf = new Map();
  const unanswered = new Unanswered(shelf, "m");
  for (const send of sends) await unanswered.during(WRITE, send).catch(() => {});
  return new Unanswered(shelf, "m");
}

async function isAskedAbout(unanswered, last, isStored = false) {
  const asked = [];
  await unanswered.lookUp(last, async (write) => asked.push(write) && isStored);
  return asked.length > 0;
}

test("only a write whose fate is unknown is kept", async () => {
  const kept = async (...sends) => (await reloadedAfter(...sends)).writes.length;
  assert.deepEqual([await kept(answered), await kept(refused), await kept(lost, answered)], [0, 0, 0]);
  assert.deepEqual([await kept(lost), await kept(lost, lost), await kept(lost, refused)], [1, 1, 1]);
});

test("it is asked about once for each new entry of its author's, until it is found", async () => {
  const page = await reloadedAfter(lost);
  assert.equal(await isAskedAbout(page, { by: "aoi", seq: 10 }), false);
  assert.equal(await isAskedAbout(page, { by: "ren", seq: 11 }), false);
  assert.equal(await isAskedAbout(page, { by: "aoi", seq: 11 }), true);
  assert.equal(await isAskedAbout(page, { by: "aoi", seq: 11 }), false);
  assert.equal(await isAskedAbout(page, { by: "aoi", seq: 12 }, true), true);
  assert.deepEqual(page.writes, []);
});

test("a look-up that fails is made again", async () => {
  const page = await reloadedAfter(lost);
  await assert.rejects(page.lookUp({ by: "aoi", seq: 11 }, lost));
  assert.equal(await isAskedAbout(page, { by: "aoi", seq: 11 }), true);
});

test("a write that is under way is left alone by its own page, and found by the next", async () => {
  const shelf = new Map();
  const page = new Unanswered(shelf, "m");
  page.during(WRITE, () => new Promise(() => {}));
  assert.equal(await isAskedAbout(page, { by: "aoi", seq: 11 }), false);
  assert.equal(await isAskedAbout(new Unanswered(shelf, "m"), { by: "aoi", seq: 11 }), true);
});
