// @ts-check
// What the audit of a case found, and the keys and receipts that the reader holds it against.

/** @import { ToldCase, ToldFinding } from "server" */

import { deviceKey } from "../declare/device.js";
import { actionForm } from "../forms/actions.js";
import { badge, field } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { thisTab } from "../lib/storage.js";
import { receiptsOf } from "../proof/held.js";
import t from "./strings/proofs.js";

const LOOKS = { verified: ["good", "check"], unchecked: [null, "info"], failed: ["bad", "alert"] };
const WARNINGS = [
  "other_device",
  "disputed_from_elsewhere",
  "later_link",
  "second_chance",
  "roll_rewound",
  "captain_changed",
  "key_shared",
];
const MOST_RECEIPTS = 5;
const SIGNERS = String.raw`\s*((--signer )?[\w\-]{1,40}=[0-9a-fA-F]{64}(\s+|$))*`;

/**
 * Each badge says what was checked, or wasn't.
 * @param {ToldFinding[]} findings
 */
export function findingList(findings) {
  const items = findings.map(({ aspect, status, note, text }) => {
    const [tone, mark] = WARNINGS.includes(note) ? ["warn", "alert"] : LOOKS[status];
    const label = t.notes[note] ?? t.statuses[status](t.aspects[aspect]);
    return h("li.small", badge(tone, icon(mark), label), " ", text);
  });
  return h("ul.plain.findings", items);
}

/**
 * The case file, held against all that this reader knows.
 * @param {any} feed
 * @param {number} seq
 * @returns {Promise<ToldCase>}
 */
export async function fetchCase(feed, seq) {
  const signers = [...pastedSigners(feed), ...(await ownSigner(feed, seq))];
  const query = new URLSearchParams([
    ...signers.map((signer) => ["signer", signer]),
    ...latestReceipts(feed).map((receipt) => ["receipt", JSON.stringify(receipt)]),
  ]);
  return feed.api.get(`${feed.path}/cases/${seq}?${query}`);
}

/**
 * For `ID=KEY`, as a person's own device shows it. This tab keeps it for the match's other cases.
 * @param {any} feed
 * @param {() => Promise<void>} reload
 */
export function signerForm(feed, reload) {
  const value = pastedSigners(feed).join(" ");
  const input = h("input", { value, pattern: SIGNERS, title: t.signerForm, autocomplete: "off" });
  function run() {
    thisTab.set(`signers:${feed.id}`, input.value.match(/\S+=\S+/g));
    return reload();
  }
  const form = actionForm(field(t.signer, input, t.aboutSigner), { label: t.check, run, look: "small" });
  return h("details.small.no-print", { open: Boolean(value) }, h("summary", t.checkAKey), form);
}

/**
 * @param {any} feed
 * @returns {string[]}
 */
const pastedSigners = ({ id }) => thisTab.get(`signers:${id}`) ?? [];

/**
 * This device's key says nothing unless it has signed here, nor of entries from before it replaced another.
 * @param {any} feed
 * @param {number} seq
 */
async function ownSigner({ timeline, overview: { member } }, seq) {
  const { last_signed: used, keys, disputes } = timeline.latest.ledger;
  const key = Object.hasOwn(used, member) && (await deviceKey());
  if (!key || !used[member][key]) return [];
  const about = disputes.find((/** @type {{ seq: number }} */ each) => each.seq === seq)?.dispute.seq ?? seq;
  const keyThen = timeline.stateAt(timeline.commitOf(about).last).ledger.keys[member];
  return keys[member] === key && keyThen !== key ? [] : [`${member}=${key}`];
}

/**
 * A spectator's record may be delayed, and would seem to have been cut short.
 * @param {any} feed
 */
function latestReceipts({ id, overview }) {
  const receipts = overview.member ? receiptsOf(id) : [];
  return receipts.sort((a, b) => b.seq - a.seq).slice(0, MOST_RECEIPTS);
}
