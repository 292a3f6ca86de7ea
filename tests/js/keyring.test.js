import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { test } from "node:test";
import { Keyring, ORGANISER } from "../../server/web/static/lib/keyring.js";

globalThis.crypto ??= webcrypto; // Node 18 has no such global.

const REMEMBER = { remember: true };

function shelf(entries = {}, { lasts = true } = {}) {
  const values = new Map(Object.entries(entries));
  return {
    get: (name) => values.get(name) ?? null,
    set: (name, value) => values.set(name, value) && lasts,
    keys: (prefix) => [...values.keys()].filter((name) => name.startsWith(prefix)),
    holds: (token) => JSON.stringify([...values]).includes(token),
  };
}

test("a name leads another tab to the same seat, though the browser has since taken another in that match", () => {
  const browser = shelf();
  const [referee, player] = [new Keyring(shelf(), browser), new Keyring(shelf(), browser)];
  referee.keep("m", "the-referees", REMEMBER);
  player.keep("m", "the-players", REMEMBER);
  const opened = new Keyring(shelf(), browser);
  assert.equal(opened.named(referee.nameOf("the-referees")), "the-referees");
  assert.equal(opened.get("m", REMEMBER), "the-players");
  assert.equal(new Keyring(shelf(), shelf()).named(referee.nameOf("the-referees")), null);
});

test("a token that only a tab keeps has a name too, and one that nothing keeps has none", () => {
  const keyring = new Keyring(shelf(), shelf());
  keyring.keep("disputes", "perhaps-the-organisers");
  assert.equal(keyring.named(keyring.nameOf("perhaps-the-organisers")), "perhaps-the-organisers");
  assert.equal(keyring.nameOf("just-issued"), null);
});

test("the organiser's token is never a seat, and has a name even where nothing is stored", () => {
  const keyring = new Keyring(shelf({}, { lasts: false }), shelf({}, { lasts: false }));
  keyring.keep(ORGANISER, "master", REMEMBER);
  keyring.keep("m", "master", REMEMBER);
  keyring.keep("n", "a-players", REMEMBER);
  assert.deepEqual([keyring.seats, keyring.remembered("m")], [[], null]);
  assert.deepEqual([keyring.nameOf("master"), keyring.nameOf("a-players")], [ORGANISER, null]);
});

test("what an older version stored opens, and signing out takes every copy of the organiser's token", () => {
  const browser = shelf({ "token:organiser": "master", "token:t": "master", "token:m": "a-players" });
  const asleep = shelf({ "token:private": "master", "token:m": "a-players" });
  const signing = new Keyring(shelf(), browser);
  assert.deepEqual(
    signing.seats.map(({ scope, token }) => [scope, token]),
    [["m", "a-players"]],
  );
  signing.forget(["master"]);
  const woken = new Keyring(asleep, browser);
  assert.deepEqual([browser.holds("master"), asleep.holds("master")], [false, false]);
  assert.equal(woken.get("m"), "a-players");
});

test("only a page that used a forgotten token must leave, even if a later page of its tab caught up first", () => {
  const [browser, tab] = [shelf(), shelf()];
  const [cached, table] = [new Keyring(tab, browser), new Keyring(shelf(), browser)];
  cached.keep(ORGANISER, "master", REMEMBER);
  table.keep("m", "the-referees", REMEMBER);
  assert.equal(cached.catchUp(), false);
  new Keyring(tab, browser).forget(["master"]);
  new Keyring(tab, browser).keep("m", "given-later");
  assert.deepEqual([cached.catchUp(), table.catchUp()], [true, false]);
  assert.equal(tab.get("token:m"), "given-later");
});
