// @ts-check
// Keeps a form's set-up on the server under a name, and starts a form from one.

/** @import { Api } from "../lib/api.js" */
/** @import { Sheet } from "../roster/identities.js" */

import { actionButton, askInDialog } from "../forms/actions.js";
import { entry, entryList } from "../forms/entries.js";
import { fieldsOf } from "../forms/fields.js";
import { saveFile } from "../lib/api.js";
import { confirmed, openDialog, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import t from "./strings/sources.js";

/** @typedef {{ id: string, name: string }} Saved */

const NAME_TAKEN = 409;

/**
 * The two buttons. They remember the last name, so make them once for a form.
 * @param {Api} api
 * @param {() => Promise<Sheet>} current What the form holds, as it would be sent.
 * @param {(setup: Sheet, said: string) => unknown} take
 */
export function savedSetupButtons(api, current, take) {
  let lastName = "";

  async function save() {
    const { title, ...setup } = await current();
    const typed = { name: lastName || undefined };
    const content = [fieldsOf(typed).text("name", t.name, { required: true }), h("p.small.muted", t.about)];
    await askInDialog(t.saveSetup, content, t.save, async () => {
      lastName = typed.name ?? "";
      await store(api, lastName, setup);
      toast("good", t.saved(lastName));
    });
  }

  async function choose() {
    /** @type {Set<Saved>} */
    const saved = new Set((await api.get("/setups")).setups);
    const list = h("div");
    const dialog = openDialog(t.savedSetups, list);

    /** @param {Saved} one */
    async function use({ id, name }) {
      const { setup } = await api.get(`/setups/${id}`);
      dialog.close();
      lastName = name;
      await take(setup, t.startedFrom(name));
    }

    /** @param {Saved} one */
    async function download({ id, name }) {
      const { setup } = await api.get(`/setups/${id}`);
      saveFile(`${name}.json`, JSON.stringify(setup, null, 2));
    }

    /** @param {Saved} one */
    async function remove(one) {
      if (!(await confirmed(one.name, t.deleteWarning, t.deleteIt))) return;
      await api.write(`/setups/${one.id}`, undefined, { method: "DELETE" });
      saved.delete(one);
      show();
    }

    /** @param {Saved} one */
    function row(one) {
      const buttons = [
        actionButton(t.use, () => use(one)),
        actionButton(t.download, () => download(one), "quiet"),
        actionButton(t.delete, () => remove(one), "quiet"),
      ];
      return entry(one.name, [], ...buttons);
    }

    const show = () => fill(list, entryList([...saved].map(row), t.noneSaved));
    show();
  }

  return [actionButton(t.savedSetups, choose), actionButton(t.saveSetup, save)];
}

/**
 * If the organiser would rather keep another of that name, the refusal stands.
 * @param {Api} api
 * @param {string} name
 * @param {Sheet} setup
 */
async function store(api, name, setup) {
  try {
    await api.write("/setups", { name, setup });
  } catch (problem) {
    if (/** @type {{ status?: number }} */ (problem).status !== NAME_TAKEN) throw problem;
    if (!(await confirmed(name, t.replaceWarning, t.replace))) throw problem;
    await api.write("/setups", { name, setup, replace: true });
  }
}
