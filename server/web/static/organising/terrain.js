// @ts-check
// A hex board's terrain, typed as a text map. Kinds of the organiser's own come from a set-up file.

import { field } from "../lib/components.js";
import { h, set } from "../lib/dom.js";
import { inLanguage } from "../lib/language.js";
import { isOnHexes } from "../lib/terms.js";

const EXAMPLE = ["  . R .", " F R . .", "F . R . H", " . . R W", "  . R ."];

const t = inLanguage({
  en: {
    terrain: "Terrain",
    map: "Map",
    hint: "A hexagon round the board's centre, with one character for each hex: F forest, R river, H hill, W wall, and . open ground. Leave it empty for no terrain.",
  },
  ja: {
    terrain: "地形",
    map: "地図",
    hint: "盤面の中央を中心とする六角形を、1ヘクス1文字で書きます。Fは森、Rは川、Hは丘、Wは壁、.は平地です。空欄なら地形はありません。",
  },
});

/**
 * On another board it stays for as long as it has a map, so that the map can be taken out.
 * @param {any} setup
 * @param {string} path
 */
export function terrainField(setup, path) {
  const drawn = setup.terrain;
  if (!drawn && (!isOnHexes(setup) || setup.board === "tape")) return null;
  const input = h("textarea.text-map", {
    value: drawn?.map.join("\n"),
    rows: Math.max(drawn?.map.length ?? 0, EXAMPLE.length) + 1,
    placeholder: EXAMPLE.join("\n"),
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    oninput() {
      const map = input.value.split("\n").filter((/** @type {string} */ row) => row.trim());
      if (map.length) setup.terrain = { ...drawn, map };
      else delete setup.terrain;
    },
  });
  const labelled = set(field(t.map, input, t.hint), { "data-field": path ? `${path}.terrain` : "terrain" });
  return h("details.whole", { open: Boolean(drawn) }, h("summary", t.terrain), labelled);
}
