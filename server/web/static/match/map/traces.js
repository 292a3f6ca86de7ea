// The marks that the current commit leaves on the map: moves, shots and what they did.

import { svg } from "../../lib/dom.js";
import { pieceOf } from "../reading.js";
import { clamp } from "./camera.js";
import { pointList, radians } from "./geometry.js";
import { hullOutline } from "./hull.js";

/** Returns what goes under the units, what goes over them, and where the notes are. */
export function traces({ moves, sails, shots, notes }, state, house, { toView, isHexes, places }) {
  const drawnAt = ({ id, at }) => places.get(id) ?? toView(at);
  const struckAt = (from, to) => (isCarrier(to) ? nearDeck(from, to, house, toView) : drawnAt(to));
  const under = [
    sails.map((carrier) => formerBerth(carrier, house, toView, isHexes)),
    moves.map((move) => track(move, toView)),
    shots.map((shot) => lineOfFire(shot.kind, drawnAt(shot.from), struckAt(shot.from, shot.to))),
  ];
  const noted = [];
  const over = [...notes].map(([id, { tone, text }]) => {
    const piece = pieceOf(state, id);
    const shot = shots.find(({ to }) => to.id === id);
    if (!piece) return null;
    const [x, y] = struckAt(shot?.from ?? piece, piece);
    noted.push([x, y]);
    const note = svg(
      "g.sized",
      tone === "hit" && svg("circle.burst", { r: 20 }),
      svg("text", { y: -22 }, text),
    );
    return svg("g.note", { class: tone, transform: `translate(${x} ${y})` }, note);
  });
  return { under, over, noted };
}

function formerBerth({ at, facing, side }, house, toView, isHexes) {
  const transform = `translate(${toView(at)}) rotate(${-facing})`;
  return svg("path.berth", { class: side, d: hullOutline(house, isHexes), transform });
}

function track({ side, path, carried }, toView) {
  const points = path.map(toView);
  const start = svg("g", { transform: `translate(${points[0]})` }, svg("circle.sized", { r: 4 }));
  return svg(
    "g.track",
    { class: [side, carried && "carried"] },
    svg("polyline", { points: pointList(points) }),
    start,
  );
}

function lineOfFire(kind, start, end) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const bend = kind === "missile" ? 0.25 : 0;
  const d = `M${start}q${dx / 2 + dy * bend} ${dy / 2 - dx * bend} ${dx} ${dy}`;
  const sight = svg(
    "g.sized.sight",
    svg("circle", { r: 16 }),
    svg("path", { d: "M-20 0h7M20 0h-7M0-20v7M0 20v-7" }),
  );
  const mark = svg("g", { transform: `translate(${end})` }, sight);
  return svg("g.shot", { class: kind }, svg("path.flight", { d, pathLength: 1 }), mark);
}

const isCarrier = ({ id, profile }) => id && !profile;

/** A shot at a carrier is drawn to the near part of its deck. */
function nearDeck(from, to, house, toView) {
  const [cos, sin] = [Math.cos(radians(-to.facing)), Math.sin(radians(-to.facing))];
  const [start, centre] = [toView(from.at), toView(to.at)];
  const [dx, dy] = [start[0] - centre[0], start[1] - centre[1]];
  const [long, wide] = [house.hull_length * 0.42, house.hull_width * 0.3];
  const [x, y] = [clamp(dx * cos + dy * sin, -long, long), clamp(dy * cos - dx * sin, -wide, wide)];
  return [centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos];
}
