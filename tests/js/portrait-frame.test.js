import assert from "node:assert/strict";
import { test } from "node:test";
import { firstSquare, moved, zoomed } from "../../server/web/static/portraits/frame.js";

const upright = { width: 3000, height: 4000 };

test("the frame starts as large as it can be, toward the top of a tall photograph", () => {
  assert.deepEqual(firstSquare(upright), { x: 0, y: 250, side: 3000 });
  assert.deepEqual(firstSquare({ width: 4000, height: 3000 }), { x: 500, y: 0, side: 3000 });
});

test("it zooms about its middle, and never leaves the photograph", () => {
  const close = zoomed(upright, firstSquare(upright), 3);
  assert.deepEqual(close, { x: 1000, y: 1250, side: 1000 });
  const cornered = moved(upright, close, 9000, 9000);
  assert.deepEqual(cornered, { x: 2000, y: 3000, side: 1000 });
  assert.deepEqual(zoomed(upright, cornered, 0.5), { x: 0, y: 1000, side: 3000 });
});
