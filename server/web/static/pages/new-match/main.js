// A new match: started at once, or saved as a draft.

import { fill, h } from "../../lib/dom.js";
import { keepTokensOf } from "../../organising/custody.js";
import { confirmStart, setupEditor, stockSetup } from "../../organising/editor.js";
import { organiserHeading, startOrganiserPage } from "../../organising/signing.js";
import t from "../../organising/strings/setup.js";

startOrganiserPage(async (main, api) => {
  async function create(route, sheet, pageOf) {
    const created = await api.post(route, sheet);
    keepTokensOf(created);
    location.assign(pageOf(created.id));
    return true;
  }
  const save = (sheet) => create("/drafts", sheet, (id) => `/drafts/${id}?tab=links`);
  const start = async (sheet) =>
    (await confirmStart()) && create("/matches", sheet, (id) => `/organise/matches/${id}`);
  const actions = [
    { label: t.start, run: start },
    { label: t.saveAsDraft, run: save },
  ];
  const { players, units } = await stockSetup(api, "carrier-battle");
  const options = { name: () => "new", isOrganiser: true, actions };
  const editor = await setupEditor(api, { players, units }, options);
  fill(main, h(".stack", organiserHeading(t.newMatch), editor));
});
