// @ts-check
// Says, beside the controls, that the page is cut off. On a phone the heading's own badge is out of sight.

import { badge } from "../lib/components.js";
import { icon } from "../lib/icons.js";
import match from "../match/strings.js";
import t from "./strings.js";

/** @param {{ status: string }} feed */
export function cutOffBadge({ status }) {
  return (
    status !== "connected" &&
    badge("bad", icon("alert"), status === "closed" ? match.disconnected : t.offline)
  );
}
