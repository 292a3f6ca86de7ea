// @ts-check
// Whether this browser signs a person's entries, with which key, and what to do if the record has another.

import { actionButton } from "../forms/actions.js";
import { copy, notice, openDialog, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openDisputes, own, requiresSignatures } from "../match/reading.js";
import { fingerprint } from "../proof/canonical.js";
import { deviceKey } from "./device.js";
import t from "./device-strings.js";
import { askReferee } from "./dispute.js";

const ICONS = { unsigned: "info", unused: "lock", own: "lock", other: "alert" };

/**
 * @param {any} feed
 * @param {string | null} key This browser's.
 */
export function standingOf({ timeline, overview: { member } }, key) {
  const { setup, latest } = timeline;
  /** @type {string | undefined} */
  const recorded = own(latest.ledger.keys, member);
  /** @type {keyof typeof ICONS} */
  const name = !key ? "unsigned" : !recorded ? "unused" : recorded === key ? "own" : "other";
  const isRequired = requiresSignatures(setup);
  const hasAsked = openDisputes(latest).some(
    (/** @type {any} */ one) => one.by === member && one.key === key,
  );
  return { name, recorded, hasAsked, isRefused: isRequired && (name === "unsigned" || name === "other") };
}

/**
 * A quiet word for the heading, which opens the whole story.
 * @param {any} feed
 */
export function identityButton(feed) {
  const button = h("button.identity.quiet.small", { type: "button", hidden: true });
  deviceKey().then((key) => {
    button.addEventListener("click", () => explain(feed, key));
    button.hidden = false;
    feed.timeline.watch(() => {
      const { name } = standingOf(feed, key);
      if (button.dataset.standing !== name) fill(button, icon(ICONS[name]), t.standing[name]);
      button.dataset.standing = name;
    });
  });
  return button;
}

/**
 * For a browser whose declarations and rulings the match will refuse.
 * @param {any} feed
 * @param {string | null} key
 */
export function refusedNotice(feed, key) {
  if (!key) return notice("bad", h("p", h("b", t.signatureNeeded)), h("p", t.cannotSign));
  return notice("bad", h("p", h("b", t.otherDevice)), wayOn(feed, key));
}

/**
 * @param {any} feed
 * @param {string | null} key
 */
function explain(feed, key) {
  const { name, recorded, isRefused } = standingOf(feed, key);
  const flag = `--signer ${feed.overview.member}=${key}`;
  const dialog = openDialog(
    t.yourKey,
    h("p", t.about[name], name === "unsigned" && [t.betweenSentences, t.cannotSign]),
    recorded && recorded !== key && h("p", !isRefused && t.marked, t.recordedKey, digits(recorded)),
    key && [
      name === "other" ? wayOn(feed, key, () => dialog.close()) : h("p", t.thisKey, digits(key)),
      h("p.muted.small", t.aboutFlag),
      h("p", h("code.signer", flag)),
      h("p", h("button", { type: "button", onclick: () => copy(flag) }, t.copyFlag)),
    ],
  );
}

/**
 * @param {any} feed
 * @param {string} key
 */
function wayOn(feed, key, onAsked = () => {}) {
  const { role, member } = feed.overview;
  async function ask() {
    const { timeline } = feed;
    const taken = timeline
      .frames(1, timeline.head)
      .findLast((/** @type {any} */ { type, data }) => type.startsWith("key_") && data.author === member);
    await askReferee(feed, taken.seq, t.pleaseAccept(fingerprint(key)));
    toast("good", t.asked);
    onAsked();
  }
  return [
    h("p", role === "referee" ? t.readToColleague : t.readAloud, digits(key)),
    h("p", standingOf(feed, key).hasAsked ? t.asked : actionButton(t.askToAccept, ask, "small")),
  ];
}

/** @param {string} key */
const digits = (key) => h("b.key-digits", fingerprint(key));
