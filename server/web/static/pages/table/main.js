// One screen on which a referee enters a whole match that is measured by tape.

import { memberHeading } from "../../declare/heading.js";
import { keepingReminder } from "../../declare/keeping.js";
import { receiptsButton } from "../../declare/receipts.js";
import { queryValue, setQueryValue } from "../../lib/address.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { idInAddress, startPage } from "../../lib/page.js";
import { tokenFor, withToken } from "../../lib/tokens.js";
import { createClock } from "../../match/clock.js";
import { createLog } from "../../match/log.js";
import { createScore } from "../../match/score.js";
import { Composer } from "./composer.js";
import { connect, openOutbox } from "./connect.js";
import { listenToKeys } from "./keyboard.js";
import { createPanel } from "./panel.js";
import { guardAgainstReload } from "./reloading.js";
import { createRoster } from "./roster.js";
import { clockWarning } from "./rulings.js";
import { draftAmending } from "./steps/amending.js";
import t from "./strings.js";
import { createWaiting } from "./waiting.js";

let outbox = null;
let shown = null;

startPage({ wide: true }, (main) => {
  const id = idInAddress();
  return connect(id, tokenFor(id, { remember: true }), (feed) => show(main, feed));
});

function show(main, feed) {
  const link = (path, label, target) =>
    h("a.button", { href: withToken(feed.path + path, feed.api.token), target }, label);
  const heading = memberHeading(feed, [link("/print", t.print, "_blank")]);
  if (feed.overview.role !== "referee") return fill(main, heading, notice("warn", t.refereesOnly));
  if (feed.timeline.setup.board !== "tape") {
    return fill(main, heading, notice(null, h("p", t.tapeOnly), link("/play", t.toPlay)));
  }
  shown?.abort();
  shown = new AbortController();
  const { signal } = shown;
  outbox ??= openOutbox(feed);
  feed.timeline.watch(() => outbox.obstacle?.isRefusal && outbox.refresh());
  const composer = new Composer(feed, outbox, signal);
  const stage = h(".stage", createScore(feed.timeline).element, createClock(feed));
  const aside = h(
    ".aside",
    createWaiting(composer),
    feed.isRemembered ? notice("warn", t.remembered) : logOf(composer),
    keepingReminder(feed),
    h(".row", receiptsButton(feed)),
  );
  const warning = notice("bad", t.nothingIsKept);
  outbox.watch(() => {
    warning.hidden = outbox.isLasting;
  });
  fill(
    main,
    heading,
    warning,
    clockWarning(composer),
    stage,
    h(".desk", createRoster(composer), createPanel(composer), aside),
  );
  listenToKeys(composer, signal);
  guardAgainstReload(composer, signal);
  amendAsAddressed(composer);
}

function logOf(composer) {
  const { timeline } = composer.feed;
  function actions({ seq }) {
    const onclick = ({ target }) => {
      target.blur();
      beginAmending(composer, seq);
    };
    return draftAmending(timeline, seq) && h("button.small", { onclick }, t.amend);
  }
  return createLog(timeline, { actions, seeks: false }).element;
}

function amendAsAddressed(composer) {
  const seq = queryValue("amend");
  if (!seq || composer.feed.isRemembered) return;
  beginAmending(composer, Number(seq));
  setQueryValue("amend", null);
}

function beginAmending(composer, seq) {
  composer.inputs.tap(() => {
    composer.requireUpToDate();
    composer.start(draftAmending(composer.feed.timeline, seq) ?? composer.draft);
    document.querySelector(".entry").scrollIntoView({ block: "nearest" });
  });
}
