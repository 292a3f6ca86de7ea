// @ts-check
// A match's heading for somebody with a token. It stands apart so that a spectator loads none of the signing.

import { matchHeading } from "../match/heading.js";
import { createAlarms } from "./alarms.js";
import { identityButton } from "./identity.js";

/**
 * @param {any} feed
 * @param {Node[]} [extras]
 */
export function memberHeading(feed, extras = []) {
  const isMember = Boolean(feed.overview.member) && !feed.isRemembered;
  const own = isMember ? { identity: identityButton(feed), alarms: createAlarms(feed) } : {};
  return matchHeading(feed, extras, own);
}
