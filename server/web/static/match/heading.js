// The top of a match's page: its title, how live it is, and the links to its other pages.

import { badge, notice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dateAndTime } from "../lib/language.js";
import { MATCH_LINKS } from "../lib/navigation.js";
import { setTitle } from "../lib/page.js";
import terms from "../lib/terms.js";
import { withToken } from "../lib/tokens.js";
import { createClock } from "./clock.js";
import { createDeadline } from "./deadline.js";
import { delayOf } from "./feed.js";
import { openDisputes, titleOf } from "./reading.js";
import { setAsideNotice } from "./set-aside.js";
import t from "./strings.js";
import { announceUndoing } from "./undone.js";

/** `feed` is what `openMatch` gave. `extras` go at the end of the row. `own` has a member's parts. */
export function matchHeading(feed, extras, own = {}) {
  const { match, role } = feed.overview;
  const links = MATCH_LINKS.filter(({ roles }) => roles?.includes(role) ?? true).map(({ path, label }) => {
    const current = location.pathname === feed.path + path ? "page" : null;
    return h("a", { href: withToken(feed.path + path, feed.api.token), "aria-current": current }, label);
  });
  const badges = [
    connectionStatus(feed),
    own.identity,
    match.private && badge(null, icon("lock"), t.private),
    match.origin && badge(null, t.importedFrom(match.origin)),
    match.tournament &&
      h("a.small", { href: withToken(`/tournaments/${match.tournament}`, feed.api.token) }, t.tournament),
  ];
  const shutOut = h(".shut-out");
  feed.watch(() => feed.status === "closed" && fill(shutOut, notice("bad", t.shutOut)));
  const tools = h(".row.no-print", h("nav.tabs", { "aria-label": t.pages }, links), extras);
  announceUndoing(feed.timeline);
  const showsClock = role !== "spectator" || feed.timeline.setup.time_limit_s;
  const rules = h("a.no-print", { href: withToken(`${feed.path}/rules`, feed.api.token) }, t.rules);
  const under = [
    showsClock ? createClock(feed) : null,
    tools,
    createDeadline(feed),
    shutOut,
    setAsideNotice(feed),
    own.alarms,
  ];
  return heading(feed.timeline, badges, under, rules);
}

/** A heading that needs no server. */
export function heading(timeline, badges, tools, rulesLink) {
  const { setup } = timeline;
  const facts = [
    setup.title && terms.scenario[setup.scenario],
    setup.board === "tape" && terms.board.tape,
    terms.dice[setup.dice],
    dateAndTime(timeline.frame(1).at),
  ];
  const disputes = h("span");
  timeline.watch(() => {
    const open = openDisputes(timeline.latest).length;
    fill(disputes, open > 0 && badge("warn", icon("flag"), t.openDisputes(open)));
  });
  setTitle(titleOf(setup));
  const about = h("span.muted.small", facts.filter(Boolean).join(" · "), rulesLink && [" · ", rulesLink]);
  const element = h(
    "header.match-heading",
    h(".about", h("h1", titleOf(setup)), badges, disputes, about),
    tools,
  );
  // What is under it fills the rest of the window, however many lines the title takes.
  new ResizeObserver(() =>
    element.parentNode?.style.setProperty("--heading", `${element.offsetHeight}px`),
  ).observe(element);
  return element;
}

/** Says whether what is shown is live, delayed, over, or cut off. */
export function connectionStatus(feed) {
  const element = h("span.connection", { role: "status" });
  function show() {
    const [name, content] = standing(feed);
    if (element.dataset.status !== name) fill(element, content).dataset.status = name;
  }
  feed.watch(show);
  feed.timeline.watch(show);
  return element;
}

function standing(feed) {
  const { status, timeline } = feed;
  const delay = delayOf(feed);
  if (status === "closed") return [status, badge("bad", icon("lock"), t.disconnected)];
  if (status === "offline") return [status, badge("bad", icon("alert"), t.offline)];
  if (timeline.latest.result) return ["finished", badge(null, icon("check"), t.finished)];
  if (delay) return ["delayed", badge("warn", icon("clock"), t.delayed(delay))];
  return ["live", badge("good", h("span.pulse"), t.live)];
}
