import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "../../server/web/static/match/timeline.js";
import { followUndoing } from "../../server/web/static/match/undoing.js";

const declared = (text) => ({ type: "declared", opens: true, text });
const ruled = (data) => ({ type: "ruled", opens: true, lasting: true, text: "ruling", data });
const rewound = (voids) => ({ type: "rewound", text: "back", voids });
const corrected = (text, replaces) => ({ type: "corrected", text, data: { replaces } });

/** What is announced as each batch of frames arrives, after a start and a move at events 1 and 2. */
function announced(...batches) {
  const [timeline, said] = [new Timeline(), []];
  const append = (frames) =>
    timeline.append(
      frames.map((frame, i) => ({ data: {}, patch: [], seq: timeline.head + 1 + i, ...frame })),
    );
  append([{ type: "match_created", opens: true }, declared("move")]);
  followUndoing(timeline, ({ voided, told }) => said.push([...voided, ...told].map(({ text }) => text)));
  batches.forEach(append);
  return said;
}

test("a rewind names the entries and corrections that it voids, but not a latecomer that it keeps", () => {
  const corrections = [ruled({}), corrected("hp"), corrected("latecomer")];
  const rewind = [ruled({ rewind_to: 1 }), rewound([2, 7]), corrected("latecomer", 5)];
  assert.deepEqual(announced(corrections, rewind), [["move", "hp", "back"]]);
});

test("a take-back is announced though it rewinds nothing, and an ordinary ruling is not", () => {
  const takeBack = [ruled({ take_back: 3 }), { type: "ruling_taken_back", text: "taken back" }];
  assert.deepEqual(announced([ruled({ call_time: true })], takeBack), [["taken back"]]);
});

test("two undos that arrive together each name their own entry", () => {
  const undos = [ruled({ rewind_to: 2 }), rewound([3, 5]), ruled({ rewind_to: 1 }), rewound([2, 7])];
  assert.deepEqual(announced([declared("shot"), ...undos]), [
    ["shot", "back"],
    ["move", "back"],
  ]);
});

test("shares and declines are not counted, and a roll that is given up names its declaration", () => {
  const parts = ["decline", "share", "share"].map((type) => ({ ...declared(type), data: { type } }));
  assert.deepEqual(announced([...parts, ruled({ rewind_to: 1 }), rewound([2, 7])]), [["move", "back"]]);
  const abandoned = { type: "roll_abandoned", text: "no roll", voids: [2, 3] };
  assert.deepEqual(announced([ruled({ renew_dice: true }), abandoned]), [["move", "no roll"]]);
});
