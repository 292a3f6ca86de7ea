// What the plan would come to, or what forbids it.

import { raiseDispute } from "../../declare/dispute.js";
import { oddsInFull } from "../../declare/odds.js";
import { refusalNotice } from "../../declare/refusal.js";
import { badge, notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { nameOf } from "../../lib/language.js";
import terms, { hasLevels, isOnHexes } from "../../lib/terms.js";
import { STEP } from "../../match/map/geometry.js";
import { levelsOf } from "../../match/reading.js";
import { effectsOf, terrainAt } from "../../match/terrain.js";
import t from "./strings.js";

export function forecast(plan) {
  const { seat } = plan;
  const isPrompted = seat.moment === "react" && seat.isSurveyed;
  return [!isPrompted && mishap(seat), !seat.trouble && !seat.doubt?.resend && outlook(plan)];
}

/** What went wrong with the last declaration or question, and what can be done about it. */
export function mishap(seat) {
  const { trouble, doubt, isBusy } = seat;
  if (trouble) {
    const { problem, seq, declaration, retry } = trouble;
    if (declaration || !doubt?.resend)
      return refusalNotice(problem, { onRetry: retry, onDispute: disputer(seat, problem, seq, declaration) });
  }
  if (!doubt || isBusy) return null;
  return doubt.resend
    ? refusalNotice(doubt.problem, { onResend: doubt.resend })
    : notice("warn", t.earlierInDoubt);
}

function outlook(plan) {
  const { seat, preview, option, failure } = plan;
  if (failure) return refusalNotice(failure, { onRetry: () => plan.check() });
  if (!preview) return null;
  if (!preview.legal) return refused(plan);
  const { move, sail, checks, reaction } = preview;
  return [
    (move ?? sail) && journey(seat.timeline.setup, move ?? sail),
    checks && oddsInFull(seat.state, checks),
    !checks && !option.vary && option.text && h("p", option.text),
    reaction && h("p.muted.small", t.theyMayAnswer(terms.reaction[reaction.kind])),
    option.needs_referee && notice("warn", t.refereeRolls),
  ];
}

function journey(setup, { cost, allowance, to, engaged, minefields }) {
  const onTable = !isOnHexes(setup);
  const terrain = to?.at && terrainAt(setup.terrain, to.at);
  return h(
    "p.row",
    cost > 0 &&
      h("span", onTable ? t.spendsMm(cost, allowance) : t.spendsHexes(cost / STEP, allowance / STEP)),
    hasLevels(setup) && to && badge(null, levelsOf(setup)[to.level]),
    terrain && badge(null, `${nameOf(terrain)}: ${effectsOf(terrain)}`),
    engaged && badge("warn", t.endsInMelee),
    minefields > 0 && badge("bad", t.crossesMines(minefields)),
  );
}

function refused(plan) {
  const { seat, preview, declaration } = plan;
  const waive = () => plan.amend({ waive: [...(declaration.waive ?? []), preview.refusal.rule] });
  return refusalNotice(preview.refusal, {
    onWaive: seat.isReferee && preview.waivable && waive,
    onDispute: disputer(seat, preview.refusal, preview.seq, declaration),
  });
}

function disputer(seat, { rule, detail }, seq, refused) {
  return rule && !seat.isReferee && (() => raiseDispute(seat.feed, { seq, refused }, detail));
}
