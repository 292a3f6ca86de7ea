// @ts-check
// The form that makes another device's key a person's own.

/** @import { State } from "server" */

import { notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { personName, requiresSignatures } from "../match/reading.js";
import { fingerprint } from "../proof/canonical.js";
import t from "./strings/forms.js";

/**
 * Every key that has signed in a person's name. `isOwn` marks the one that is on record as theirs.
 * @param {State} state
 */
export function keysUsed({ ledger: { last_signed = {}, keys = {} } }) {
  return Object.entries(last_signed).flatMap(([author, used]) =>
    Object.entries(used).map(([key, last]) => ({ author, key, last, isOwn: keys[author] === key })),
  );
}

/** @param {State} state */
const otherKeys = (state) =>
  keysUsed(state).filter(({ author, isOwn }) => !isOwn && Object.hasOwn(state.ledger.keys ?? {}, author));

export const ACCEPT_KEY = {
  /** @param {any} form */
  fields({ fields, draft, state, dispute }) {
    const keys = otherKeys(state).map(({ author, key }) => [
      `${author}=${key}`,
      `${fingerprint(key)} · ${personName(state, author)}`,
    ]);
    const options = { required: true, class: "subject", hint: t.keyAppears };
    draft.upholds = Boolean(dispute);
    return [
      fields.choice("signer", t.field.key, [[undefined, ""], ...keys], options),
      h(".whole", notice("warn", t.compareAloud)),
      dispute && h(".whole", fields.check("upholds", t.field.upholds)),
    ];
  },

  /** @param {any} form */
  ruling({ draft, dispute }) {
    const [author, key] = draft.signer.split("=");
    return { accept_key: { author, key }, dispute: draft.upholds ? dispute : undefined };
  },

  /** @param {{ setup: any, state: State }} match */
  offered: ({ setup, state }) => requiresSignatures(setup) || otherKeys(state).length > 0,
};
