import assert from "node:assert/strict";
import { test } from "node:test";
import { changedRows, leadersOf } from "../../server/web/static/organising/standings.js";

test("a team that only moves up a place is a change, and nobody leads a level table", () => {
  const table = (...rows) => rows.map(([team, rank, points]) => ({ team, rank, points }));
  const full = table(["a", 1, 6], ["b", 2, 3], ["c", 3, 0]);
  const seen = table(["b", 1, 3], ["a", 2, 1], ["c", 3, 0]);
  assert.deepEqual(changedRows(full, seen), [
    [full[1], seen[0]],
    [full[0], seen[1]],
  ]);
  assert.deepEqual([leadersOf(seen), leadersOf(table(["a", 1, 0], ["b", 1, 0]))], [["b"], []]);
});
