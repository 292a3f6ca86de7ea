// Between board points and the drawing, which is in millimetres with y running down.

import { hasLevels, isOnHexes } from "../../lib/terms.js";

export const STEP = 150;
export const ROW = (STEP * Math.sqrt(3)) / 2;

/** `bounds` is `[x, y, width, height]`. */
export function geometryOf(setup) {
  return isOnHexes(setup) ? hexes(setup.board, !hasLevels(setup)) : table(setup.board);
}

export const pointList = (points) => points.map((point) => point.join(",")).join(" ");

export function hexCorners([x, y], inset = 0) {
  const reach = STEP / Math.sqrt(3) - inset;
  const angles = [30, 90, 150, 210, 270, 330].map(radians);
  return angles.map((angle) => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)].map(Math.round));
}

export const radians = (degrees) => (degrees * Math.PI) / 180;

function table({ width, height }) {
  return {
    isHexes: false,
    bounds: [0, -height, width, height],
    toView: ([x, y]) => [x, -y],
    toBoard: ([x, y]) => [Math.round(x), Math.round(-y)],
    holds: ([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height,
  };
}

/** On a flat board no two units share a hex. */
function hexes({ radius }, isFlat) {
  const [across, down] = [STEP * (radius + 0.5), ROW * (radius + 2 / 3)];
  return {
    isHexes: true,
    isFlat,
    bounds: [-across, -down, 2 * across, 2 * down],
    toView: ([q, r]) => [STEP * (q + r / 2), -ROW * r],
    toBoard: ([x, y]) => nearestHex(x / STEP + y / ROW / 2, -y / ROW),
    holds: ([q, r]) => Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r)) <= radius,
  };
}

/** Rounds all three cube coordinates, and works out again the one that moved most. */
function nearestHex(q, r) {
  const exact = [q, r, -q - r];
  const rounded = exact.map(Math.round);
  const errors = exact.map((value, axis) => Math.abs(value - rounded[axis]));
  rounded[errors.indexOf(Math.max(...errors))] -= rounded[0] + rounded[1] + rounded[2];
  return [rounded[0] + 0, rounded[1] + 0];
}
