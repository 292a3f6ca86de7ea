import assert from "node:assert/strict";
import { test } from "node:test";
import { RoundDraft } from "../../server/web/static/pages/organise-tournament/draft.js";

/** "ab cd" is a against b at table 1, and c against d at table 2. */
const tables = (text) => text.split(" ").map(([red, blue]) => ({ red, blue }));
const shown = ({ pairings, byes }) => [...pairings.map(({ red, blue }) => red + blue), ...byes].join(" ");
const refusal = (objection) => Promise.reject({ status: 422, objection, message: objection });

/** The server's `next` round is the test's to change. It refuses a against d, as a rematch. */
async function drafted(text, more = {}) {
  const server = {
    next: { seq: 1, pairings: tables(text), byes: [], can_swap: true, warnings: [], ...more },
  };
  const isRematch = ({ red, blue }) => ["ad", "da"].includes(red + blue);
  const preview = async ({ pairings }) => (pairings?.some(isRematch) ? refusal("rematch") : server.next);
  const draft = new RoundDraft(preview, {});
  await draft.renew();
  return [draft, server];
}

test("teams, the bye, sides and tables are swapped, and only a round that differs is sent by hand", async () => {
  const [draft] = await drafted("ab cd", { byes: ["e"] });
  draft.swapTeams("b", "e");
  draft.swapTeams("c", "d");
  draft.swapTables(0, 1);
  assert.deepEqual([shown(draft), draft.body], ["dc ae b", { pairings: tables("dc ae") }]);
  draft.reset();
  assert.deepEqual([shown(draft), draft.body], ["ab cd e", {}]);
  draft.undo();
  draft.undo();
  draft.undo();
  draft.swapTeams("e", "b");
  assert.deepEqual([shown(draft), draft.body], ["ab cd e", {}]);
});

test("the refusal of a swap that has since been undone is dropped", async () => {
  const [draft] = await drafted("ab cd");
  draft.swapTeams("b", "d");
  await draft.check();
  assert.equal(draft.refusal.objection, "rematch");
  draft.undo();
  await draft.check();
  draft.swapTeams("b", "d");
  const late = draft.check();
  draft.undo();
  await late;
  assert.equal(draft.refusal, null);
});

test("own tables outlast another event, another proposal and another field", async () => {
  const [draft, server] = await drafted("ab cd ef");
  draft.swapTeams("b", "c");
  const { gist } = draft;
  server.next = { ...server.next, seq: 2 };
  await draft.renew();
  assert.deepEqual([draft.gist, draft.proposal.seq, draft.canUndo], [gist, 2, true]);

  server.next = { ...server.next, pairings: tables("af ce bd") };
  await draft.renew();
  assert.deepEqual([shown(draft), draft.gist === gist], ["ac bd ef", false]);

  // d has withdrawn, and g and h have entered.
  server.next = { ...server.next, pairings: tables("af ce bg"), byes: ["h"] };
  await draft.renew();
  assert.equal(shown(draft), "ac ef bg h");
});

test("where meetings are fixed, only the sides and order of those that are still due are kept", async () => {
  const [draft, server] = await drafted("ab ce fg", { can_swap: false, byes: ["x", "y"] });
  draft.swapTeams("f", "g");
  server.next = { ...server.next, pairings: tables("ac be fg") };
  await draft.renew();
  assert.equal(shown(draft), "gf ac be x y");
});

test("a round that separations make impossible is offered for pairing by hand", async () => {
  const warnings = [{ kind: "kept_apart", teams: ["a", "b"] }];
  const draft = new RoundDraft(
    async ({ pairings }) => (pairings ? { warnings } : refusal("only_separations_left")),
    {},
  );
  await draft.renew(() => ({ seq: 1, pairings: [], byes: [..."abc"], can_swap: true }));
  assert.deepEqual(
    [shown(draft), draft.body, draft.warnings],
    ["ab c", { pairings: tables("ab") }, warnings],
  );
});
