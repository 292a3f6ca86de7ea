// @ts-check
// The fields in which the reader gives the keys that they know: the server's, and people's.

/** @import { Examined } from "../../proof/record.js" */

import { arrange, h } from "../../lib/dom.js";
import { readKeys } from "../../proof/known-keys.js";
import { personIn } from "../../proof/telling.js";
import t from "./strings.js";

// No person has this id.
const SERVER = "system";

/**
 * @param {Map<string, string>} typed What is in each field, by author. It is kept up to date.
 * @param {() => void} onChange
 */
export function createKeys(typed, onChange) {
  /** @type {(id: string, label: string) => ReturnType<typeof keyField>} */
  const fieldOf = (id, label) =>
    keyField(label, id === SERVER ? 1 : Infinity, typed.get(id), (text) => {
      typed.set(id, text);
      onChange();
    });
  const server = fieldOf(SERVER, t.serverKey);
  /** @type {Map<string, ReturnType<typeof keyField>>} By author, and kept when their record is taken away. */
  const people = new Map();
  const fields = h(".keys");
  return {
    element: h(
      "details.panel.no-print",
      { open: [...typed.values()].some(Boolean) },
      h("summary", t.keys),
      h(".stack", h("p.muted", t.aboutKeys), fields),
    ),

    /**
     * Offers a field for everybody who made an entry, and returns the keys that are in them.
     * @param {Examined[]} records
     */
    read(records) {
      const shown = new Map();
      for (const record of records) {
        for (const id of new Set(record.entries.map(({ by }) => by))) {
          if (!people.has(id)) people.set(id, fieldOf(id, t.keyOf(personIn(record, id))));
          shown.set(id, people.get(id));
        }
      }
      const all = [server, ...shown.values()];
      arrange(
        fields,
        all.map(({ element }) => element),
      );
      const given = [...shown].filter(([, { keys }]) => keys()?.length);
      return {
        serverKey: server.keys()?.[0],
        signers: new Map(given.map(([id, { keys }]) => [id, keys()])),
        hasMistake: all.some(({ keys }) => !keys()),
      };
    },
  };
}

/**
 * @param {string} label
 * @param {number} most
 * @param {string | undefined} value
 * @param {(text: string) => void} onInput
 */
function keyField(label, most, value, onInput) {
  const mistake = h("small.mistake", t.notAKey);
  const input = h("input", { value, autocomplete: "off", spellcheck: "false", autocapitalize: "off" });
  /** Null if what is typed is not keys. */
  function keys() {
    const read = readKeys(input.value);
    return read && read.length <= most ? read : null;
  }
  function showMistake() {
    mistake.hidden = Boolean(keys());
    input.ariaInvalid = String(!keys());
  }
  showMistake();
  input.addEventListener("input", () => {
    showMistake();
    onInput(input.value);
  });
  return { element: h("label.field", h("span", label), input, mistake), keys };
}
