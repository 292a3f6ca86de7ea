import assert from "node:assert/strict";
import { test } from "node:test";
import { isBlank } from "../../server/web/static/forms/typed.js";
import { mergedSheet } from "../../server/web/static/organising/unsaved.js";
import { lastingIds, provisionalId, withIds } from "../../server/web/static/roster/identities.js";
import { leftOut, withRosterFile, withSetupFile } from "../../server/web/static/roster/overlay.js";

const player = (id, name, side = "red") => ({ id, name, side });
const unit = (id, name, owner, more) => ({ id, name, player: owner, ...more });
const NAMES = ["player", "name"];

/** Stands for the server, to which every name sounds like Yuuki. */
async function yuukis(_, names, taken) {
  return ["yuuki", "yuuki-2", "yuuki-3"].filter((id) => !taken.includes(id)).slice(0, names.length);
}

const sent = async (sheet, saved) => withIds(sheet, await lastingIds(sheet, saved, yuukis));
const seats = ({ players }) => Object.fromEntries(players.map(({ id, name }) => [name, id]));

test("people whose names sound alike keep their own ids in any order of rows", async () => {
  const saved = { players: [player("yuuki", "ゆうき"), player("yuuki-2", "ユウキ")] };
  const file = { players: [player("yuuki", "ﾕｳｷ"), player("yuuki-2", "ゆうき")], units: [] };
  for (const form of [saved, { players: [] }])
    assert.deepEqual(seats(await sent(withRosterFile(form, file, NAMES), saved)), {
      ﾕｳｷ: "yuuki-2",
      ゆうき: "yuuki",
    });
});

test("a newcomer is given neither a leaver's id nor a referee's", async () => {
  const saved = { referees: [{ id: "yuuki-2" }], players: [player("yuuki", "ゆうき")] };
  const file = { players: [player("yuuki", "ユウキ")], units: [unit("a", "A", "yuuki")] };
  const next = await sent(withRosterFile(saved, file, NAMES), saved);
  assert.deepEqual([seats(next), next.units[0].player], [{ ユウキ: "yuuki-3" }, "yuuki-3"]);
  assert.deepEqual(leftOut(saved, next), saved.players);
});

test("namesakes are told apart by their units, and where nothing tells, neither gets the other's id", () => {
  const form = {
    players: [player("aoi", "Aoi"), player("aoi-2", "Aoi")],
    units: [unit("a", "A", "aoi"), unit("b", "B", "aoi-2")],
  };
  const read = (...names) => {
    const units = names.map((name, index) => unit(name, name, form.players[index].id));
    return withRosterFile(form, { players: form.players, units }, NAMES);
  };
  assert.deepEqual(
    read("B", "A").players.map(({ id }) => id),
    ["aoi-2", "aoi"],
  );
  assert.equal(leftOut({ players: form.players }, read("C", "D")).length, 2);
});

test("a roster file changes only what its columns state", () => {
  const smoke = { id: "smoke", name: "Smoke", manual: true };
  const own = { model: "petrel", at: [1, 2], weapons: ["pistol"], abilities: [{ ...smoke, cost: 10 }] };
  const form = {
    title: "Sunday",
    players: [{ ...player("p", "Aoi", "blue"), commands_side: true }],
    units: [unit("u", "Alice", "p", own)],
  };
  const file = (more) => ({ players: [player("aoi", "Aoi")], units: [unit("alice", "Alice", "aoi", more)] });
  assert.deepEqual(withRosterFile(form, file(), NAMES), form);

  const next = withRosterFile(form, file({ abilities: ["flight", smoke] }), [...NAMES, "side", "gear"]);
  assert.deepEqual(next.players, [{ ...player("p", "Aoi", "red"), commands_side: true }]);
  const abilities = ["flight", { ...smoke, cost: 10 }];
  assert.deepEqual(next.units, [unit("u", "Alice", "p", { model: "petrel", at: [1, 2], abilities })]);
});

test("a set-up file changes only the keys that it states, at any depth", () => {
  const form = {
    private: true,
    board: { width: 3000 },
    house: { unit_hp: 9, unarmed: { id: "fist", power: 2 } },
    catalogue: { abilities: [{ id: "fog" }, { id: "tea", cost: 5 }] },
    referees: [{ id: "referee", name: "Mori" }],
    players: [player("aoi", "Aoi"), player("ren", "Ren")],
    units: [unit("a", "A", "aoi"), unit("b", "B", "ren")],
  };
  const stated = {
    board: { height: 2000 },
    house: { unarmed: { id: "kick" } },
    catalogue: { abilities: [{ id: "tea" }] },
    referees: [{ id: "referee" }, { id: "sato" }],
    players: [{ id: "aoi", side: "blue" }],
  };
  assert.deepEqual(withSetupFile(form, {}), form);
  assert.deepEqual(withSetupFile({ ...form, turn_limit: 9 }, { turn_limit: null }), form);
  assert.deepEqual(withSetupFile(form, stated), {
    private: true,
    board: { width: 3000, height: 2000 },
    house: { unit_hp: 9, unarmed: { id: "kick" } },
    catalogue: { abilities: [{ id: "fog" }, { id: "tea" }] },
    referees: [{ id: "referee", name: "Mori" }, { id: "sato" }],
    players: [player("aoi", "Aoi", "blue")],
    units: [unit("a", "A", "aoi")],
  });
});

test("what was saved by an attempt whose answer was lost is not added again after a reload", () => {
  const id = provisionalId();
  const typed = { players: [player(id, "Aoi")], units: [unit(provisionalId(), "Alice", id)] };
  const stored = { players: [player("aoi", "Aoi")], units: [unit("alice", "Alice", "aoi")] };
  assert.deepEqual(mergedSheet({ players: [], units: [] }, typed, stored), stored);
});

test("a name is blank if it shows nothing", () => {
  for (const blank of ["", " ", "\u3000\xa0", "\u200b", " \u200d\ufeff", "\u3164", "\u2800", "\ufe0f"])
    assert.ok(isBlank(blank), JSON.stringify(blank));
  for (const name of ["a\u200b", "ー", "👩\u200d✈\ufe0f"]) assert.ok(!isBlank(name), name);
});

test("a list of names leaves the units of those who stay", () => {
  const [aoi, ren] = ["Aoi", "Ren"].map((name) => ({ id: name.toLowerCase(), name }));
  const [alice, cleo] = [
    { id: "alice", name: "Alice", player: "aoi" },
    { id: "cleo", name: "Cleo", player: "ren" },
  ];
  const team = { players: [aoi, ren], units: [alice, cleo] };
  assert.deepEqual(withRosterFile(team, { units: [] }, ["team"]), team);
  assert.deepEqual(withRosterFile(team, { players: [aoi], units: [] }, ["team", "player"]), {
    players: [aoi],
    units: [alice],
  });
});
