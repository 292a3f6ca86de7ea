// @ts-check
// Reads a set-up's terrain for display.

/** @import { Terrain, TerrainKind } from "server" */

import { inLanguage, listOf } from "../lib/language.js";
import terms from "../lib/terms.js";

export const words = inLanguage({
  en: {
    terrain: "Terrain",
    cost: (/** @type {number} */ steps) => `${steps} steps to enter`,
    easyFor: (/** @type {string} */ traits) => ` (1 with ${traits})`,
    cover: (/** @type {number} */ amount) => `cover −${amount}`,
    blocksFire: "blocks fire",
    impassable: "impassable",
    plain: "as open ground",
  },
  ja: {
    terrain: "地形",
    cost: (/** @type {number} */ steps) => `進入に${steps}歩`,
    easyFor: (/** @type {string} */ traits) => `（${traits}なら1歩）`,
    cover: (/** @type {number} */ amount) => `遮蔽−${amount}`,
    blocksFire: "射線を遮る",
    impassable: "進入不可",
    plain: "平地と同じ",
  },
});

/**
 * Each hex that isn't open ground. The map is a hexagon round `[0, 0]`, top row first.
 * @param {Terrain} terrain
 * @returns {{ at: number[], kind: TerrainKind }[]}
 */
export function terrainHexes({ map, kinds = [] }) {
  const radius = Math.floor(map.length / 2);
  return map.flatMap((row, index) =>
    [...row].flatMap((symbol, column) => {
      const [kind, r] = [kinds.find((each) => each.symbol === symbol), radius - index];
      return kind ? [{ at: [column - radius - Math.min(r, 0), r], kind }] : [];
    }),
  );
}

/**
 * @param {Terrain | undefined} terrain
 * @param {number[]} at
 */
export function terrainAt(terrain, [q, r]) {
  return terrain && terrainHexes(terrain).find(({ at }) => at[0] === q && at[1] === r)?.kind;
}

/** @param {TerrainKind} kind */
export function effectsOf({ cost = 1, easy_for = [], cover = 0, blocks_fire, impassable }) {
  const easy = easy_for.length ? words.easyFor(listOf(easy_for.map((trait) => terms.trait[trait]))) : "";
  const effects = [
    impassable ? words.impassable : cost > 1 && words.cost(cost) + easy,
    cover < 0 && words.cover(-cover),
    blocks_fire && words.blocksFire,
  ];
  return listOf(effects.filter(Boolean)) || words.plain;
}
