// @ts-check
// The square of a photograph that becomes a portrait. All lengths are in the photograph's own pixels.

export const MOST_ZOOM = 8;

/**
 * @typedef {{ width: number, height: number }} Size
 * @typedef {{ x: number, y: number, side: number }} Square `x` and `y` are its top left corner.
 */

/**
 * As large as it can be. A figure stands upright, so in a tall photograph its head is near the top.
 * @param {Size} photograph
 * @returns {Square}
 */
export function firstSquare({ width, height }) {
  const side = Math.min(width, height);
  return { x: (width - side) / 2, y: (height - side) / 4, side };
}

/**
 * @param {Size} photograph
 * @param {Square} square
 * @param {number} across
 * @param {number} down
 * @returns {Square}
 */
export function moved({ width, height }, { x, y, side }, across, down) {
  return { x: within(x + across, 0, width - side), y: within(y + down, 0, height - side), side };
}

/**
 * About its middle, as far as the photograph's edges allow.
 * @param {Size} photograph
 * @param {Square} square
 * @param {number} zoom
 */
export function zoomed(photograph, square, zoom) {
  const side = firstSquare(photograph).side / within(zoom, 1, MOST_ZOOM);
  const shift = (square.side - side) / 2;
  return moved(photograph, { ...square, side }, shift, shift);
}

/** @type {(value: number, least: number, most: number) => number} */
const within = (value, least, most) => Math.min(Math.max(value, least), most);
