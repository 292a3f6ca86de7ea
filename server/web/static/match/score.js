// The score: each side's carrier and kills, with the turn and phase between them.

import { resultInWords, sideMark } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { listOf } from "../lib/language.js";
import { nameLink } from "../lib/names.js";
import terms from "../lib/terms.js";
import { meter, setMeter } from "./meter.js";
import {
  awaitedShares,
  captainNames,
  lineUp,
  measureOf,
  phaseName,
  SIDES,
  strengthOf,
  unreadySides,
} from "./reading.js";
import t from "./strings.js";

/** With `linksNames`, each name leads to its page. */
export function createScore(timeline, { linksNames = false } = {}) {
  const [red, blue] = SIDES.map((side) => sideScore(timeline, side, linksNames));
  const middle = h(".moment");
  timeline.watch(() => fill(middle, moment(timeline)));
  return { element: h(".score", red, middle, blue) };
}

function sideScore(timeline, side, linksNames) {
  const { setup } = timeline;
  const measure = { carrier: t.carrierHp, armor: t.armorLeft, hp: t.hpLeft }[measureOf(setup)];
  const [names, figure, kills] = [h("span.names"), h("span.figure"), h("span.kills")];
  const bar = meter([0, 1], `${terms.side[side]}: ${measure}`);
  timeline.watch(() => {
    const { state } = timeline;
    const [left, full] = strengthOf(setup, state, side);
    const players = Object.values(state.players);
    const text = lineUp(players, side);
    const links = () => players.filter((one) => one.side === side).map(nameLink);
    // A link that stays as it is keeps the focus while the match plays.
    if (text !== names.textContent) fill(names, text && linksNames ? asList(links()) : text);
    kills.textContent = t.kills(state.kills[side]);
    fill(figure, h("b", left), h("span", `/${full}`));
    setMeter(bar, [left, full]);
  });
  const who = h(".who", h("b", sideMark(side), terms.side[side]), figure, names);
  return h(".side-score", { class: side }, who, bar, h(".tally", h("span", measure), kills));
}

const asList = (names) => names.map((name, index) => [index > 0 && listOf(["", ""]), name]);

function moment({ setup, state }) {
  const { turn, phase, result, reaction, ledger } = state;
  if (result) return [h("b.result", resultInWords(result)), h("span", t.turn(turn))];
  const awaited = setup.dice === "joint" && awaitedCaptains(state);
  if (!phase) return [h("b", t.notStarted), awaited];
  const limit = ledger.clock.last_turn ?? ledger.clock.turn_limit;
  const doing = reaction
    ? [sideMark(reaction.side), t.mayReact(terms.side[reaction.side])]
    : [sideMark(phase.side), phaseName(phase)];
  return [
    h("b", t.turn(turn), limit && h("small", ` / ${limit}`)),
    awaited || h("span", ledger.paused ? t.paused : doing),
  ];
}

function awaitedCaptains(state) {
  const [shares, unready] = [awaitedShares(state), unreadySides(state)];
  const words = shares.length
    ? t.awaitsShare(captainNames(state, shares))
    : unready.length > 0 && t.awaitsReady(captainNames(state, unready));
  return words && h("span.awaited", { title: words }, words);
}
