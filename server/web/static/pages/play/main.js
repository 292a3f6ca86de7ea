// Playing a match, from a private link.

import { disputeButton } from "../../declare/dispute.js";
import { memberHeading } from "../../declare/heading.js";
import { keepingReminder } from "../../declare/keeping.js";
import { disputeNotices } from "../../hearing/notices.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { idInAddress, startPage } from "../../lib/page.js";
import { createBoard } from "../../match/board.js";
import { createCaption } from "../../match/caption.js";
import { createCards } from "../../match/cards.js";
import { createLog } from "../../match/log.js";
import { createScore } from "../../match/score.js";
import { createBanner } from "./banner.js";
import { createBar } from "./bar.js";
import { enter } from "./entrance.js";
import { createExtras } from "./extras.js";
import { listenForKeys } from "./keys.js";
import { createOrders } from "./orders.js";
import { showOnBoard } from "./overlay.js";
import { Plan } from "./plan.js";
import { tap } from "./pointing.js";
import { createPrompt } from "./prompt.js";
import { Seat } from "./seat.js";
import { signalTurns } from "./signal.js";
import t from "./strings.js";

startPage({ title: t.play, wide: true }, async (main) => {
  const feed = await enter(idInAddress(), main);
  fill(main, memberHeading(feed), feed.overview.member ? table(feed) : noSeat(feed));
});

function table(feed) {
  const { timeline } = feed;
  const seat = new Seat(feed);
  const plan = new Plan(seat);
  const board = createBoard(timeline, { follows: true, onPick: (picked) => tap(plan, picked) });
  const stage = h(".stage", createScore(timeline).element, board.element, createCaption(timeline).element);
  const log = createLog(timeline, { seeks: false, actions: (frame) => disputeButton(feed, frame) });
  const cards = createCards(timeline, { onPick: pickFromCard });
  const orders = createOrders(plan);
  const controls = h("section.controls", { "aria-label": t.orders }, [
    createPrompt(seat),
    disputeNotices(feed),
    orders,
    keepingReminder(feed),
    log.element,
    createBar(plan),
  ]);

  function pickFromCard(id) {
    plan.pick(id);
    controls.scrollIntoView({ block: "nearest" });
  }

  let shown = null;
  seat.watch(() => {
    if (seat.recorded === shown) return;
    shown = seat.recorded;
    // On a phone the controls may have pushed the board, and so the outcome, out of sight.
    board.element.scrollIntoView({ block: "nearest" });
    // The button that declared it is gone or disabled. A new prompt has the better claim.
    if (!controls.querySelector("[role=alertdialog]")) orders.focus({ preventScroll: true });
  });
  // A link that has been replaced can give no orders.
  feed.watch(() => controls.classList.toggle("closed", feed.status === "closed"));
  showOnBoard(plan, board);
  listenForKeys(plan);
  signalTurns(seat);
  plan.watch(() => {
    cards.select(plan.piece?.id);
    controls.ariaBusy = seat.isBusy || !(seat.isSurveyed || seat.isRolling) || plan.isLoading;
  });
  return h(".playing-table", createBanner(plan), stage, controls, createExtras(seat), cards.element);
}

function noSeat(feed) {
  return notice("warn", t.noSeat, " ", h("a", { href: feed.path }, t.watchInstead));
}
