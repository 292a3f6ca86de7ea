// A layer of pieces that keeps each one's element, and draws again only those that have changed.

import { arrange, fill, svg } from "../../lib/dom.js";

const GLIDE_MS = 450;

export class Pieces {
  element = svg("g");
  #shown = new Map();

  /** Each piece is `{ id, looks, draw, at, turn, via }`. It is drawn when one of its `looks` has changed. */
  show(pieces, { glide }) {
    const before = this.#shown;
    this.#shown = new Map(pieces.map((piece) => [piece.id, placed(piece, before.get(piece.id), glide)]));
    const elements = [...this.#shown.values()].map(({ element }) => element);
    arrange(this.element, elements);
  }

  /** Gives a class to just those pieces that pass a test. */
  mark(name, test) {
    for (const [id, { element }] of this.#shown) element.classList.toggle(name, test(id));
  }
}

function placed({ id, looks, draw, at, turn = 0, via = [] }, old, glide) {
  const element = old?.element ?? svg("g.piece", { "data-id": id });
  if (!old || looks.some((look, index) => look !== old.looks[index])) fill(element, draw());
  const transform = pose(at, turn);
  if (!old || transform !== pose(old.at, old.turn)) {
    element.style.transform = transform;
    if (old && glide) {
      const shortestTurn = ((old.turn - turn + 540) % 360) - 180;
      const poses = [pose(old.at, turn + shortestTurn), ...via.map((point) => pose(point, turn)), transform];
      element.animate({ transform: [...new Set(poses)] }, { duration: GLIDE_MS, easing: "ease-in-out" });
    }
  }
  return { element, looks, at, turn };
}

const pose = ([x, y], turn) => `translate(${x}px, ${y}px) rotate(${-turn}deg)`;
