import assert from "node:assert/strict";
import { test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import { Connection } from "../../server/web/static/lib/connection.js";

/** Each request is when it starts, when it ends, and any status that it fails with. Gives what watchers heard. */
async function heard(...requests) {
  const clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout"] });
  const [connection, told] = [new Connection(), []];
  connection.watch((news) => clock.now && told.push([clock.now, news ?? connection.isSlow]));
  for (const [start, end, status] of requests) {
    const request = new Promise((resolve, reject) =>
      setTimeout(() => (status === undefined ? resolve() : reject({ status })), end),
    );
    setTimeout(() => connection.waitFor(request).catch(() => {}), start);
  }
  await clock.runAllAsync();
  clock.uninstall();
  return told;
}

test("a prompt answer or a prompt failure is no news", async () => {
  assert.deepEqual(await heard([0, 1000], [0, 1000, 0]), []);
});

test("it is slow within two seconds, and until the last slow request has ended", async () => {
  assert.deepEqual(await heard([0, 3000], [1000, 5000, 422], [2000, 2100]), [
    [1500, true],
    [5000, false],
  ]);
});

test("a slow request that is never answered is told as silence", async () => {
  assert.deepEqual((await heard([0, 10_000, 0]))[1], [10_000, "silence"]);
});
