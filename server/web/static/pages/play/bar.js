// The foot of the controls: the forecast, Confirm, and the ways to finish a phase.

import { factsForm } from "../../declare/facts-form.js";
import { pieceName } from "../../declare/names.js";
import { confirmed } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { listOf } from "../../lib/language.js";
import { personName } from "../../match/reading.js";
import { forecast } from "./forecast.js";
import { region } from "./region.js";
import t from "./strings.js";

export function createBar(plan) {
  const { seat } = plan;
  const confirm = h("button.primary", { onclick: () => plan.confirm() }, t.confirm);
  const finish = h("button", { onclick: () => finishWith(endings(seat)[0]) });
  const finishAll = h("button.quiet", { onclick: () => finishWith(endings(seat)[1]) }, t.endForAll);
  const buttons = h(".buttons", finish, finishAll, confirm);
  const outlook = region(".forecast", plan, forecast, () => [
    plan.preview,
    plan.failure,
    seat.trouble,
    seat.doubt,
    seat.isBusy,
    seat.moment === "react" && seat.isSurveyed,
  ]);

  async function finishWith(option) {
    const after = seat.survey.seq;
    const declaration = await settled(plan, option);
    if (declaration) await seat.declare(declaration, { after });
  }

  outlook.ariaLive = "polite";
  plan.watch(() => {
    const [first, second] = endings(seat);
    const isLastStep = !plan.declaration && !plan.pressing.length;
    finish.hidden = !first || !(seat.isMyPhase || seat.moment === "done");
    finishAll.hidden = finish.hidden || !second;
    finish.textContent = labelOf(seat, first);
    finish.disabled = finishAll.disabled = seat.isBusy || !seat.isSurveyed;
    finish.classList.toggle("primary", isLastStep && seat.isMyPhase);
    confirm.disabled = !plan.canConfirm;
    confirm.hidden = !plan.declaration && (isLastStep || !seat.isMyPhase);
    buttons.hidden = finish.hidden && confirm.hidden;
  });
  return h(".bar", outlook, buttons);
}

/** Who speaks for all that are left just ends the phase. Anybody else is done, and a captain may do either. */
function endings(seat) {
  const [end] = seat.offered("end_phase");
  const done = seat.offered("done").find(({ declaration }) => declaration.player === seat.id);
  return (teammatesStillPlaying(seat).length ? [done, end] : [end ?? done]).filter(Boolean);
}

function teammatesStillPlaying(seat) {
  const { units, phase } = seat.state;
  const playing = Object.values(units).filter(({ side, out }) => side === phase?.side && !out);
  const players = new Set(playing.map(({ player }) => player));
  return [...players].filter((id) => !phase.done.includes(id) && !seat.speaksFor(id));
}

function labelOf(seat, option) {
  if (option?.declaration.type === "done") return t.imDone;
  return seat.moment === "done" ? t.endForAll : t.endPhase[seat.state.phase?.kind];
}

/** The declaration, once the reader has heard what it passes up and stated any facts. Null if they back out. */
async function settled({ seat, pressing }, { declaration, facts: asked }) {
  const unfired = seat.moment === "action" && !seat.isReferee ? pressing : [];
  const cutShort = declaration.type === "end_phase" ? teammatesStillPlaying(seat) : [];
  let facts;
  const content = [
    unfired.length > 0 && h("p", t.canStillAct(listOf(unfired.map(({ id }) => pieceName(seat.state, id))))),
    cutShort.length > 0 && h("p", t.notDoneYet(listOf(cutShort.map((id) => personName(seat.state, id))))),
    asked &&
      factsForm(seat.timeline, asked, {}, (stated) => {
        facts = stated;
      }),
  ].filter(Boolean);
  const agreed = !content.length || (await confirmed(t.endQuestion, h(".stack", content), t.endIt));
  return agreed ? { ...declaration, facts } : null;
}
