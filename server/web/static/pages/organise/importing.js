// Brings in a record or an archive from another server, or from paper.

import { fileButton } from "../../forms/actions.js";
import { entry, entryList } from "../../forms/entries.js";
import { fieldsOf } from "../../forms/fields.js";
import { badge } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { standingBadges } from "../../organising/custody.js";
import t from "./strings.js";

export function importForm(api) {
  const options = {};
  const fields = fieldsOf(options);
  const outcome = h(".trouble", { role: "status" });

  async function read(file) {
    const params = { ...options, name: file.name };
    fill(outcome, h("p.muted", t.verifying));
    // Verifying a large archive takes as long as it takes.
    const imported = await api.write("/imports", file, { params, patienceMs: null });
    const rows = ["tournaments", "matches"].flatMap((kind) => imported[kind].map((one) => row(kind, one)));
    fill(outcome, entryList(rows, t.nothingImported));
  }

  return h(
    "section.panel.stack",
    h("h2", t.import),
    h("p.muted", t.aboutImports),
    h(
      ".fields.roomy",
      fields.text("origin", t.origin, { placeholder: t.fileName }),
      fields.check("private", t.keepPrivate),
    ),
    fileButton(t.chooseRecord, ".jsonl,.zip", outcome, read),
    outcome,
  );
}

function row(kind, { id, title, change, seq, private: isPrivate }) {
  const link = h("a", { href: `/organise/${kind}/${id}` }, title ?? t.kinds[kind]);
  return entry(
    link,
    [t.kinds[kind], t.events(seq)],
    isPrivate ? standingBadges({ private: true }) : badge("warn", t.public),
    badge(change !== "unchanged" && "good", t.changes[change]),
  );
}
