// @ts-check
// A team's part of the page: where it plays and against whom, and what its result is and why.

import { actionButton } from "../../forms/actions.js";
import { refereeName } from "../../joining/gatherings.js";
import { badge, notice, sideMark } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import terms from "../../lib/terms.js";
import { isSameSlip } from "../../tournament/slip.js";
import { slipInWords } from "../../tournament/slip-form.js";
import words from "../../tournament/strings.js";
import { otherSide, sideOf, teamName } from "../../tournament/view.js";
import t from "./strings.js";

/** @import { Report, ShownPairing, ShownRound, Side } from "server" */
/** @import { View } from "../../tournament/view.js" */
/** @import { Reporter } from "./reporting.js" */

/** @typedef {{ round: number, pairing: ShownPairing, side: Side }} Seat */

/**
 * @param {View} view
 * @param {(match: string, page: string) => string} linkTo
 * @param {Reporter} reporter
 */
export function teamSection(view, linkTo, reporter) {
  const [member, latest] = [view.member ?? "", view.pairings.at(-1)];
  const title = t.matchesOf(teamName(view, member));
  const seats = seatsOnShow(view);
  const idle = view.withdrawn.includes(member) ? t.withdrawn : latest && whyIdle(latest, member);
  return h(
    "section.stack.own.no-print",
    { "aria-label": title },
    h("h2", title),
    idle ? h("p.panel", idle) : !seats.length && h("p.panel.empty", t.nothingWaiting),
    seats.map((seat) => seatCard(view, seat, linkTo, reporter)),
  );
}

/**
 * @param {ShownRound} round
 * @param {string} team
 */
function whyIdle({ number, pairings, byes, absent, knockout }, team) {
  if (byes.includes(team)) return t.bye(number);
  if (absent.includes(team)) return t.sitsOut(number);
  // Its last table is still on show, and could be taken for its next.
  return knockout && !pairings.some((pairing) => sideOf(pairing, team)) && t.notThrough(number);
}

/**
 * For the list of rounds: a way to dispute a slip that the team's own part no longer shows.
 * @param {View} view
 * @param {Reporter} reporter
 */
export function earlierControls(view, reporter) {
  const shown = seatsOnShow(view).map(({ pairing }) => pairing);
  return (/** @type {ShownRound} */ { number }, /** @type {ShownPairing} */ pairing) => {
    if (
      !pairing.reported ||
      !sideOf(pairing, view.member) ||
      shown.includes(pairing) ||
      view.tournament.origin
    )
      return null;
    return h(
      "button.small",
      { type: "button", onclick: () => reporter.ask(view, number, pairing, t.disputeTitle) },
      t.dispute,
    );
  };
}

/**
 * Its next table, any others that need it, and its latest result.
 * @param {View} view
 * @returns {Seat[]}
 */
function seatsOnShow({ pairings, member, waiting }) {
  const seats = pairings.flatMap((round) =>
    round.pairings.flatMap((pairing) => {
      const side = sideOf(pairing, member);
      return side ? [{ round: round.number, pairing, side }] : [];
    }),
  );
  const [toPlay, played] = [
    seats.filter(({ pairing }) => !pairing.score),
    seats.filter(({ pairing }) => pairing.score),
  ];
  /** @param {Seat} seat */
  const isLive = ({ pairing }) =>
    pairing.reports.length > 0 || waiting.some(({ match }) => match === pairing.match);
  return [
    ...toPlay.filter((seat, index) => index === 0 || isLive(seat)),
    ...played.reverse().filter((seat, index) => index === 0 || isLive(seat)),
  ];
}

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {(match: string, page: string) => string} linkTo
 * @param {Reporter} reporter
 */
function seatCard(view, seat, linkTo, reporter) {
  const { round, pairing, side } = seat;
  const { score, reports, match } = pairing;
  const waiting = view.waiting.find((each) => each.match === match);
  const opponent = teamName(view, pairing[otherSide(side)]);
  /** @param {Report} report */
  const said = ({ team, slip, reason }) =>
    h(
      "p",
      team === view.member ? t.youReport : t.theyReport(opponent),
      unbroken(slipInWords(view, pairing, slip)),
      reason && [" ", h("q", reason)],
    );
  const next = whatNext(view, pairing, opponent);
  // A table that reports its result has played on paper, whatever its match is waiting for.
  const isPlaying = !reports.length;
  return h(
    "article.panel.stack.seat",
    { "data-key": round, "aria-label": words.round(round) },
    h(
      ".row.spread",
      h("h3", `${words.round(round)} · ${words.tableNumber(pairing.table)}`),
      isPlaying && waiting?.your_move && badge("good", t.yourMove),
    ),
    h("p", sideMark(side), t.seat(terms.side[side], opponent)),
    score &&
      h(
        "div",
        h("p", unbroken(slipInWords(view, pairing, score))),
        h("p.small.muted", whyItStands(view, pairing)),
      ),
    next && notice("warn", reports.map(said), h("p.small", next)),
    h(
      ".row",
      waiting &&
        h("a.button", { class: isPlaying && "primary", href: linkTo(waiting.match, "/play") }, t.play),
      score && !pairing.reported
        ? match && h("a.button", { href: linkTo(match, "/play") }, t.openMatch)
        : !view.tournament.origin && reportButtons(view, seat, reporter),
    ),
  );
}

/**
 * Keeps each score on one line, as a browser would break it at its dash.
 * @param {string} slip
 */
function unbroken(slip) {
  return h("b", [
    slip.split(/(\d+–\d+)/).map((part, index) => (index % 2 ? h("span.unbroken", part) : part)),
  ]);
}

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {Reporter} reporter
 */
function reportButtons(view, { round, pairing }, { ask, send }) {
  const { score, reports, match } = pairing;
  const own = reports.find(({ team }) => team === view.member);
  const theirs = reports.find(({ team }) => team !== view.member);
  /**
   * @param {string} label
   * @param {string} title
   */
  const form = (label, title, look = "") =>
    h("button", { type: "button", class: look, onclick: () => ask(view, round, pairing, title) }, label);
  const mayConfirm =
    theirs && !(own && isSameSlip(own.slip, theirs.slip)) && !(score && isSameSlip(score, theirs.slip));
  const contests = score && own && !isSameSlip(own.slip, score);
  return [
    mayConfirm &&
      actionButton(t.confirm, () => send(view, round, pairing, theirs.slip), !own && !score && "primary"),
    contests && actionButton(t.acceptResult, () => send(view, round, pairing, score)),
    own && form(t.change, t.change),
    !own &&
      (theirs || score ? form(t.dispute, t.disputeTitle) : form(t.report, t.report, match ? "" : "primary")),
  ];
}

/**
 * @param {View} view
 * @param {ShownPairing} pairing
 */
function whyItStands({ referees }, { reported, referee, status, differs }) {
  if (!reported) return status === "provisional" ? t.recordDisputed : t.recorded;
  const name = referees.find(({ id }) => id === referee)?.name ?? null;
  const why = referee ? t.enteredBy(refereeName({ id: referee, name })) : t.agreed;
  return differs ? `${why} ${t.differs}` : why;
}

/**
 * @param {View} view
 * @param {ShownPairing} pairing
 * @param {string} opponent
 */
function whatNext({ member }, { score, reports }, opponent) {
  if (!reports.length) return null;
  if (score) return t.standsMeanwhile;
  if (reports.length > 1) return t.reportsDiffer;
  return reports[0].team === member ? t.awaitsThem(opponent) : t.awaitsYou;
}
