// Whose move it is, and what to do next.

import { cutOffBadge } from "../../declare/cut-off.js";
import { pieceName } from "../../declare/names.js";
import { resultInWords, sideMark } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { listOf } from "../../lib/language.js";
import terms from "../../lib/terms.js";
import { awaitedShares, captainNames, personName, phaseName } from "../../match/reading.js";
import league from "./league-strings.js";
import { createRemedy } from "./remedy.js";
import t from "./strings.js";

export function createBanner(plan) {
  const { seat } = plan;
  const [headline, advice, who] = [h("h2"), h("p"), h("span.who")];
  const element = h(".banner", h(".row.spread", headline, who), advice, createRemedy(seat));
  headline.ariaLive = "polite";
  plan.watch(() => {
    const { status } = seat.feed;
    const [words, next] = status === "closed" ? [t.replaced, t.replacedAdvice] : inWords(plan);
    const isCutOff = status !== "connected";
    if (headline.textContent !== words) headline.textContent = words;
    advice.textContent = status === "offline" ? t.cutOff : next;
    // On a phone the heading's own badge is far below, and the banner is always in view.
    if (isCutOff) fill(who, cutOffBadge(seat.feed));
    else fill(who, seat.player && sideMark(seat.player.side), personName(seat.state, seat.id));
    element.classList.toggle("mine", seat.isAwaited && !isCutOff);
    element.dataset.moment = seat.moment;
  });
  return element;
}

function inWords(plan) {
  const { seat } = plan;
  const { phase, reaction, result, units } = seat.state;
  const side = (name) => terms.side[name];
  if (seat.isStalled)
    return [t.waitingFor(captainNames(seat.state, awaitedShares(seat.state))), t.shareAdvice];
  switch (seat.moment) {
    case "over":
      return [outcome(seat, result), t.overAdvice];
    case "paused":
      return [t.paused, t.pausedAdvice];
    case "aside":
      return [league.setAside, league.setAsideAdvice];
    case "ready":
      return [t.getReady, seat.isJoint ? t.captainsAdvice : t.readyAdvice];
    case "unready":
      if (seat.isJoint) return [t.waitingFor(captainNames(seat.state, seat.unreadySides)), t.captainsAdvice];
      return [t.waitingFor(side(seat.unreadySides[0])), t.unreadyAdvice];
    case "first":
      return [t.whoIsFirst, t.firstAdvice];
    case "react":
      return [t.yourReaction, t.reactionAdvice];
    case "reacting":
      return [t.waitingFor(side(reaction.side)), t.mayReact(terms.reaction[reaction.kind])];
    case "waiting":
      return [t.waitingFor(side(phase.side)), phaseName(phase)];
    case "done": {
      const busy = Object.values(units).filter(
        (u) => u.side === phase.side && !u.out && !phase.done.includes(u.player),
      );
      const names = new Set(busy.map(({ player }) => personName(seat.state, player)));
      return [t.waitingFor(listOf([...names])), t.doneAdvice];
    }
    default:
      return [seat.isReferee ? phaseName(phase) : t.yourPhase[phase.kind], nextStep(plan)];
  }
}

function outcome({ player }, result) {
  return player && player.side === result.winner ? t.youWin : resultInWords(result);
}

function nextStep({ seat, piece, deed, option, declaration, preview, failure, pressing, lacking }) {
  if (!piece || !seat.commands(piece)) {
    return pressing.length || !seat.isSurveyed ? t.pickAUnit : t.nothingLeft[seat.moment];
  }
  const named = (words) => t.about(pieceName(seat.state, piece.id), words);
  if (!deed) return named(t.chooseDeed);
  if (!declaration) return named(deed.options.length ? t.chooseTarget : t.noTarget);
  if (lacking) return named(lacking);
  if (failure) return named(t.notChecked);
  if (preview?.legal === false) return named(t.notAllowed);
  return named(option.needs_referee ? t.tellTheReferee : t.thenConfirm);
}
