// @ts-check
// A knockout, drawn as a tree.

import { badge, notice, select } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { teamLink } from "./links.js";
import { redraw } from "./redrawing.js";
import t from "./strings.js";
import { sideOf, teamName } from "./view.js";

/** @import { Bracket, ShownPairing, Stage, Tie } from "server" */
/** @import { View } from "./view.js" */

const STAGES_IN_SIGHT = { phone: 2, wide: 5 };

/**
 * The round that the reader chose to begin at, which outlasts a redraw.
 * @type {number | undefined}
 */
let chosen;

/**
 * Null until a knockout has begun. Earlier stages can be left out, which draws the later ones together.
 * @param {View} view
 */
export function bracketSection(view) {
  const { bracket } = view.standings;
  if (!bracket) return null;
  const { stages, overturned } = bracket;
  const inSight = STAGES_IN_SIGHT[matchMedia("(width < 40rem)").matches ? "phone" : "wide"];
  const first = stages.find(({ round }) => round === chosen) ?? stages[firstToShow(view, bracket, inSight)];
  const tree = h(".scrolls", { "data-key": "bracket", tabindex: 0 });
  /** @param {number} from */
  const draw = (from) =>
    redraw(
      tree,
      bracketTree(
        view,
        bracket,
        stages.filter(({ round }) => round >= from),
        teamLink,
      ),
    );
  function onchange() {
    chosen = Number(choice.value);
    draw(chosen).scrollTo(0, 0);
  }
  const names = stages.map(({ round, ties }) => [round, t.stage(ties.length * 2)]);
  const choice = select({ value: first.round, onchange }, names);
  const champion = stages.at(-1)?.ties[0].winner;
  return h(
    "section.stack.knockout",
    { "aria-label": t.bracket, "data-key": "knockout" },
    h(
      ".row.spread",
      h("h2", t.bracket),
      stages.length > 2 && h("label.row.small.no-print", t.fromStage, choice),
    ),
    champion && view.standings.finished && notice("good", h("b", t.champion(teamName(view, champion)))),
    overturned.map(({ team, instead, round, upheld }) =>
      notice(
        upheld ? "official" : "warn",
        t.overturned(teamName(view, team), teamName(view, instead), round),
        " ",
        upheld ? t.upheld : t.notUpheld,
      ),
    ),
    draw(first.round),
    h("p.small.muted", t.aboutBracket, " ", t.drawnTies[view.drawn_ties]),
  );
}

/**
 * The index of the stage in play, or of an earlier one if there is room for it and all that follow.
 * @param {View} view
 * @param {Bracket} bracket
 * @param {number} room How many stages fit.
 */
export function firstToShow(view, { stages }, room) {
  return Math.max(Math.min(view.pairings.length - stages[0].round, stages.length - room), 0);
}

/**
 * @param {View} view
 * @param {Bracket} bracket
 * @param {Stage[]} stages Any part of the bracket's, in which each has half the ties of the one before.
 * @param {(view: View, team: string) => unknown} [named]
 */
export function bracketTree(view, bracket, stages, named = teamName) {
  const columns = stages.map(({ round, ties }, depth) => {
    const name = t.stage(2 ** (bracket.stages[0].round + bracket.stages.length - round));
    const boxes = ties.map((tie) => h("li", tieBox(view, bracket, round, tie, named)));
    return h(
      ".bracket-stage",
      h("h3.eyebrow", name),
      h("ol.plain", { "aria-label": name, style: { "--span": 2 ** depth } }, boxes),
    );
  });
  return h(".bracket", { style: { "--rows": stages[0].ties.length } }, columns);
}

/**
 * @param {View} view
 * @param {Bracket} bracket
 * @param {number} number
 * @param {Tie} tie
 * @param {(view: View, team: string) => unknown} named
 */
function tieBox(view, { seeds, overturned }, number, { teams, winner }, named) {
  const round = view.pairings.at(number - 1);
  const pairing = round?.pairings.find(({ red }) => teams.includes(red));

  /** @param {string | null} team */
  function place(team) {
    if (!team) return h(".place.muted", h("span.seed"), h("span.name", round ? t.bye : t.undecided));
    const [seed, side] = [seeds.indexOf(team) + 1, pairing && sideOf(pairing, team)];
    const kills = side && !pairing?.forfeit && pairing?.score?.kills?.[side];
    const isOverturned = overturned.some((each) => each.round === number && each.team === team);
    const away =
      round &&
      !pairing &&
      !round.byes.includes(team) &&
      (round.absent.includes(team) ? t.sitsOut : t.withdrawn);
    return h(
      ".place",
      { class: [winner && (team === winner ? "won" : "muted"), team === view.member && "own-team"] },
      h("span.seed", { title: t.seed(seed) }, seed),
      h(
        "span.name",
        named(view, team),
        isOverturned && [" ", badge("warn", t.overturnedMark)],
        away && [" ", badge(null, away)],
      ),
      team === winner && [icon("check"), h("span.unseen", t.goesOn)],
      h("span.kills", { title: t.kills }, kills),
    );
  }

  const note =
    pairing &&
    noteOn(
      view,
      pairing,
      winner,
      overturned.some((each) => each.round === number + 1 && each.team === winner),
    );
  return h(".tie", teams.map(place), note && h(".note", note));
}

/**
 * @param {View} view
 * @param {ShownPairing} pairing
 * @param {string | null} goesOn
 * @param {boolean} isOverturned
 */
function noteOn({ drawn_ties }, { score, table, status }, goesOn, isOverturned) {
  if (!score) return status === "hidden" ? t.hidden : t.tableNumber(table);
  if (isOverturned) return t.overturnedMark;
  const notes = [status === "provisional" && t.provisional];
  if (score.winner) notes.push(score.forfeit && t.byForfeit);
  else if (goesOn) {
    const differ = (figures = { red: 0, blue: 0 }) => drawn_ties === "score" && figures.red !== figures.blue;
    const how = differ(score.kills) ? "kills" : differ(score.carrier_hp ?? undefined) ? "damage" : "seed";
    notes.push(score.forfeit ? t.bothForfeit : t.draw, t.settled(t.settledBy[how]));
  }
  return notes.filter(Boolean).join(" · ");
}
