// @ts-check
// Accepting a referee's new key, when no colleague can.

import { actionButton, askInDialog } from "../../forms/actions.js";
import { entry, entryList } from "../../forms/entries.js";
import { fieldsOf } from "../../forms/fields.js";
import { refereeName } from "../../joining/gatherings.js";
import { notice, toast } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { own } from "../../match/reading.js";
import { fingerprint } from "../../proof/canonical.js";
import t from "./strings.js";

/**
 * @import { Ledger } from "server"
 * @import { Api } from "../../lib/api.js"
 */
/** @typedef {{ id: string, name: string, key: string, others: string[] }} Keyholder */

/**
 * The referees who have a key, each with the `others` that have signed in their name, latest first.
 * @param {Ledger} ledger
 * @returns {Keyholder[]}
 */
export function keyholders({ referees, keys = {}, last_signed = {} }) {
  return Object.values(referees).flatMap((referee) => {
    const [key, used] = [own(keys, referee.id), own(last_signed, referee.id) ?? {}];
    const others = Object.keys(used).filter((other) => other !== key);
    others.sort((a, b) => used[b] - used[a]);
    return key ? [{ id: referee.id, name: refereeName({ name: null, ...referee }), key, others }] : [];
  });
}

/**
 * It is shown only where a referee may be locked out, or has used a second device.
 * @param {Api} api
 * @param {string} path
 * @param {Keyholder[]} referees
 * @param {{ isRequired: boolean, onChange: () => Promise<void> }} options
 */
export function refereeKeys(api, path, referees, { isRequired, onChange }) {
  if (!referees.some(({ others }) => isRequired || others.length)) return null;

  /** @param {Keyholder} referee */
  function row(referee) {
    const { name, key, others } = referee;
    const facts = [t.key(fingerprint(key)), others.length > 0 && t.otherKeys(others.length)];
    return entry(name, facts, others.length > 0 && actionButton(t.acceptKey, () => ask(referee), "small"));
  }

  /** @param {Keyholder} referee */
  async function ask({ id, name, others }) {
    const wanted = { author: id };
    const choices = [[undefined, t.choose], ...others.map((key) => [key, fingerprint(key)])];
    const content = [
      fieldsOf(wanted).choice("key", t.fingerprint, choices, { required: true, hint: t.compare(name) }),
      notice("warn", t.onYourWord(name)),
    ];
    await askInDialog(t.newKeyOf(name), content, t.accept, async () => {
      await api.write(`${path}/keys`, wanted);
      toast("good", t.accepted(name));
      // The key is accepted, even if the page must wait for its next refresh to show it.
      await onChange().catch(() => {});
    });
  }

  return h(
    "section.stack",
    { "aria-label": t.keys },
    h("h2", t.keys),
    h("p.small.muted", t.aboutKeys),
    entryList(referees.map(row)),
  );
}
