// The match's clock: the time left if there is a limit, else the time played, until time is called.

import { fill, h } from "../lib/dom.js";
import { delayOf } from "./feed.js";
import t from "./strings.js";

const TICK_MS = 500;

export function createClock(feed) {
  const element = h(".clock", { role: "timer" });
  function tick() {
    const { ledger, result } = feed.timeline.latest;
    const { clock } = ledger;
    const played = secondsPlayed(clock, feed);
    const countsDown = clock.time_limit_s !== null && !result;
    const seconds = countsDown ? Math.max(clock.time_limit_s - played, 0) : played;
    const isUp = !result && (clock.last_turn !== null || (countsDown && seconds === 0));
    element.classList.toggle("limit", countsDown || isUp);
    const label = countsDown ? t.timeLeft : t.timePlayed;
    fill(element, isUp ? h("b.up", t.timeIsUp) : [h("span", label), h("b", asClock(seconds))]);
  }
  tick();
  setInterval(tick, TICK_MS);
  return element;
}

function secondsPlayed({ elapsed_ms, running_since, time_limit_s }, feed) {
  const now = feed.now() - delayOf(feed) * 1000;
  if (time_limit_s === null) return secondsSinceStart(feed.timeline, now);
  const running = running_since ? Math.max(now - Date.parse(running_since), 0) : 0;
  return Math.floor((elapsed_ms + running) / 1000);
}

/** With no limit, the record keeps no clock. Disputes and rulings may come long after the end. */
function secondsSinceStart(timeline, now) {
  const { commits, latest } = timeline;
  const start = commits.find(({ last }) => timeline.stateAt(last).phase);
  if (!start) return 0;
  const end = latest.result && commits.findLast(({ first }) => !timeline.stateAt(first - 1)?.result);
  const timeOf = ({ first }) => Date.parse(timeline.frame(first).at);
  const gaps = (latest.ledger.clock.gaps ?? []).filter(
    ({ before }) => before > start.first && !(before > end?.first),
  );
  const leftOut = gaps.reduce((sum, gap) => sum + gap.left_out_ms, 0);
  return Math.max((end ? timeOf(end) : now) - timeOf(start) - leftOut, 0) / 1000;
}

function asClock(seconds) {
  const padded = [seconds / 60, seconds].map((part) => String(Math.floor(part % 60)).padStart(2, "0"));
  return [Math.floor(seconds / 3600), ...padded].join(":");
}
