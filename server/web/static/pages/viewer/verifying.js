// @ts-check
// Leads from a finished match to /verify, with its record.

import { h } from "../../lib/dom.js";
import { verifyAddress } from "../../proof/held.js";
import t from "./strings.js";

/** @param {any} feed */
export function verifyLink(feed) {
  const link = h("a.button.small", { href: verifyAddress(feed) }, t.verify);
  feed.timeline.watch(() => link.toggleAttribute("hidden", !feed.timeline.latest.result));
  return link;
}
