import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import FakeTimers from "@sinonjs/fake-timers";
import { Keypad } from "../../server/web/static/pages/desk/keypad.js";
import { Outbox } from "../../server/web/static/pages/desk/outbox.js";
import { contradictsItself } from "../../server/web/static/tournament/slip.js";

const clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout"] });
const SILENCE = { status: 0, message: "No answer." };

const slip = (winner, [red, blue], hp) => ({
  winner,
  forfeit: false,
  kills: { red, blue },
  carrier_hp: hp ? { red: hp[0], blue: hp[1] } : null,
});

/** A round on a server that honours keys and `after`. `fate` may fail a request, before or after it is stored. */
function hall(tables, carrier_hp = 99) {
  const pairings = Array.from({ length: tables }, (_, index) => {
    return { table: index + 1, red: `r${index + 1}`, blue: `b${index + 1}`, score: null, reports: [] };
  });
  const view = {
    tournament: { id: "cup" },
    seq: 1,
    carrier_hp,
    unpaired: [],
    pairings: [{ number: 1, pairings }],
  };
  const answers = new Map();
  const server = { view, pairings, fate: {}, stored: [] };
  server.send = async ({ red, slip }, { key, after }) => {
    if (server.fate.before) throw server.fate.before;
    if (!answers.has(key)) {
      if (after !== view.seq) throw { status: 409, isRefusal: true };
      const pairing = pairings.find((each) => each.red === red);
      Object.assign(pairing, { score: slip, reported: Boolean(slip) });
      server.stored.push([pairing.table, slip]);
      answers.set(key, ++view.seq);
    }
    if (server.fate.after) throw server.fate.after;
    return answers.get(key);
  };
  return server;
}

function desk(server, kept = new Map()) {
  const shelf = {
    get: (name) => kept.get(name),
    set: (name, value) => (value ? kept.set(name, structuredClone(value)) : kept.delete(name)),
    keys: () => [...kept.keys()],
  };
  const refresh = async () => outbox.see(structuredClone(server.view));
  const outbox = new Outbox(shelf, structuredClone(server.view), { send: server.send, refresh });
  const keypad = new Keypad(outbox);
  keypad.turnTo(1);
  /** ⏎ is Enter, and ⌫ Backspace. */
  async function type(keys) {
    for (const key of keys) {
      if (key === "⏎") keypad.enter();
      else if (key === "⌫") keypad.erase();
      else keypad.type(key);
    }
    await settled();
  }
  return { outbox, keypad, type, refresh, kept };
}

async function storedBy(keys, ...round) {
  const server = hall(...round);
  await desk(server).type(keys);
  return server.stored;
}

test("the last table of the largest field takes ten keys", async () => {
  assert.deepEqual(await storedBy("642091045⏎", 64), [[64, slip("blue", [0, 9], [10, 45])]]);
});

test("a field ends as soon as no more digits could fit", async () => {
  assert.deepEqual(await storedBy("7 1 3 2 5 12⏎", 12, 20), [[7, slip("red", [3, 2], [5, 12])]]);
  assert.deepEqual(await storedBy("7 1 3 2 120 45⏎", 12, 150), [[7, slip("red", [3, 2], [120, 45])]]);
  assert.deepEqual(await storedBy("1⏎ 3 ++1 +0⏎", 12, null), [[1, slip(null, [21, 10])]]);
});

test("Enter after every field, as in a spreadsheet, does no harm", async () => {
  assert.deepEqual(await storedBy("1⏎1⏎3⏎2⏎64⏎8⏎", 12), [[1, slip("red", [3, 2], [64, 8])]]);
  assert.deepEqual(await storedBy("7⏎1⏎3⏎2⏎8⏎64⏎", 12), [[7, slip("red", [3, 2], [8, 64])]]);
});

test("Enter alone goes to the next table that has no result", async () => {
  const tables = (await storedBy("27⏎ ⏎8⏎ ⏎9⏎ ⏎", 3)).map(([table]) => table);
  assert.deepEqual(tables, [2, 3, 1]);
});

test("a slip that a wrong key has put out of step is not saved", async () => {
  for (const keys of [
    "07 1 12 3 64 18⏎",
    "07 5 1 3 64 18⏎",
    "07 1 x 3 64 18⏎",
    "13 1 2 2 2 64 18⏎",
    "07 1 3 2 64⏎",
  ]) {
    assert.deepEqual(await storedBy(keys, 12), [], keys);
  }
  assert.deepEqual(await storedBy("07 1 3 2 25⏎ 10⏎", 12, 20), []);
});

test("a mistake is mended from the keypad, or by Backspace", async () => {
  assert.deepEqual(await storedBy("07 1 4-3 2 65⌫64 .⏎", 12), [[7, slip("red", [3, 2], [64, 99])]]);
});

test("a slip whose answer is lost is stored once, even across a reload, and its correction follows it", async () => {
  const server = hall(4, null);
  const first = desk(server);
  server.fate = { after: SILENCE };
  await first.type("1110⏎");
  clock.reset();
  const reloaded = desk(server, first.kept);
  await reloaded.refresh();
  await reloaded.type("1120⏎");
  server.fate = {};
  await clock.tickAsync(2000);
  assert.deepEqual(server.stored, [
    [1, slip("red", [1, 0])],
    [1, slip("red", [2, 0])],
  ]);
  assert.deepEqual(reloaded.outbox.entries, []);
});

test("a slip that is waiting to be sent outlasts a stray key at its table", async () => {
  const server = hall(4, null);
  const { type, keypad } = desk(server);
  server.fate = { before: SILENCE };
  await type("1110⏎ 12");
  server.fate = {};
  keypad.escape();
  await type("2-⏎");
  assert.deepEqual(server.stored, [[1, slip("red", [1, 0])]]);
});

test("a second desk's result is replaced only on purpose", async () => {
  const server = hall(4, null);
  const [one, other] = [desk(server), desk(server)];
  await one.type("1110⏎");
  await other.type("2300⏎ 1201⏎");
  assert.deepEqual(
    server.stored.map(([table]) => table),
    [1, 2],
  );
  assert.deepEqual(
    other.outbox.entries.map(({ state }) => state),
    ["conflict"],
  );
  await other.type("1⏎");
  assert.deepEqual(server.pairings[0].score, slip("blue", [0, 1]));
});

test("a refused slip is kept with its reason, and holds up no other", async () => {
  const server = hall(4, null);
  const { type, outbox } = desk(server);
  server.fate = { before: { status: 422, isRefusal: true, message: "It has a result." } };
  await type("1110⏎");
  server.fate = {};
  await type("2110⏎");
  assert.deepEqual(
    outbox.entries.map(({ table, state, trouble }) => [table, state, trouble]),
    [[1, "refused", "It has a result."]],
  );
  assert.equal(server.stored.length, 1);
});

test("a slip for a round that was taken back is not sent to the round that replaces it", async () => {
  const server = hall(4, null);
  const { type, outbox } = desk(server);
  server.view.unpaired.push({ round: { number: 1 } });
  server.view.seq += 2;
  await type("1110⏎");
  assert.deepEqual([server.stored, outbox.stranded.length], [[], 1]);
});

test("the figures point to the carrier with more HP left, and then to more kills", () => {
  assert.equal(contradictsItself(slip("red", [0, 5], [40, 39])), false);
  assert.equal(contradictsItself(slip("blue", [0, 5], [40, 39])), true);
  assert.equal(contradictsItself(slip("blue", [0, 5], [40, 40])), false);
  assert.equal(contradictsItself(slip(null, [1, 0])), true);
  assert.equal(contradictsItself(slip("red", [0, 0])), false);
});
