// The scrubber: a chart of each side's strength over the match, with its turning points marked above.

import { sideMark } from "../lib/components.js";
import { fill, h, set, svg } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { measureOf, own, SIDES, strengthOf } from "./reading.js";
import t from "./strings.js";

// The chart is drawn in a box of this size, and stretched to fit.
const [WIDTH, HEIGHT, HEADROOM] = [1000, 100, 8];
const TURN_LABEL_SHARE = 0.045;
const MARK_PX = 17;
// In order of precedence, for when there is room for only one.
export const MARK_ICONS = { dispute: "flag", ruling: "gavel", kill: "close", missile: "missile" };

export function createScrubber(timeline, goTo) {
  const label = { carrier: t.carrierChart, armor: t.armorChart, hp: t.hpChart }[measureOf(timeline.setup)];
  const chart = svg("svg.chart", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": label,
  });
  const slider = h("input", {
    type: "range",
    min: 1,
    "aria-label": t.scrubber,
    oninput: () => goTo(slider.valueAsNumber),
  });
  const [marks, turns, cursor] = [h(".marks"), h(".turns", { "aria-hidden": true }), h(".cursor")];
  const element = h(".scrubber", marks, h(".plot", { title: label }, chart, cursor, slider), turns);
  const share = (seq) => (seq - 1) / Math.max(timeline.head - 1, 1);
  const story = { read: 0, strength: { red: [], blue: [] }, marks: [], turns: [] };

  function drawMarks() {
    const standing = story.marks.filter(({ seq }) => !timeline.isVoided(seq));
    const shown = withRoom(standing, (seq) => share(seq) * (marks.clientWidth || WIDTH));
    fill(
      marks,
      shown.map((mark) => markButton(timeline, mark, share(mark.seq), goTo)),
    );
  }

  timeline.watch(({ grew }) => {
    if (grew) {
      readOn(timeline, story);
      const starts = story.turns.filter(({ seq }) => !timeline.isVoided(seq));
      const labelled = spaced(starts, share);
      fill(
        chart,
        plot(timeline, story, labelled, (seq) => (share(seq) * WIDTH).toFixed(1)),
      );
      fill(
        turns,
        labelled.map(({ seq, turn }) => h("span", { style: { "--at": share(seq) } }, turn)),
      );
      drawMarks();
    }
    const position = t.eventOf(timeline.seq, timeline.head);
    set(slider, { max: timeline.head, value: timeline.seq, "aria-valuetext": position });
    cursor.style.setProperty("--at", share(timeline.seq));
  });
  new ResizeObserver(drawMarks).observe(marks);
  return { element };
}

/** Takes in the events that have come since the last time. */
function readOn(timeline, story) {
  for (const frame of timeline.frames(story.read + 1, timeline.head)) {
    const { seq } = frame;
    const [before, state] = [timeline.stateAt(seq - 1), timeline.stateAt(seq)];
    const mark = markFor(frame, state);
    if (mark) story.marks.push({ seq, ...mark });
    if (frame.type === "phase_started" && before.turn !== state.turn)
      story.turns.push({ seq, turn: state.turn });
    if (before?.units === state.units && before.carriers === state.carriers) continue;
    for (const side of SIDES) {
      const [left] = strengthOf(timeline.setup, state, side);
      if (left !== story.strength[side].at(-1)?.left) story.strength[side].push({ seq, left });
    }
  }
  story.read = timeline.head;
}

function markFor({ type, data }, state) {
  if (type === "disputed") return { kind: "dispute" };
  if (type === "ruled") return { kind: "ruling" };
  if (type === "unit_knocked_out") return { kind: "kill", side: own(state.units, data.unit).side };
  if (type === "carrier_damaged" && data.rule.startsWith("missile."))
    return { kind: "missile", side: data.side };
  return null;
}

function spaced(turns, share) {
  const kept = [];
  for (const turn of turns) {
    if (!kept.length || share(turn.seq) - share(kept.at(-1).seq) >= TURN_LABEL_SHARE) kept.push(turn);
  }
  return kept;
}

function withRoom(marks, pixelOf) {
  const byPrecedence = Object.keys(MARK_ICONS).flatMap((kind) => marks.filter((mark) => mark.kind === kind));
  const kept = [];
  for (const mark of byPrecedence) {
    if (kept.every(({ seq }) => Math.abs(pixelOf(seq) - pixelOf(mark.seq)) >= MARK_PX)) kept.push(mark);
  }
  return kept.sort((a, b) => a.seq - b.seq);
}

function markButton(timeline, { seq, kind, side }, at, goTo) {
  const title = `${t.marks[kind]}: ${timeline.frame(seq).text}`;
  const onclick = () => goTo(timeline.commitOf(seq).last);
  const attributes = {
    type: "button",
    class: [kind, side],
    title,
    "aria-label": title,
    style: { "--at": at },
    onclick,
  };
  return h("button.mark", attributes, icon(MARK_ICONS[kind]), side && sideMark(side));
}

function plot(timeline, { strength }, turns, x) {
  const most = SIDES.flatMap((side) => strength[side]).reduce((top, { left }) => Math.max(top, left), 1);
  const y = (left) => (HEIGHT - 1 - (left / most) * (HEIGHT - HEADROOM)).toFixed(1);
  const lines = SIDES.map((side) => {
    const steps = strength[side].map(({ seq, left }) => `H${x(seq)}V${y(left)}`).join("");
    const d = `M0 ${y(strength[side][0].left)}${steps}H${WIDTH}`;
    return svg("g", { class: side }, svg("path.area", { d: `${d}V${HEIGHT}H0z` }), svg("path.trend", { d }));
  });
  const voided = timeline.voidedSpans.map(
    ([first, end]) => `M${x(first)} 0H${x(end)}V${HEIGHT}H${x(first)}z`,
  );
  return [
    svg("path.ruled", { d: turns.map(({ seq }) => `M${x(seq)} 0V${HEIGHT}`).join("") }),
    lines,
    svg("path.skipped", { d: voided.join("") }),
  ];
}
