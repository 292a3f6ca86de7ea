import assert from "node:assert/strict";
import { test } from "node:test";
import { BrokenChain, Chain } from "../../server/web/static/declare/chain.js";
import { Elsewhere, UNSIGNED } from "../../server/web/static/declare/elsewhere.js";
import { Signer } from "../../server/web/static/declare/signing.js";
import { Timeline } from "../../server/web/static/match/timeline.js";
import { Host, newSigner } from "./records.js";

const AUTHOR = { match: "m", by: "aoi" };
const BODY = { type: "end_phase" };
const SILENCE = { status: 0, isRefusal: false };
const CONFLICT = { status: 409, isRefusal: true };
const tooLittle = (least) => ({ ...CONFLICT, cause: "seen_too_little", details: { least } });

function begun() {
  const [host, device, kept, sent] = [new Host(), newSigner(), new Map(), []];
  const shelf = {
    get: (name) => kept.get(name),
    set: (name, value) => (value ? kept.set(name, value) : kept.delete(name)),
    keys: () => [...kept.keys()],
  };
  /** From a page that has just been opened. Each request meets the next of the `failures`. */
  function send({ route = "declarations", seen = host.lines.length }, ...failures) {
    const signer = new Signer(
      AUTHOR,
      host.newChain(),
      { key: async () => device.key, sign: device.sign },
      shelf,
    );
    return signer.send({ route, body: BODY, key: "k", seen }, async (signed) => {
      sent.push(signed);
      if (failures.length) throw failures.shift();
    });
  }
  function enter(signed, body = BODY) {
    const seq = host.add("declared", body, "aoi");
    if (signed) host.add("signed", { ...signed, body: BODY });
    return seq;
  }
  host.add("match_created", { setup: { dice: "server" } });
  return { host, device, send, sent, enter };
}

test("a retry sends the same signature, though the match has moved on", async () => {
  const { host, send, sent } = begun();
  await assert.rejects(send({}, SILENCE));
  host.add("unit_moved");
  await send({});
  assert.deepEqual([sent[0].seen, sent[1]], [1, sent[0]]);
});

test("a refused entry is signed afresh, unless the server has entered it all the same", async () => {
  const { host, send, sent, enter } = begun();
  await assert.rejects(send({}, CONFLICT));
  host.add("unit_moved");
  await assert.rejects(send({}, CONFLICT));
  enter(sent[1]);
  await send({});
  assert.deepEqual([sent[1].seen, sent[2]], [2, sent[1]]);
});

test("an order follows somebody's roll by itself, but not a new phase, a rewind or new dice", async () => {
  const seenBy = async (route, type, data) => {
    const { host, send, sent } = begun();
    await send({ route, seen: 1 }, tooLittle(host.add(type, data))).catch(() => {});
    return sent.map(({ seen }) => seen);
  };
  assert.deepEqual(await seenBy("declarations", "dice_committed", { after_roll: true }), [1, 2]);
  for (const type of ["phase_started", "rewound", "dice_committed"])
    assert.deepEqual(await seenBy("declarations", type), [1]);
  assert.deepEqual(await seenBy("disputes", "phase_started"), [1, 2]);
});

test("a history that doesn't add up is not signed, and can still be disputed", async () => {
  const { host, send, sent } = begun();
  host.lines[0].by = "ren";
  await assert.rejects(send({}), BrokenChain);
  await send({ route: "disputes" });
  assert.deepEqual(sent, [null]);
});

test("the record's own lines are fetched only where the page's don't hash", async () => {
  const [host, asked] = [new Host(), []];
  for (const type of ["a", "b", "c"]) host.add(type);
  const shown = [...host.lines.slice(0, 2), { ...host.lines[2], data: { newer: true } }];
  const chain = new Chain(
    (first, last) => shown.slice(first - 1, last),
    async (after) => asked.push(after) && host.lines.slice(after),
  );
  assert.deepEqual([await chain.reach(3), asked], [host.lines[2].hash, [2]]);
});

test("only what this browser signed, has a receipt for, or waits to hear of is taken as its own", async () => {
  const { host, device, send, sent, enter } = begun();
  await send({});
  enter(sent[0]);
  const again = enter(sent[0]);
  await send({});
  const altered = enter(sent[1], { type: "concede" });
  const forged = enter({ ...sent[1], signature: sent[0].signature });
  const other = enter({ ...sent[1], key: "other" });
  enter();
  const [receipt, seen] = [host.receipt(), host.lines.length];
  const unsigned = [enter(), enter()].at(-1);

  const timeline = new Timeline();
  timeline.append(host.lines.map((line) => ({ ...line, patch: [], opens: line.type !== "signed" })));
  const elsewhere = new Elsewhere(timeline, { ...AUTHOR, key: device.key });
  await elsewhere.readOn();
  assert.deepEqual(elsewhere.strays([receipt], [{ route: "declarations", body: BODY, seen, signed: null }]), [
    ...[again, altered, forged].map((seq) => ({ seq, key: device.key, isForged: true })),
    { seq: other, key: "other", isForged: false },
    { seq: unsigned, key: UNSIGNED, isForged: false },
  ]);
});
