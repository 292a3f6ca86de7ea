// A new match: started at once, or saved as a draft.

import { fill, h } from "../../lib/dom.js";
import { keepTokensOf } from "../../organising/custody.js";
import { confirmStart, setupEditor, stockSetup } from "../../organising/editor.js";
import { organiserHeading, startOrganiserPage } from "../../organising/signing.js";
import t from "../../organising/strings/setup.js";

startOrganiserPage(async (main, api) => {
  async function create(route, sheet, onSaved) {
    const { id, tokens } = await api.write(route, sheet);
    keepTokensOf({ id, tokens });
    onSaved();
    location.assign(route === "/drafts" ? `/drafts/${id}?tab=links` : `/organise/matches/${id}`);
  }
  const save = (sheet, onSaved) => create("/drafts", sheet, onSaved);
  const start = async (sheet, onSaved) => (await confirmStart()) && create("/matches", sheet, onSaved);
  const actions = [
    { label: t.start, run: start },
    { label: t.saveAsDraft, run: save },
  ];
  const { players, units } = await stockSetup(api, "carrier-battle");
  const options = { name: "new", isOrganiser: true, actions };
  const editor = await setupEditor(api, { players, units }, options);
  fill(main, h(".stack", organiserHeading(t.newMatch), editor));
});
