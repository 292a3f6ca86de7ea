import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import { entry, Hall, PATH } from "./hall.js";

let [clock, hall] = [];
beforeEach(() => {
  clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout", "Date"], now: Date.UTC(2030, 0) });
  hall = new Hall();
});
afterEach(() => clock.uninstall());

const wait = (ms = 5000) => clock.tickAsync(ms);
const waiting = (outbox) => outbox.items.map(({ text }) => text);
const UNDO = { text: "undo" };

function befall(fate, only) {
  hall.fate = (route) => (!only || route === only ? fate : "answer");
}

async function tabWith(...units) {
  const tab = hall.openTab();
  for (const unit of units) tab.add(entry(...[unit].flat()));
  await wait();
  return tab;
}

async function reopened(tab) {
  tab.close();
  befall("answer");
  return tabWith();
}

test("entries outlast a page that is left in the same instant", async () => {
  const tab = hall.openTab();
  for (const unit of "abc") tab.add(entry(unit));
  await reopened(tab);
  assert.deepEqual(hall.record, ["a", "b", "c"]);
});

for (const fate of ["drop", "hang", "lose", 401, 429, 503]) {
  for (const route of ["plan", "send"]) {
    test(`entries are recorded once and in order after a reload, when each ${route} met: ${fate}`, async () => {
      befall(fate, route);
      const tab = await tabWith(["a", "guard"], "b");
      assert.deepEqual([waiting(tab), tab.items[0].refusal], [["a", "b"], undefined]);
      assert.deepEqual(waiting(await reopened(tab)), []);
      assert.deepEqual(hall.record, ["a", "guard", "b"]);
    });
  }
}

test("it goes on trying by itself, and says what is in the way", async () => {
  befall(503);
  const tab = await tabWith("a");
  assert.equal(tab.obstacle.status, 503);
  befall("answer");
  await wait();
  assert.deepEqual([hall.record, tab.obstacle], [["a"], null]);
});

for (const database of ["closed", "hung"]) {
  test(`with IndexedDB ${database}, entries are sent and kept, and its old copies aren't sent again`, async () => {
    befall("drop");
    const tab = await tabWith("a", "undone");
    hall.database = database;
    tab.takeBack(UNDO);
    befall("answer");
    tab.add(entry("b"));
    await wait();
    befall("drop");
    tab.add(entry("c"));
    await wait(3_600_000);
    assert.deepEqual([hall.record, tab.isLasting], [["a", "b"], true]);
    hall.database = "open";
    await reopened(tab);
    assert.deepEqual(hall.record, ["a", "b", "c"]);
  });
}

test("after a power cut, IndexedDB makes up for what localStorage hadn't written", async () => {
  befall("drop");
  const tab = await tabWith("a", "undone");
  const onDisk = new Map(hall.local);
  tab.takeBack(UNDO);
  tab.add(entry("b"));
  await wait();
  tab.close();
  hall.local = onDisk;
  const next = await tabWith();
  assert.deepEqual(waiting(next), ["a", "b"]);
});

test("it says when neither store will keep an entry, and still sends it", async () => {
  Object.assign(hall, { hasRoom: false, database: "closed" });
  assert.deepEqual([(await tabWith("a")).isLasting, hall.record], [false, ["a"]]);
});

test("what the first release left is sent first, under its own keys, and only once", async () => {
  const half = { route: "declarations", body: { unit: "a" }, after: 0, key: "0".repeat(32) };
  hall.indexed.set(`outbox:${PATH}`, [
    { ...entry("a"), id: "f".repeat(32), revision: 1, plan: [half] },
    { ...entry("b"), id: "e".repeat(32), revision: 0 },
    { ...UNDO, undoes: true, id: "d".repeat(32), revision: 0 },
  ]);
  befall("lose");
  const tab = await tabWith();
  tab.add(entry("c"));
  assert.equal(tab.items[0].plan[0].key, half.key);
  const next = await reopened(tab);
  hall.local.clear();
  await reopened(next);
  assert.deepEqual(hall.record, ["a", "b", "undo", "c"]);
});

