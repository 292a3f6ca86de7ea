// @ts-check
// Checks a match's record against the receipts and the key that this browser holds.

import shapes from "../event-shapes.js";
import { contentsOf, recordsIn } from "./files.js";
import { Unreadable } from "./findings.js";
import { fetchRecord, receiptsOf } from "./held.js";
import { judge } from "./record.js";
import t from "./strings.js";
import { tell, whyUnreadable } from "./telling.js";

const OF_THIS_BROWSER = ["receipts_hold", "this_device", "earlier_device", "not_this_device"];

/**
 * All that failed, or else what concerns this browser. Throws a Problem if the record can't be fetched.
 * @param {{ id: string, api: import("../lib/api.js").Api }} feed
 * @param {string | null} deviceKey
 * @returns {Promise<{ status: string, text: string }[]>}
 */
export async function checkOwnRecord({ id, api }, deviceKey) {
  // Read first, as a receipt that came during the download would be beyond the record.
  const receipts = receiptsOf(id);
  const file = await fetchRecord(api, id);
  try {
    const [record] = await recordsIn(await contentsOf(file), shapes);
    if (record?.id !== id) return [{ status: "failed", text: t.otherRecord }];
    const findings = await judge(record, { receipts, deviceKey: deviceKey ?? undefined });
    const failures = findings.filter(({ status }) => status === "failed");
    const shown = failures.length ? failures : findings.filter(({ code }) => OF_THIS_BROWSER.includes(code));
    return shown.map((finding) => tell(finding, record));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return [{ status: "unproved", text: whyUnreadable(error) }];
  }
}
