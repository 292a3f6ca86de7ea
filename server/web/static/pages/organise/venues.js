// @ts-check
// The venues that may publish their play to this server, and their tokens.

/** @import { Api } from "../../lib/api.js" */

import { actionButton, actionForm } from "../../forms/actions.js";
import { entry, entryList } from "../../forms/entries.js";
import { confirmed, copy, field, notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { inLanguage } from "../../lib/language.js";

const TOKENS = "/publishing/tokens";

const t = inLanguage({
  en: {
    venues: "Venues that publish here",
    about:
      "A venue's laptop can keep this server up to date with its public matches and tournaments. Its token can do nothing else.",
    name: "The venue's name",
    nameHint: "Letters, digits, hyphens and underscores. Spectators see it beside the venue's matches.",
    issue: "Issue a token",
    replaceWarning: "The token that this venue has now will stop working.",
    runThis: "Run this on the laptop, beside flattop serve. The token is shown only now.",
    copy: "Copy the command",
    revoke: "Revoke",
    revokeWarning: "The venue can publish and withdraw nothing more. What it has published stays.",
  },
  ja: {
    venues: "このサーバーに配信する会場",
    about:
      "会場のパソコンから、公開中の試合と大会をこのサーバーへ配信できます。配信用のトークンでは、ほかの操作はできません。",
    name: "会場名",
    nameHint: "半角英数字と - _ が使えます。会場の試合の取り込み元として観戦者に表示されます。",
    issue: "トークンを発行",
    replaceWarning: "この会場がいま使っているトークンは無効になります。",
    runThis: "会場のパソコンで、flattop serve と並べて実行してください。トークンはいましか表示されません。",
    copy: "コマンドをコピー",
    revoke: "無効にする",
    revokeWarning: "この会場は配信も取り下げもできなくなります。配信済みの記録は残ります。",
  },
});

/** @param {Api} api */
export async function venuesPanel(api) {
  /** @type {Set<string>} */
  const venues = new Set((await api.get(TOKENS)).holders);
  const name = h("input", {
    required: true,
    pattern: "[A-Za-z0-9][A-Za-z0-9_\\-]{0,39}",
    autocomplete: "off",
  });
  const issued = h("div", { role: "status" });
  const list = h("div");

  function show() {
    const rows = [...venues].sort().map((venue) => entry(venue, [], revokeButton(venue)));
    fill(list, rows.length > 0 && entryList(rows));
  }

  async function issue() {
    const venue = /** @type {HTMLInputElement} */ (name).value;
    if (venues.has(venue) && !(await confirmed(venue, t.replaceWarning, t.issue))) return;
    const { token } = await api.write(`${TOKENS}/${venue}`);
    fill(issued, commandNotice(token));
    /** @type {HTMLFormElement} */ (form).reset();
    venues.add(venue);
    show();
  }

  /** @param {string} venue */
  function revokeButton(venue) {
    async function revoke() {
      if (!(await confirmed(venue, t.revokeWarning, t.revoke))) return;
      await api.write(`${TOKENS}/${venue}`, undefined, { method: "DELETE" });
      fill(issued);
      venues.delete(venue);
      show();
    }
    return actionButton(t.revoke, revoke, "small");
  }

  show();
  const form = actionForm(h(".fields.roomy", field(t.name, name, t.nameHint)), {
    label: t.issue,
    run: issue,
  });
  return h("section.panel.stack", h("h2", t.venues), h("p.muted", t.about), form, issued, list);
}

/** @param {string} token */
function commandNotice(token) {
  const command = `FLATTOP_TOKEN=${token} flattop publish --server ${location.origin}`;
  const button = h("button.small", { type: "button", onclick: () => copy(command) }, t.copy);
  return notice("good", h(".stack", h("p", t.runThis), h("code", command), h(".row", button)));
}
