// @ts-check
// Ways to pass a match on: a picture of the moment on show, and links.

import { copy, notice, openDialog } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import common from "../lib/strings.js";
import { titleOf } from "../match/reading.js";
import words from "../match/strings.js";
import { embedButton } from "../sharing/embed-code.js";
import { pictureOf } from "./picture.js";
import t from "./strings.js";

/**
 * @import { ToldMoment } from "server"
 * @import { Viewer } from "./tools.js"
 */

/**
 * @param {Viewer} viewer
 * @param {ToldMoment[]} moments
 * @param {any} [feed]
 */
export async function showSharing(viewer, moments, feed) {
  const { timeline, playback } = viewer;
  if (document.querySelector("dialog.sharing")) return;
  playback.pause();
  const { seq, setup } = timeline;
  const [frame, saving] = [h(".picture-frame", h("p.empty", common.loading)), h(".row")];
  openDialog(
    words.share,
    frame,
    saving,
    feed && [links(feed, seq), h("p", embedButton(feed, seq))],
  ).classList.add("sharing");
  const key = moments.find((moment) => moment.seq === seq && !timeline.isVoided(seq));
  try {
    const picture = await pictureOf(viewer, key);
    const download = `${titleOf(setup).slice(0, 60)} ${seq}.png`;
    fill(frame, h("img", { src: picture, alt: t.pictureOf(seq) }));
    fill(saving, h("a.button.primary", { href: picture, download }, icon("download"), t.savePicture));
  } catch {
    fill(frame, notice("bad", t.noPicture));
  }
}

/**
 * Each is made from the match's plain address, and so holds no token.
 * @param {any} feed
 * @param {number} seq
 */
function links({ path, overview }, seq) {
  /** @type {[string, string][]} */
  const queries = [
    [t.links.moment, `seq=${seq}`],
    [t.links.unspoiled, "seq=1&spoilers=off"],
    [t.links.highlights, "show=highlights"],
    [t.links.summary, "show=summary"],
  ];
  const rows = queries.map(([label, query]) => {
    const { href } = new URL(`${path}?${query}`, location.href);
    const attributes = { type: "button", "aria-label": t.copyLinkTo(label), onclick: () => copy(href) };
    return h("li.row.spread", h("a", { href }, label), h("button.small", attributes, icon("link"), t.copy));
  });
  return [overview.match.private && notice("warn", t.isPrivate), h("ul.links.plain", rows)];
}
