// The replay's controls, and their keys.

import { iconButton, openDialog, select, table } from "../lib/components.js";
import { fill, h, isTyping, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { Playback } from "./playback.js";
import { createScrubber, MARK_ICONS } from "./scrubber.js";
import t from "./strings.js";

const SPEEDS = [0.5, 1, 2, 4, 8];

/** `toHead` labels the way back to an unfinished match's last event. `extras` go at the end of the row. */
export function createTransport(timeline, toHead, ...extras) {
  const toggle = h(
    "button.primary.toggle",
    { type: "button", onclick: () => playback.toggle() },
    icon("play"),
  );
  const playback = new Playback(timeline, showToggle);
  const position = h("span.position.muted.small");
  const toEnd = () => playback.goTo(timeline.head);
  const last = set(iconButton("last", t.last, toEnd), { class: "last" });
  const toLive = h("button.small.to-live", { type: "button", onclick: toEnd }, toHead);
  const speeds = SPEEDS.map((speed) => [speed, `${speed}×`]);
  const onchange = ({ target }) => Object.assign(playback, { speed: Number(target.value) });

  function showToggle() {
    const [name, label] = playback.isPlaying ? ["pause", t.pause] : ["play", t.play];
    set(toggle, { title: label, "aria-label": label });
    toggle.firstChild.replaceWith(icon(name));
  }

  timeline.watch(() => {
    fill(position, t.eventOf(timeline.seq, timeline.head));
    const isHidden = timeline.head < timeline.whole.head;
    const label = isHidden ? t.lastWatched : t.last;
    if (last.title !== label) set(last, { title: label, "aria-label": label });
    toLive.hidden = isHidden || timeline.seq === timeline.head || timeline.latest.result !== null;
  });
  showToggle();
  listenForKeys(timeline, playback);
  const buttons = h(
    ".buttons",
    { "data-repeats": true },
    iconButton("first", t.first, () => playback.goTo(1)),
    iconButton("back", t.back, () => playback.step(-1)),
    toggle,
    iconButton("forward", t.forward, () => playback.step(1)),
    last,
    select({ "aria-label": t.speed, value: 1, onchange }, speeds),
    position,
    toLive,
    extras,
    set(iconButton("keys", t.keys.title, showKeys), { class: "keys" }),
  );
  const scrubber = createScrubber(timeline, (seq) => playback.goTo(seq));
  return { element: h("section.transport", { "aria-label": t.replay }, scrubber.element, buttons), playback };
}

function listenForKeys(timeline, playback) {
  const step = (direction, byEvent) =>
    byEvent ? playback.goTo(timeline.seq + direction) : playback.step(direction);
  const keys = {
    ArrowLeft: ({ shiftKey }) => step(-1, shiftKey),
    ArrowRight: ({ shiftKey }) => step(1, shiftKey),
    "[": () => playback.stepTurn(-1),
    "]": () => playback.stepTurn(1),
    Home: () => playback.goTo(1),
    End: () => playback.goTo(timeline.head),
    " ": () => playback.toggle(),
    "?": showKeys,
  };
  addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target.closest?.("button, summary, a");
    if (!(event.key in keys) || isTyping(event) || pressesButton) return;
    event.preventDefault();
    keys[event.key](event);
  });
}

function showKeys() {
  const row = (keys, does) => [keys.map((key) => [h("kbd", key), " "]), does];
  const rows = [
    row(["Space"], t.keys.play),
    row(["←", "→"], t.keys.declaration),
    row(["Shift ←", "Shift →"], t.keys.event),
    row(["[", "]"], t.keys.turn),
    row(["Home", "End"], t.keys.ends),
    row(["+", "−", "0"], t.keys.zoom),
  ];
  const legend = Object.entries(MARK_ICONS).map(([kind, name]) => h("span.badge", icon(name), t.marks[kind]));
  openDialog(
    t.keys.title,
    table([t.keys.key, t.keys.does], rows),
    h("p.row", legend),
    h("p.small.muted", t.legend),
  );
}
