// Geometry for choosing ground. Where a unit may go is the server's word; this only finds points in it.

import { geometryOf, ROW, radians, STEP } from "../../match/map/geometry.js";

const SAMPLE_MM = 25;
const INSIDE_MM = 12;
const FINGER_MM = 25;

const apart = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
const along = (from, to, share) => from.map((start, axis) => start + (to[axis] - start) * share);
export const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

function holds({ hexes, outlines = [], holes = [] }, point) {
  if (hexes) return hexes.some(({ at }) => isSame(at, point));
  const surrounds = (loop) => isInside(loop, point);
  return outlines.some(surrounds) && !holes.some(surrounds);
}

/** The point itself if the ground holds it, or else the nearest that it does. */
export function nearestIn(setup, ground, point) {
  if (holds(ground, point)) return point;
  const { toView } = geometryOf(setup);
  const away = (other) => apart(toView(other), toView(point));
  const candidates = ground.hexes?.map(({ at }) => at) ?? besideEdges(ground);
  return candidates.sort((a, b) => away(a) - away(b)).find((at) => holds(ground, at)) ?? point;
}

/** The hexes on a straight line, after the first. */
export function hexLine(setup, from, to) {
  const { toView, toBoard } = geometryOf(setup);
  const [q, r] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
  // Starting a hair off centre keeps the line from running along an edge.
  const start = toView(from).map((value) => value + 0.1);
  return Array.from({ length }, (_, step) => toBoard(along(start, toView(to), (step + 1) / length)));
}

/** The point `mm` from another on a facing. On hexes, it may lie between them. */
export function ahead(setup, [x, y], facing, mm) {
  const [across, up] = [Math.cos, Math.sin].map((part) => mm * part(radians(facing)));
  if (!geometryOf(setup).isHexes) return [x + across, y + up];
  const rows = up / ROW;
  return [x + across / STEP - rows / 2, y + rows];
}

/** Whether a tap was meant for a carrier's catapult spot, which on a phone is smaller than a finger. */
export function isOnCatapult(setup, { at, facing }, point) {
  const [forward, toPort] = setup.house.catapult_spot;
  const spot = ahead(setup, ahead(setup, at, facing, forward), facing + 90, toPort);
  const { isHexes, toBoard, toView } = geometryOf(setup);
  if (isHexes) return isSame(toBoard(toView(spot)), point);
  return apart(spot, point) <= setup.house.catapult_radius + FINGER_MM;
}

/** On hexes, every course is listed whole: the legs of the one that ends nearest, and then turns least. */
export function legsToHex(setup, courses, point) {
  const { toView } = geometryOf(setup);
  const miss = ({ at, legs }) => apart(toView(at), toView(point)) + Math.abs(legs[0].pivot ?? 0) / 180;
  return courses.toSorted((a, b) => miss(a) - miss(b))[0]?.legs;
}

/** The legs of the course that passes nearest to a point, with the last one shortened to end there. */
export function legsToward(courses, centre, point) {
  const tries = courses.flatMap(({ legs, at }) => {
    const [[way, length]] = Object.entries(legs.at(-1));
    if (way === "pivot") return [];
    const dot = [0, 1].reduce(
      (sum, axis) => sum + (point[axis] - centre[axis]) * (at[axis] - centre[axis]),
      0,
    );
    const share = Math.min(Math.max(dot / apart(at, centre) ** 2, 0.05), 1);
    const shortened = [...legs.slice(0, -1), { [way]: Math.round((share * length) / 10) * 10 }];
    // Of two that come as near, the one that turns less.
    return {
      legs: shortened,
      miss: apart(along(centre, at, share), point) + Math.abs(legs[0].pivot ?? 0) / 4,
    };
  });
  return tries.sort((a, b) => a.miss - b.miss)[0]?.legs;
}

function besideEdges({ outlines = [], holes = [] }) {
  return [...outlines, ...holes].flatMap(edgesOf).flatMap(([from, to]) => {
    const length = apart(from, to);
    const normal = [from[1] - to[1], to[0] - from[0]].map((part) => (part * INSIDE_MM) / length);
    const count = Math.ceil(length / SAMPLE_MM);
    const samples = Array.from({ length: count }, (_, index) => along(from, to, (index + 0.5) / count));
    return samples.flatMap((at) =>
      [1, -1].map((way) => at.map((n, axis) => Math.round(n + way * normal[axis]))),
    );
  });
}

function isInside(loop, [x, y]) {
  const crosses = ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  return edgesOf(loop).filter(crosses).length % 2 === 1;
}

const edgesOf = (loop) => loop.map((point, index) => [loop.at(index - 1), point]);
