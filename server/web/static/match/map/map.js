// The board to scale.

import { iconButton } from "../../lib/components.js";
import { fill, h, svg } from "../../lib/dom.js";
import { happenings } from "../happenings.js";
import { numberOf } from "../reading.js";
import t from "../strings.js";
import { Camera, clamp } from "./camera.js";
import { geometryOf } from "./geometry.js";
import { ground } from "./ground.js";
import { hull } from "./hull.js";
import { marker, roomForNames } from "./marker.js";
import { Pieces } from "./pieces.js";
import { minefield, shape } from "./shapes.js";
import { traces } from "./traces.js";

const LEVELS_UPWARD = ["underwater", "surface", "deck", "air"];
// A token is this wide to scale, but on screen never too small to read or needlessly large.
const TOKEN_MM = 110;
const TOKEN_PX = { drawn: 20, least: 14, most: 30 };

export function createMap(timeline, { onPick, onHover }) {
  const { setup } = timeline;
  const geometry = geometryOf(setup);
  const { toView } = geometry;
  const [carriers, units] = [new Pieces(), new Pieces()];
  const [mines, overlay, under, over] = [svg("g"), svg("g.overlay"), svg("g.traces"), svg("g.traces")];
  const layers = [ground(setup, geometry), mines, carriers.element, overlay, under, units.element, over];
  const canvas = svg("svg.map", { role: "img", "aria-label": t.map, tabindex: 0 }, layers);
  const camera = new Camera(canvas, geometry.bounds, resize);
  const marks = { selected: [], highlighted: [] };
  let markerSize;

  function resize() {
    const pixels = clamp(TOKEN_MM / camera.scale, TOKEN_PX.least, TOKEN_PX.most);
    markerSize = (camera.scale * pixels) / TOKEN_PX.drawn;
    canvas.style.setProperty("--pixel", camera.scale);
    canvas.style.setProperty("--marker", markerSize);
    showMarks();
  }

  function showMarks() {
    const named = roomForNames(Object.values(timeline.state.units), toView, markerSize);
    units.mark("named", (id) => named.has(id));
    for (const [name, ids] of Object.entries(marks)) {
      for (const layer of [carriers, units]) layer.mark(name, (id) => ids.includes(id));
    }
  }

  function show({ from }) {
    const { state } = timeline;
    const glide = isOneStepOn(timeline, from) && !matchMedia("(prefers-reduced-motion)").matches;
    const happened = happenings(timeline);
    const drawn = traces(happened, state, setup.house, geometry);
    const radius = setup.house.minefield_radius;
    canvas.classList.toggle("playing", glide);
    carriers.show(carrierPieces(state, setup.house, toView), { glide });
    units.show(unitPieces(state, happened.moves, toView), { glide });
    fill(
      mines,
      state.minefields.map((field) => minefield(field, radius, geometry, t.minefield)),
    );
    fill(under, drawn.under);
    fill(over, drawn.over);
    showMarks();
  }

  function boardPoint(event) {
    const at = geometry.toBoard(camera.pointAt(event));
    return geometry.holds(at) ? at : null;
  }

  canvas.addEventListener("click", (event) => {
    const id = event.target.closest(".piece")?.dataset.id ?? null;
    if (!camera.wasDragged) onPick?.({ at: boardPoint(event), id });
  });
  if (onHover) canvas.addEventListener("pointermove", (event) => onHover(boardPoint(event)));
  resize();
  timeline.watch((change) => (change.from !== timeline.seq || !units.element.firstChild) && show(change));

  const mark = (name, ids) => {
    marks[name] = ids;
    showMarks();
  };
  const style = { "--aspect": geometry.bounds[2] / geometry.bounds[3] };
  return {
    element: h(".board", { class: geometry.isHexes ? "land" : "sea", style }, canvas, zoomButtons(camera)),
    select: (id) => mark("selected", [id]),
    highlight: (ids) => mark("highlighted", ids),
    draw: (shapes) =>
      fill(
        overlay,
        shapes.map((wanted) => shape(wanted, setup.house, geometry)),
      ),
  };
}

/** Going on by a declaration or two is shown as motion, and any other jump as a cut. */
function isOneStepOn(timeline, from) {
  const { seq } = timeline;
  return seq > from && timeline.commitOf(seq).index - timeline.commitOf(from).index <= 3;
}

function carrierPieces({ carriers, phase }, house, toView) {
  return Object.values(carriers).map((carrier) => {
    const angle = phase?.side === carrier.side ? phase.catapult_angle : 0;
    const draw = () => hull(house, carrier, angle);
    return {
      id: carrier.id,
      looks: [carrier.hp === 0, angle],
      draw,
      at: toView(carrier.at),
      turn: carrier.facing,
    };
  });
}

function unitPieces(state, moves, toView) {
  const height = ({ out, level }) => (out ? -1 : LEVELS_UPWARD.indexOf(level));
  const stacked = Object.values(state.units).sort((a, b) => height(a) - height(b));
  return stacked.map((unit) => {
    const number = numberOf(state, unit);
    const via = moves.find(({ id }) => id === unit.id)?.path.map(toView);
    return { id: unit.id, looks: [unit, number], draw: () => marker(unit, number), at: toView(unit.at), via };
  });
}

function zoomButtons(camera) {
  return h(
    ".zoom",
    iconButton("plus", t.zoomIn, () => camera.zoomBy(1.5)),
    iconButton("minus", t.zoomOut, () => camera.zoomBy(1 / 1.5)),
    iconButton("fit", t.zoomToFit, () => camera.zoomBy(0)),
  );
}
