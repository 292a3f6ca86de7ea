// @ts-check
// A hex board's terrain and its key. Only a match that has terrain loads this.

/** @import { Terrain, TerrainKind } from "server" */

import { h, svg } from "../../lib/dom.js";
import { nameOf } from "../../lib/language.js";
import { effectsOf, terrainHexes, words } from "../terrain.js";
import { hexCorners, pointList, STEP } from "./geometry.js";

const SHADES = {
  brown: "#6b5236",
  green: "#2c6b35",
  blue: "#23608f",
  grey: "#6a7078",
  yellow: "#857733",
  red: "#803a34",
  white: "#a3adb3",
};

/**
 * @param {Terrain} terrain
 * @param {(at: any) => number[]} toView
 */
export function terrainLayer(terrain, toView) {
  const hexes = terrainHexes(terrain);
  const patches = (terrain.kinds ?? []).map((kind) => {
    const centres = hexes.filter((hex) => hex.kind === kind).map(({ at }) => toView(at));
    return patch(kind, centres);
  });
  return svg("g.terrain", patches);
}

/** @param {Terrain} terrain */
export function terrainKey({ kinds = [] }) {
  const rows = kinds.map((kind) => h("li", swatch(kind), h("b", nameOf(kind)), effectsOf(kind)));
  const summary = h("summary", words.terrain, kinds.slice(0, 6).map(swatch));
  return kinds.length ? h("details.terrain-key", summary, h("ul", rows)) : "";
}

/** @param {TerrainKind} kind */
export function swatch(kind) {
  const box = { viewBox: "-90 -90 180 180", width: 22, height: 22, "aria-hidden": "true" };
  return svg("svg", box, patch(kind, [[0, 0]]));
}

/**
 * @param {TerrainKind} kind
 * @param {number[][]} centres
 */
function patch(kind, centres) {
  const outlines = centres.map(
    (centre) => `M${pointList(hexCorners(/** @type {any} */ (centre), STEP / 50))}z`,
  );
  const signs = centres.map((centre) => `M${centre.map(Math.round)}${signOf(kind)}`);
  return svg(
    "g",
    svg("title", `${nameOf(kind)}: ${effectsOf(kind)}`),
    svg("path", { d: outlines.join(""), fill: SHADES[kind.colour ?? "brown"] }),
    svg("path", { d: signs.join(""), fill: "none", stroke: "#ffffff66", "stroke-width": 6 }),
  );
}

/**
 * A sign for what it does most, so that colour is not all that tells kinds apart.
 * @param {TerrainKind} kind
 */
function signOf({ impassable, blocks_fire, cover, cost = 1 }) {
  if (impassable) return "m-42-28h84v56h-84zm0 28h84m-42-28v28m-21 0v28m42-28v28";
  if (blocks_fire) return "m-48 24l32-54 22 36 14-20 28 38";
  if (cover) return "m0 40v-20h-28l28-58 28 58h-28";
  return cost > 1 ? "m-42-14q14-16 28 0t28 0t28 0m-84 28q14-16 28 0t28 0t28 0" : "";
}
