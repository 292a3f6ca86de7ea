// @ts-check
// The results desk: a referee enters a round's slips, and runs its timer.

import { rememberMember, tokenAtHand } from "../../joining/arriving.js";
import { queryValue, setQueryValue } from "../../lib/address.js";
import { Api } from "../../lib/api.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { idInAddress, setTitle, startPage } from "../../lib/page.js";
import { thisBrowser } from "../../lib/storage.js";
import { withToken } from "../../lib/tokens.js";
import { followTournament } from "../../tournament/following.js";
import { hallLinks } from "../../tournament/links.js";
import { redrawer } from "../../tournament/redrawing.js";
import words from "../../tournament/strings.js";
import { createTimer, createTimerControls } from "../../tournament/timer.js";
import { currentRound, outstanding } from "../../tournament/view.js";
import { createGrid } from "./grid.js";
import { Keypad } from "./keypad.js";
import { strandedNotice } from "./notes.js";
import { Outbox } from "./outbox.js";
import t from "./strings.js";

/** @import { View } from "../../tournament/view.js" */

const id = idInAddress();
const path = `/tournaments/${id}`;

startPage({ title: words.desk }, async (/** @type {HTMLElement} */ main) => {
  const api = new Api(tokenAtHand(id));
  /** @type {((view: View) => void) | undefined} */
  let show;
  const following = followTournament(api, path, (view) => {
    const hindrance = view.role !== "referee" ? t.needsReferee : view.tournament.origin && t.notAdopted;
    if (hindrance) return fill(main, h(".stack", h("h1", words.desk), notice(null, hindrance)));
    show ??= openDesk(main, api, view, async () => (await following)());
    show(view);
  });
  await following;
});

/**
 * Returns the function that takes each view.
 * @param {HTMLElement} main
 * @param {Api} api
 * @param {View} first
 * @param {() => Promise<void>} refresh
 */
function openDesk(main, api, first, refresh) {
  rememberMember(id, api.token, first);
  const outbox = new Outbox(thisBrowser, first, {
    refresh,
    // The outbox does its own retrying.
    send: async (sheet, options) =>
      (await api.write(`${path}/results`, sheet, { ...options, retryDelaysMs: [] })).receipt.seq,
  });
  const keypad = new Keypad(outbox);
  const grid = createGrid({
    outbox,
    keypad,
    linkTo: (match) => withToken(`/matches/${match}/referee`, api.token),
  });
  const [timer, controls] = [createTimer(), createTimerControls(api, path, refresh)];
  const [tabs, notices, links] = [h("nav.tabs", { "aria-label": t.rounds }), h(".stack"), h(".row")];
  const [drawTabs, drawNotices, drawLinks] = [tabs, notices, links].map(redrawer);

  /** @param {number} round */
  function choose(round) {
    setQueryValue("round", round === currentRound(outbox.view)?.number ? null : round);
    keypad.turnTo(round);
    draw();
    grid.focus();
  }

  function draw() {
    const [{ view }, { round }] = [outbox, keypad];
    const current = currentRound(view)?.number;
    const unsaved = new Set(
      outbox.entries.filter(({ state }) => state !== "saved").map((entry) => entry.round),
    );
    const marks = view.pairings.map(
      (each) =>
        each.number !== round &&
        (unsaved.has(each.number) || each.pairings.some(({ reports }) => reports.length)),
    );
    drawTabs([round, marks], () =>
      view.pairings.map(({ number }, index) => {
        const mark = marks[index] && h("span.badge.warn", { title: t.needsAttention }, "!");
        return h(
          "button",
          { type: "button", "aria-current": number === round || null, onclick: () => choose(number) },
          words.round(number),
          mark,
        );
      }),
    );
    drawNotices([outbox.stranded, round, current], () => [
      strandedNotice(outbox),
      !current && h("p.panel.empty", words.noRounds),
      current && current !== round && notice("warn", t.otherRound(round, current)),
    ]);
    drawLinks([round, view.tournament.private], () => hallLinks(view, api.token, round));
    grid.element.hidden = !current;
  }

  const title = h("a", { href: withToken(path, api.token) }, first.tournament.title);
  const heading = h(
    "header.row.spread",
    h("div", h("h1", words.desk), title),
    h(".row", timer.element, controls.element),
  );
  setTitle(`${words.desk} · ${first.tournament.title}`);
  fill(main, h(".stack", heading, tabs, notices, grid.element, keyGuide(first), links));
  outbox.watch(draw);
  addEventListener("storage", () => outbox.see(outbox.view));
  addEventListener("online", () => outbox.flush());
  addEventListener(
    "beforeunload",
    (event) => outbox.entries.some(({ state }) => state === "queued") && event.preventDefault(),
  );

  return (/** @type {View} */ view) => {
    const hasGrown = view.pairings.length > outbox.view.pairings.length;
    timer.update(view);
    controls.update(view);
    outbox.see(view);
    const [shown, current] = [view.pairings[keypad.round - 1], currentRound(view)?.number ?? 0];
    if (!keypad.round) return choose(view.pairings[Number(queryValue("round")) - 1]?.number ?? current);
    // A new round takes the place of a finished one, but never in the middle of a slip.
    const isIdle = !keypad.cursor && !keypad.sought && !document.querySelector("dialog");
    if (shown && !(hasGrown && isIdle && !outstanding(shown).length)) return;
    const wasInterrupted = keypad.obstacle === "gone";
    choose(current);
    if (wasInterrupted) keypad.interrupt();
  };
}

/** @param {View} view */
function keyGuide({ carrier_hp }) {
  const keys = Object.values(t.keys).filter(([key]) => carrier_hp || key !== ".");
  return h(
    "section.key-guide.small",
    { "aria-label": t.keyGuide },
    h("p", carrier_hp ? t.example : t.exampleWithoutHp),
    h("dl", [
      keys.map(([key, meaning]) =>
        h(
          "div",
          h("dt", [key.split(" ").map((/** @type {string} */ each) => h("kbd", each))]),
          h("dd", meaning),
        ),
      ),
    ]),
  );
}
