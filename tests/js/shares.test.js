import assert from "node:assert/strict";
import { test } from "node:test";
import { BrokenChain } from "../../server/web/static/declare/chain.js";
import { FalseReceipt, Shares } from "../../server/web/static/declare/shares.js";
import { Host, newSigner, sha256 } from "./records.js";

const hashOf = (share) => sha256(Buffer.from(share, "hex"));

/** Red's device, and a host at which red is ready. */
async function readied() {
  const [host, disk] = [new Host(), {}];
  function openTab(more) {
    const shares = new Shares({
      match: "m",
      chain: host.newChain(),
      update: async (change) => (disk.kept = structuredClone(change(disk.kept))),
      receipt: async () => host.receipt(),
      serverKey: async () => host.signer.key,
      ...more,
    });
    return Object.assign(shares, { look: () => shares.consider("red", host.lines.length) });
  }
  const declare = (target) => host.add("roll_awaited", { declared: host.add("declared", { target }) });
  function roll({ share, next }) {
    host.add("share_given", { side: "red", share, next });
    host.add("dice_revealed");
    host.add("dice_committed", { after_roll: true });
  }
  host.add("dice_committed");
  const sealed = await openTab().seal("first");
  host.add("share_sealed", { side: "red", next: sealed });
  return { host, disk, openTab, declare, roll, sealed };
}

test("each share opens the last seal, and is given only while a roll waits", async () => {
  let { host, disk, openTab, declare, roll, sealed } = await readied();
  const tab = openTab();
  for (const target of ["a", "b", "c"]) {
    assert.deepEqual(await tab.look(), { isLost: false });
    declare(target);
    const { body, receipt } = (await tab.look()).answer;
    assert.equal(hashOf(body.share), sealed);
    assert.deepEqual([receipt, disk.kept.given.receipt], [host.receipt(), host.receipt()]);
    roll(body);
    sealed = body.next;
  }
  assert.equal(Object.keys(disk.kept.secrets).length, 2);
});

test("two tabs at once, and a reload after more has happened, all say the same", async () => {
  const { host, openTab, declare, sealed } = await readied();
  assert.equal(await openTab().seal("first"), sealed);
  declare("a");
  const [one, other] = await Promise.all([openTab().look(), openTab().look()]);
  host.add("disputed");
  assert.ok(one.answer);
  assert.deepEqual([other, await openTab().look()], [one, one]);
});

test("a tab that is behind another raises no alarm", async () => {
  const { host, openTab, declare, roll } = await readied();
  const [behind, seen] = [openTab(), host.lines.length];
  await behind.look();
  declare("a");
  roll((await openTab().look()).answer.body);
  assert.deepEqual(await behind.consider("red", seen), { isLost: false });
});

test("a share is not drawn out by a second history, even once the first is shown again", async () => {
  const { host, openTab, declare } = await readied();
  const before = [...host.lines];
  declare("a");
  const [first, receipt] = [host.lines, (await openTab().look()).answer.receipt];
  host.lines = before;
  declare("b");
  const proof = [receipt, host.receipt()];
  assert.deepEqual(await openTab().look(), { proof });
  host.lines = first;
  assert.deepEqual(await openTab().look(), { proof });
});

test("of two tabs that are shown two histories at once, only one answers", async () => {
  const { host, openTab, declare } = await readied();
  const twin = Object.assign(new Host(), { lines: [...host.lines], signer: host.signer });
  declare("a");
  twin.add("roll_awaited", { declared: twin.add("declared", { target: "b" }) });
  const other = openTab({ chain: twin.newChain(), receipt: async () => twin.receipt() });
  const outcomes = await Promise.all([openTab().look(), other.look()]);
  assert.deepEqual(outcomes.flatMap(Object.keys).sort(), ["answer", "proof"]);
});

test("a share that was given is not given for a later roll of the same history", async () => {
  const { host, openTab, declare } = await readied();
  declare("a");
  await openTab().look();
  host.add("roll_abandoned");
  declare("b");
  assert.deepEqual(Object.keys(await openTab().look()), ["proof"]);
});

test("after a restore that lost a roll, the owner may go on, but never with the old share", async () => {
  const { host, openTab, declare, sealed } = await readied();
  const backup = [...host.lines];
  declare("a");
  await openTab().look();
  host.lines = backup;
  const tab = openTab();
  assert.equal((await tab.look()).proof.length, 2);
  assert.equal(await tab.seal("second"), null);

  await tab.goOn();
  declare("b");
  assert.deepEqual(await tab.look(), { isLost: true });
  host.add("dice_committed");
  const fresh = await tab.seal("second");
  host.add("share_sealed", { side: "red", next: fresh });
  declare("b");
  assert.notEqual(fresh, sealed);
  assert.equal(hashOf((await tab.look()).answer.body.share), fresh);
});

test("nothing is given without a true receipt for the wait, a sound chain and a place to keep them", async () => {
  const { host, disk, openTab, declare } = await readied();
  const early = host.receipt();
  declare("a");
  const falsehoods = [
    early,
    host.receipt(newSigner()),
    { ...host.receipt(), signature: early.signature },
    { ...host.receipt(), match: "other" },
  ];
  for (const receipt of falsehoods)
    await assert.rejects(openTab({ receipt: async () => receipt }).look(), FalseReceipt);
  const full = async (change) =>
    change(disk.kept) === disk.kept ? disk.kept : Promise.reject(new RangeError());
  await assert.rejects(openTab({ update: full }).look(), RangeError);
  host.lines.at(-2).data.target = "b";
  await assert.rejects(openTab().look(), BrokenChain);
  assert.equal(disk.kept.given, null);
});
