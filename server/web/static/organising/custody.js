// What an organiser can do with a match or a tournament as a whole: adopt and export it.

import { actionButton, actionForm } from "../forms/actions.js";
import { choicesOf, fieldsOf } from "../forms/fields.js";
import { keepIssued } from "../joining/issued.js";
import { badge, confirmed, notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { withToken } from "../lib/tokens.js";
import t from "./strings/admin.js";

export function standingBadges({ private: isPrivate, origin }) {
  return [isPrivate && badge(null, icon("lock"), t.private), origin && badge(null, t.imported)];
}

/** The public page, and for what is private, the view of it that the organiser has. */
export function viewLinks(api, path, listing) {
  return [
    h("a.button", { href: path }, t.publicPage),
    listing.private && h("a.button", { href: withToken(path, api.token) }, t.privateView),
  ];
}

export function adoptionNotice(api, path, { id, origin }, onChange) {
  async function adopt() {
    if (!(await confirmed(t.adopt, t.adoptWarning, t.adopt))) return;
    try {
      keepTokensOf({ id, ...(await api.write(`${path}/adoption`)) });
    } catch (problem) {
      // Somebody else has adopted it. Its links can be issued again.
      if (problem.status !== 409) throw problem;
    }
    await onChange();
  }
  return (
    origin && notice(null, h(".row.spread", t.importedFrom(origin), actionButton(t.adopt, adopt, "primary")))
  );
}

/** A match's tokens come grouped by role, and a draft's or a tournament's by holder alone. */
export function keepTokensOf({ id, tokens }) {
  keepIssued(id, typeof tokens.players === "object" ? { ...tokens.referees, ...tokens.players } : tokens);
}

/** `path` is "" for the whole server. With `many`, it can be narrowed to one player's matches. */
export function exportForm(api, path, { many }) {
  const wanted = {};
  const fields = fieldsOf(wanted);
  const tables = choicesOf(t.tables).filter(([name]) => many || name !== "standings");
  const table = fields.choice("table", t.table, tables);
  const changed = () => table.toggleAttribute("hidden", wanted.format !== "csv");
  const format = fields.choice(
    "format",
    t.format,
    choicesOf({ ...t.formats, ...(many ? t.zipped : { zip: t.withPictures }) }),
    { changed },
  );
  changed();
  const player = many && fields.text("player", t.onlyPlayer, { placeholder: t.everybody });
  const run = () => api.download(`${path}/export`, wanted);
  return actionForm(h(".fields.roomy", format, table, player), { label: t.download, run });
}

export function exportPanel(api, path, options) {
  return h("section.panel.stack", h("h2", t.export), exportForm(api, path, options));
}