test("nothing of an entry is kept long after it is sent", async () => {
  const tab = await tabWith("a", "b");
  await wait(3_600_000);
  await reopened(tab);
  assert.deepEqual([hall.local.size, hall.indexed.get(`items:${PATH}`)], [0, []]);
});

test("a refused entry holds up the rest, until something goes before it or in its place", async () => {
  hall.illegal = new Set(["a", "b"]);
  const tab = await tabWith("a", "b", "c");
  assert.deepEqual([hall.record, tab.isSettled], [[], true]);
  hall.illegal.delete("a");
  tab.add(entry("first"), { before: tab.items[0].id });
  await wait();
  tab.add(entry("mended"), { replaces: tab.items[0].id });
  await wait();
  assert.deepEqual(hall.record, ["first", "a", "mended", "c"]);
});

test("of an exchange that is refused half way, only the rest is left, and it can be sent", async () => {
  hall.refusedLate.add("guard");
  const tab = await tabWith(["a", "guard"]);
  hall.refusedLate.clear();
  tab.revise(tab.items[0], { refusal: null });
  await wait();
  assert.deepEqual([hall.record, waiting(tab)], [["a", "guard"], []]);
});

test("an entry that another writer overtakes is checked again", async () => {
  befall("drop", "send");
  await tabWith("a");
  hall.record.push("other");
  befall("answer");
  await wait();
  assert.deepEqual(hall.record, ["other", "a"]);
});

test("an undo removes an entry that can't have been sent, and follows one that may have been", async () => {
  befall("lose", "send");
  const tab = await tabWith("a", "b");
  assert.deepEqual([tab.takeBack(UNDO).text, tab.takeBack(UNDO)], ["b", null]);
  await reopened(tab);
  assert.deepEqual(hall.record, ["a", "undo"]);
});

test("an undo of an entry that is then refused takes back no other", async () => {
  const tab = await tabWith("a");
  befall("drop", "send");
  tab.add(entry("b"));
  await wait();
  tab.takeBack(UNDO);
  hall.refusedLate.add("b");
  assert.deepEqual([waiting(await reopened(tab)), hall.record], [[], ["a"]]);
});

test("two tabs that reload at random on a bad connection record every entry once, in order", async () => {
  for (let seed = 1; seed <= 20; seed++) {
    let state = seed;
    const pick = (list) => {
      state = (state * 48_271) % 2_147_483_647;
      return list[state % list.length];
    };
    hall = new Hall();
    hall.fate = () => pick(["answer", "answer", "answer", "drop", "lose", "hang", 503]);
    const [tabs, entered] = [[hall.openTab(), hall.openTab()], []];
    for (let count = 0; count < 30; count++) {
      pick(tabs).add(entry(`${count}`, `${count} answered`));
      entered.push(`${count}`, `${count} answered`);
      hall.database = pick(["open", "open", "closed"]);
      pick(tabs).refresh();
      await wait(pick([0, 10, 2000]));
      if (pick([false, false, true])) tabs.splice(pick([0, 1]), 1, hall.openTab())[0].close();
    }
    tabs[0].close();
    (await reopened(tabs[1])).close();
    assert.deepEqual(hall.record, entered, `seed ${seed}`);
  }
});

test("a joint roll keeps entries waiting, and they go on by themselves once it is made", async () => {
  hall.fate = () => {
    throw { status: 422, isRefusal: true, cause: "awaiting_shares" };
  };
  const tab = await tabWith("mei", "yui");
  assert.deepEqual([waiting(tab), tab.items[0].refusal], [["mei", "yui"], undefined]);
  befall("answer");
  await wait();
  assert.deepEqual(hall.record, ["mei", "yui"]);
});
