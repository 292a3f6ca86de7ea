// @ts-check
// A match's own terrain: its map, and what each kind does.

import { table } from "../../lib/components.js";
import { h, svg } from "../../lib/dom.js";
import { nameOf } from "../../lib/language.js";
import { geometryOf } from "../../match/map/geometry.js";
import { ground } from "../../match/map/ground.js";
import { swatch, terrainLayer } from "../../match/map/terrain.js";
import { effectsOf, words } from "../../match/terrain.js";
import t from "./strings.js";

/** @param {any} setup */
export function ownTerrain(setup) {
  /** @type {import("server").Terrain | undefined} */
  const terrain = setup.terrain;
  if (!terrain?.kinds) return [];
  const geometry = geometryOf(setup);
  const picture = { viewBox: geometry.bounds.join(" "), role: "img", "aria-label": words.terrain };
  const rows = terrain.kinds.map((kind) => [h("span.row", swatch(kind), nameOf(kind)), effectsOf(kind)]);
  const map = svg(
    "svg.terrain-map",
    picture,
    ground(setup, geometry),
    terrainLayer(terrain, geometry.toView),
  );
  return [h("article.panel.house-table", h("h3", words.terrain), map, table([t.name, t.effects], rows))];
}
