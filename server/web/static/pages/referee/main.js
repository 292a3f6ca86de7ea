// A referee's page for one match: its disputes, the evidence, and every kind of ruling.

import { memberHeading } from "../../declare/heading.js";
import { keepingReminder } from "../../declare/keeping.js";
import { plainReceiptsButton } from "../../declare/receipts.js";
import { createTabs } from "../../forms/tabs.js";
import { rememberMember, tokenAtHand } from "../../joining/arriving.js";
import { matchGathering } from "../../joining/gatherings.js";
import { joinLinks } from "../../joining/links.js";
import { queryValue } from "../../lib/address.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { idInAddress, startPage } from "../../lib/page.js";
import { withToken } from "../../lib/tokens.js";
import { createBoard } from "../../match/board.js";
import { openMatch } from "../../match/feed.js";
import { createLog } from "../../match/log.js";
import { createScore } from "../../match/score.js";
import { portraitEditor } from "../../portraits/editor.js";
import portraits from "../../portraits/strings.js";
import { caseButton } from "../../ruling/case.js";
import { clockNotice } from "../../ruling/clock.js";
import { createDisputes } from "../../ruling/disputes.js";
import { openRuling } from "../../ruling/forms.js";
import { luckReport } from "../../ruling/luck.js";
import { rulingMenu } from "../../ruling/menu.js";
import { createPastRulings } from "../../ruling/past.js";
import { referredResults } from "../../ruling/referred.js";
import t from "./strings.js";

startPage({ wide: true }, async (main) => {
  const id = idInAddress();
  const feed = await openMatch(id, tokenAtHand(id));
  rememberMember(id, feed.api.token, feed.overview);
  const { timeline, overview } = feed;
  let picked = null;
  const board = createBoard(timeline, { onPick: (pick) => select(pick.id) });
  function select(unit) {
    picked = unit;
    board.select(unit);
  }

  const wanted = Number(queryValue("dispute"));
  const queue = h("div", h("a.button.small", { href: withToken("/disputes", feed.api.token) }, t.queue));
  const desk = h(
    ".stack",
    overview.role !== "referee" && notice(null, overview.role === "organiser" ? t.organiser : t.noReferee),
    overview.role === "referee" && unstartedNotice(timeline),
    clockNotice(feed, () => openRuling(feed, "set_clock")),
    createDisputes(feed, wanted).element,
    overview.role === "referee" && referredResults(feed),
    overview.role === "referee" && overview.match.tournament && queue,
    tabs(feed, () => ({ unit: picked })),
    keepingReminder(feed),
    overview.member && h("div", plainReceiptsButton(feed)),
  );
  const log = createLog(timeline, { actions: (frame) => caseButton(feed, frame), seeks: false });
  const table = h(".at-the-table", h(".stage", createScore(timeline).element, board.element), log.element);
  fill(main, memberHeading(feed), h(".refereeing", desk, table));
});

function unstartedNotice(timeline) {
  const element = h("div", notice(null, t.unstarted));
  timeline.watch(() =>
    element.toggleAttribute("hidden", Boolean(timeline.latest.phase || timeline.latest.result)),
  );
  return element;
}

function tabs(feed, preset) {
  const { role } = feed.overview;
  const menu = h(".panel", rulingMenu(feed, { preset }));
  const past = createPastRulings(feed).element;
  return createTabs({
    ...(role === "referee" && { rule: [t.rule, () => menu] }),
    rulings: [t.rulings, () => past],
    luck: [t.luck, () => luckReport(feed)],
    ...(["referee", "organiser"].includes(role) && {
      links: [t.links, () => joinLinks(feed.api, matchGathering(feed.overview, feed.timeline.latest))],
      portraits: [
        portraits.portraits,
        () => portraitEditor(feed.api, feed.path, { forGood: role === "organiser" }),
      ],
    }),
  }).element;
}
