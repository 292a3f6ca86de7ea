// What the server makes of a set-up as it is typed: all of its faults, and its build points.

import { faultsNotice } from "../forms/actions.js";
import { showFaults } from "../forms/faults.js";
import { notice, problemNotice, sideMark, table } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { own } from "../match/reading.js";
import { labelOf, readableFaults } from "./naming.js";
import t from "./strings.js";

const TYPING_MS = 350;

/**
 * Reviews `sheet()` now and after each `input` in `form`. `players(sheet)` are those to show, `matters(fault)`
 * picks the faults, and `onReview` is given the answer. Returns the element that sums it up.
 */
export function liveReview(api, form, { sheet, players, matters = () => true, onReview }) {
  const element = h("aside.review.stack", { "aria-label": t.review });
  let [timer, latest] = [];

  async function review() {
    const sent = structuredClone(sheet());
    latest = sent;
    const answer = await api.post("/reviews", sent).catch((problem) => ({ problem }));
    if (sent !== latest) return;
    if (answer.problem) return fill(element, problemNotice(answer.problem));
    const faults = readableFaults(answer.faults.filter(matters), sent);
    showFaults(form, []);
    const verdict = faults.length ? faultsNotice(form, faults) : notice("good", t.allWell);
    fill(element, verdict, pointsTable(players(sent), answer.player_points, sent.point_limit));
    onReview(answer);
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(review, TYPING_MS);
  });
  review();
  return element;
}

function pointsTable(players, points, limit) {
  if (!players.length) return null;
  const of = ({ id }) => own(points, id) ?? 0;
  const rows = [...new Set(players.map(({ side }) => side))].flatMap((side) => {
    const fielded = players.filter((player) => player.side === side);
    const total = fielded.reduce((sum, player) => sum + of(player), 0);
    const sum = [h("b", side && sideMark(side), t.total), h("b", t.points(total))];
    return [...fielded.map((player) => [labelOf(player), againstLimit(of(player), limit)]), sum];
  });
  return h(".panel.flush", table([t.player, { number: t.buildPoints }], rows));
}

function againstLimit(points, limit) {
  if (limit == null) return t.points(points);
  return h(points > limit ? "b.over" : "span", t.pointsOf(points, limit));
}
