// @ts-check
// The HTML that puts a match on another site.

import { copy, field, notice, openDialog, select } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { titleOf } from "../match/reading.js";
import words from "../match/strings.js";
import t from "./strings.js";

const HEIGHT_PX = 560;

/** @typedef {{ path: string, overview: any, timeline: import("../match/timeline.js").Timeline }} Feed */

/**
 * @param {Feed} feed
 * @param {number} seq The event on show.
 */
export function embedButton(feed, seq) {
  return h("button", { type: "button", onclick: () => showEmbedCode(feed, seq) }, t.title);
}

/**
 * @param {Feed} feed
 * @param {number} seq
 */
function showEmbedCode({ path, overview, timeline }, seq) {
  const { setup, head, latest } = timeline;
  const starts = [
    ["", latest.result ? t.atTheEnd : t.live],
    ...(seq > 1 && seq < head ? [[`seq=${seq}`, t.atThisMoment]] : []),
    ["seq=1&spoilers=off", t.atTheStart],
  ];
  const start = select({ onchange: write, value: seq < head ? starts[1][0] : "" }, starts);
  const wording = select({ onchange: write, value: `lang=${language}` }, [
    ["lang=en", "English"],
    ["lang=ja", "日本語"],
    ["", t.readersLanguage],
  ]);
  const code = h("textarea", { readonly: true, rows: 5, onfocus: () => code.select() });
  const trial = h("a.button", { target: "_blank" }, t.tryIt);

  function write() {
    const address = new URL(`${path}/embed`, location.origin);
    address.search = [start.value, wording.value].filter(Boolean).join("&");
    trial.href = address.href;
    code.value = frameFor(address.href, titleOf(setup));
  }

  write();
  const delay = latest.result ? 0 : setup.spectator_delay_s;
  openDialog(
    t.title,
    overview.match.private
      ? notice("warn", t.isPrivate)
      : delay > 0 && notice(null, words.seenLate(words.span(delay))),
    h(".row", field(t.opens, start), field(t.language, wording)),
    field(t.code, code),
    h(".row", h("button.primary", { type: "button", onclick: () => copy(code.value) }, t.copy), trial),
  );
}

/**
 * @param {string} src
 * @param {string} title
 * @returns {string}
 */
function frameFor(src, title) {
  // Older browsers leave these as they are within an attribute, and a blog's editor may take them for a tag.
  const attributes = { src, title: title.replace(/[<>]/g, ""), width: "100%", height: HEIGHT_PX };
  return h("iframe", { ...attributes, loading: "lazy", frameborder: 0 }).outerHTML;
}
