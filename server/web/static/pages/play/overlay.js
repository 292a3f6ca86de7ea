// The plan, drawn on the board.

import { percent } from "../../declare/odds.js";
import { pieceOf, piecesOf } from "../../match/reading.js";
import { catapultBar } from "./catapult.js";
import { ahead } from "./ground.js";
import { targetField } from "./pointing.js";

const POINTER_MM = 130;

export function showOnBoard(plan, board) {
  let framed = [];
  board.element.append(catapultBar(plan));
  plan.watch(() => {
    board.select(plan.piece?.id);
    board.highlight(targetsOf(plan));
    board.draw(plan.piece?.at && plan.deed ? shapesOf(plan).flat().filter(Boolean) : []);
    board.tag(plan.deed?.aims === "target" ? oddsTags(plan.deed) : []);
    const frame = [plan.deed?.key, plan.option?.declaration.boost];
    if (plan.isLoading || frame.every((part, index) => part === framed[index])) return;
    framed = frame;
    board.focus(plan.piece?.at && plan.deed ? pointsOfInterest(plan) : []);
  });
}

const groundOf = ({ deed, option }) => (deed.aims === "point" ? deed.opening : option)?.ground;

function victimsOf(checks = []) {
  return checks.flatMap(({ victims = [] }) => victims.map(({ target }) => target));
}

/** Those that the plan would strike or, until it names any, those that it could. */
function targetsOf({ deed, declaration, preview }) {
  if (!deed) return [];
  const named = [declaration?.[targetField(deed)], declaration?.targets ?? [], victimsOf(preview?.checks)];
  const chosen = named.flat().filter(Boolean);
  return chosen.length ? chosen : offeredTargets(deed);
}

function offeredTargets(deed) {
  return deed.options.flatMap(
    ({ declaration, checks }) => declaration[targetField(deed)] ?? victimsOf(checks),
  );
}

function pointsOfInterest(plan) {
  const { hexes = [], outlines = [] } = groundOf(plan) ?? {};
  const targets = offeredTargets(plan.deed).map((id) => pieceOf(plan.seat.state, id).at);
  const points = [...hexes.map(({ at }) => at), ...outlines.flat(), ...targets];
  // A phone has room only for what is within reach.
  const others = matchMedia("(width < 60rem)").matches ? [] : piecesOf(plan.seat.state);
  return [plan.piece.at, ...points, ...others.filter(({ out }) => !out).map(({ at }) => at)];
}

function shapesOf(plan) {
  const { hexes, outlines = [], holes } = groundOf(plan) ?? {};
  const reach = hexes ? { cells: hexes.map(({ at }) => at) } : outlines.map((area) => ({ area, holes }));
  const tone = plan.preview?.legal === false ? "bad" : "good";
  const marks = [plan.declaration && (MARKS[plan.declaration.type] ?? strike)(plan)].flat(2).filter(Boolean);
  return [reach, marks.map((mark) => ({ tone, ...mark })), flight(plan)];
}

/** Where the catapult would throw its flyer. */
function flight({ preview }) {
  const to = preview?.launch?.data.to;
  return to && { tone: "good", ring: to.at, mm: 45 };
}

const MARKS = {
  move({ seat, piece, declaration: { path = [] }, preview }) {
    const { at, facing } = preview?.move?.to ?? { at: path.at(-1) };
    return [
      path.length > 0 && { line: [piece.at, ...(preview?.move?.path ?? path)] },
      at && { ring: at, mm: 45 },
      facing !== undefined && { line: [at, ahead(seat.timeline.setup, at, facing, POINTER_MM)] },
    ];
  },
  sail: ({ piece, preview }) =>
    preview?.sail && [
      { line: [piece.at, preview.sail.at] },
      { hull: preview.sail.at, facing: preview.sail.facing },
    ],
  aim_catapult({ seat, piece, declaration }) {
    const { setup } = seat.timeline;
    const half = setup.house.hull_length / 2;
    const bow = ahead(setup, piece.at, piece.facing, half);
    return { line: [bow, ahead(setup, bow, piece.facing + (declaration.angle ?? 0), half)] };
  },
};

function strike(plan) {
  const { seat, piece, deed, declaration } = plan;
  const ends = declaration.at ? [declaration.at] : [];
  const named = [declaration[targetField(deed)], declaration.targets].flat().filter(Boolean);
  const lines = [...ends, ...named.map((id) => pieceOf(seat.state, id)?.at ?? piece.at)];
  return [
    lines.map((end) => ({ line: [piece.at, end] })),
    ends.map((ring) => ({ ring, mm: deed.radius ?? 45 })),
  ];
}

function oddsTags({ options }) {
  return options.flatMap(({ declaration: { target }, hit }) =>
    target && hit ? { id: target, text: percent(hit) } : [],
  );
}
