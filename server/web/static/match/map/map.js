// The board to scale.

import { iconButton } from "../../lib/components.js";
import { fill, h, svg } from "../../lib/dom.js";
import { happenings } from "../happenings.js";
import { isShare, levelsOf, numberOf, pieceOf } from "../reading.js";
import t from "../strings.js";
import { actionBox, boxRound } from "./action.js";
import { Camera, clamp } from "./camera.js";
import { pins, spreadOut } from "./crowding.js";
import { geometryOf } from "./geometry.js";
import { listenForGestures, zoomButtons } from "./gestures.js";
import { ground } from "./ground.js";
import { hull } from "./hull.js";
import { marker, roomForNames } from "./marker.js";
import { Pieces } from "./pieces.js";
import { minefield, shape, tag } from "./shapes.js";
import { traces } from "./traces.js";

const LEVELS_UPWARD = ["underwater", "surface", "deck", "air"];
// A token is this wide to scale, but on screen never too small to read or needlessly large.
const TOKEN_MM = { table: 76, hexes: 96 };
const TOKEN_PX = { drawn: 20, least: 16, most: 32 };
const PORTRAIT_GROWTH = 1.3;
const SCALE_BAR_MM = 600;

export class MapBoard {
  #carriers = new Pieces();
  #units = new Pieces();
  #layers = {
    mines: svg("g"),
    overlay: svg("g.overlay"),
    under: svg("g.traces"),
    over: svg("g.traces"),
    tags: svg("g"),
  };
  #tags = [];
  #places = new Map();
  #marks = { selected: [], highlighted: [] };
  #follow = iconButton("target", t.followAction, () => this.#camera.follow());
  #scaleBar = h(".scale-bar", `${SCALE_BAR_MM} mm`);
  #camera;
  #scale = null;

  constructor(timeline, { onPick, follows = false }) {
    const geometry = geometryOf(timeline.setup);
    const { mines, overlay, under, over, tags } = this.#layers;
    const layers = [mines, this.#carriers.element, overlay, under, this.#units.element, over, tags];
    const canvas = svg(
      "svg.map",
      { role: "img", "aria-label": t.map, tabindex: 0 },
      ground(timeline.setup, geometry),
      layers,
    );
    const style = { "--aspect": geometry.bounds[2] / geometry.bounds[3] };
    Object.assign(this, { timeline, geometry, canvas, house: timeline.setup.house });
    this.#camera = new Camera(canvas, geometry.bounds, follows, () => this.#rescale());
    this.element = h(
      ".board",
      { style },
      canvas,
      !geometry.isHexes && this.#scaleBar,
      zoomButtons(this.#camera, this.#follow),
    );

    listenForGestures(this.#camera, (event) => {
      onPick?.({ at: this.#pointAt(event), id: event.target.closest(".piece")?.dataset.id ?? null });
    });
    timeline.watch(({ from }) => (from !== timeline.seq || this.#scale === null) && this.#advance(from));
    this.#rescale();
    if (timeline.setup.terrain) this.#showTerrain(timeline.setup.terrain);
    timeline.portraits.watch(() => this.#scale !== null && this.#resize());
  }

  select = (id) => this.#showMarks({ selected: [id] });
  highlight = (ids) => this.#showMarks({ highlighted: ids });
  tag = (tags) => this.#showTags(tags);
  focus = (points) =>
    points.length ? this.#camera.frame(boxRound(points.map(this.geometry.toView))) : this.#camera.follow();
  draw = (shapes) => {
    const drawn = shapes.map((wanted) => shape(wanted, this.house, this.geometry));
    fill(this.#layers.overlay, drawn);
  };

  /** One unit of a marker's drawing, in millimetres. */
  get #markerSize() {
    const { scale } = this.#camera;
    const { isHexes } = this.geometry;
    const wanted = TOKEN_MM[isHexes ? "hexes" : "table"] / scale;
    // A face needs more room than a number does, but a hex has none to give.
    const growth = this.timeline.portraits.size && !isHexes ? PORTRAIT_GROWTH : 1;
    return (growth * scale * clamp(wanted, TOKEN_PX.least, TOKEN_PX.most)) / TOKEN_PX.drawn;
  }

  async #showTerrain(terrain) {
    const module = await import("./terrain.js").catch(() => null);
    if (!module) return void this.element.append(h(".terrain-key", t.terrainNotLoaded));
    this.canvas.querySelector(".ground").append(module.terrainLayer(terrain, this.geometry.toView));
    this.element.append(module.terrainKey(terrain));
  }

  #pointAt(event) {
    const at = this.geometry.toBoard(this.#camera.pointAt(event));
    return this.geometry.holds(at) ? at : null;
  }

  #advance(from) {
    const { timeline, geometry, house } = this;
    const glide = isOneStepOn(timeline, from) && !matchMedia("(prefers-reduced-motion)").matches;
    const mines = timeline.state.minefields.map((field) =>
      minefield(field, house.minefield_radius, geometry),
    );
    this.#camera.track(actionBox(timeline, geometry, { withCarriers: !this.#camera.isNarrow }), { glide });
    fill(this.#layers.mines, mines);
    this.#carriers.show(carrierPieces(timeline.state, house, geometry), { glide });
    this.#showUnits({ glide });
  }

  #rescale() {
    const { scale, follows } = this.#camera;
    this.#follow.ariaPressed = follows;
    if (scale === this.#scale) return;
    this.#scale = scale;
    this.#scaleBar.style.setProperty("width", `${SCALE_BAR_MM / scale}px`);
    this.canvas.style.setProperty("--pixel", scale);
    this.#resize();
  }

  #resize() {
    this.canvas.style.setProperty("--marker", this.#markerSize);
    this.#showUnits({ glide: false });
  }

  #showUnits({ glide }) {
    const { timeline, geometry } = this;
    const [units, size] = [Object.values(timeline.state.units), this.#markerSize];
    const places = spreadOut(units, geometry, size);
    const happened = happenings(timeline);
    const { under, over, noted } = traces(happened, timeline.state, this.house, { ...geometry, places });
    const named = roomForNames(units, places, size, happened.shots, noted);
    this.canvas.classList.toggle("playing", glide);
    this.#units.show(unitPieces(timeline, places, happened.moves, geometry), { glide });
    this.#units.mark("named", (id) => named.has(id));
    fill(this.#layers.under, pins(units, places, geometry, size), under);
    fill(this.#layers.over, over);
    this.#places = places;
    this.#showMarks({});
    this.#showTags(this.#tags);
  }

  #showTags(tags) {
    this.#tags = tags;
    const drawn = tags.map(({ id, text }) => {
      const piece = pieceOf(this.timeline.state, id);
      return piece && tag(this.#places.get(id) ?? this.geometry.toView(piece.at), text);
    });
    fill(this.#layers.tags, drawn);
  }

  #showMarks(changes) {
    for (const [name, ids] of Object.entries(Object.assign(this.#marks, changes))) {
      for (const layer of [this.#carriers, this.#units]) layer.mark(name, (id) => ids.includes(id));
    }
  }
}

/** Going on by a declaration or two is shown as motion, and any other jump as a cut. */
function isOneStepOn(timeline, from) {
  const { seq } = timeline;
  if (seq <= from) return false;
  const passed = timeline.commits.slice(timeline.commitOf(from).index + 1, timeline.commitOf(seq).index + 1);
  return passed.filter(({ first }) => !isShare(timeline.frame(first))).length <= 3;
}

function carrierPieces({ carriers, phase }, house, { toView, isHexes }) {
  return Object.values(carriers).map((carrier) => {
    const { id, side, hp, at, facing } = carrier;
    const angle = phase?.side === side ? phase.catapult_angle : 0;
    const draw = () => hull(house, carrier, angle, isHexes);
    return { id, looks: [hp === 0, angle], draw, at: toView(at), turn: facing };
  });
}

function unitPieces({ setup, state, portraits }, places, moves, { toView }) {
  const height = ({ out, level }) => (out ? -1 : LEVELS_UPWARD.indexOf(level));
  const stacked = Object.values(state.units).sort((a, b) => height(a) - height(b));
  return stacked.map((unit) => {
    const { id } = unit;
    const number = numberOf(state, unit);
    const path = moves.find((move) => move.id === id)?.path ?? [];
    const via = path.slice(1, -2).map(toView);
    const looks = [unit, number, portraits.get(id)];
    return { id, looks, draw: () => marker(...looks, levelsOf(setup)), at: places.get(id), via };
  });
}
