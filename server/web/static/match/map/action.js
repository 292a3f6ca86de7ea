// Where on the board the action is, for the camera.

import { radians } from "./geometry.js";

const ROOM_MM = 240;
const LEAST_MM = 1100;

/** A box round everywhere that units stand in this phase, so that the view holds still through it. */
export function actionBox(timeline, { toView, bounds }, { withCarriers }) {
  const { hull_length } = timeline.setup.house;
  const points = phaseEnds(timeline).flatMap(({ units, carriers }) => [
    ...Object.values(units).flatMap(({ out, at }) => (out ? [] : [toView(at)])),
    ...Object.values(withCarriers ? carriers : {}).flatMap(({ at, facing }) =>
      bowAndStern(toView(at), facing, hull_length),
    ),
  ]);
  return points.length ? boxRound(points) : bounds;
}

/** `[x, y, width, height]`, with some room to spare. */
export function boxRound(points) {
  const [across, down] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const length = Math.max(most - least + 2 * ROOM_MM, LEAST_MM);
    return { start: (least + most - length) / 2, length };
  });
  return [across.start, down.start, across.length, down.length];
}

/** Short of the very ends, since the room round the box takes those in. */
function bowAndStern([x, y], facing, length) {
  const [cos, sin] = [Math.cos(radians(facing)), Math.sin(radians(facing))];
  return [-0.38 * length, 0.38 * length].map((along) => [x + along * cos, y - along * sin]);
}

function phaseEnds(timeline) {
  const { state, seq } = timeline;
  const isSamePhase = (other) => other && other.phase?.number === state.phase?.number;
  const [first, last] = [-1, 1].map((direction) => {
    let end = seq;
    while (isSamePhase(timeline.stateAt(end + direction))) end += direction;
    return timeline.stateAt(end);
  });
  return [first, state, last];
}
