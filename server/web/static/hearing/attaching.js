// @ts-check
// Choosing photographs in a form, and uploading them when it is sent.

import { objection } from "../forms/actions.js";
import { Problem } from "../lib/api.js";
import { iconButton, notice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { newKey } from "../lib/sending.js";
import t from "./strings.js";

const MOST_PICTURES = 4;
const MOST_MEGABYTES = 25;
const PATIENCE_MS = 120_000;
// An iPhone converts its HEIC photographs for a form that doesn't list that type.
export const TYPES = "image/jpeg,image/png,image/webp";

/** @typedef {{ file: File, src: string, key: string, digest?: string }} Photograph */

/**
 * `upload()` resolves to the fields that name them in an entry. Called again, it sends only what is left.
 * @param {any} feed
 */
export function createAttachments({ api, path }) {
  /** @type {Photograph[]} */
  let chosen = [];
  const [list, remark] = [h("ul.plain.pictures"), h("div")];
  const input = h("input", { type: "file", accept: TYPES, multiple: true, hidden: true, onchange: choose });
  const add = h("button", { type: "button", onclick: () => input.click() }, icon("plus"), t.addPhotographs);

  function choose() {
    /** @type {File[]} */
    const files = [...input.files];
    input.value = "";
    const tooLarge = files.filter(({ size }) => size > MOST_MEGABYTES * 2 ** 20);
    const fitting = files.filter((file) => !tooLarge.includes(file));
    const taken = fitting.slice(0, MOST_PICTURES - chosen.length);
    chosen.push(...taken.map((file) => ({ file, src: URL.createObjectURL(file), key: newKey() })));
    fill(
      remark,
      tooLarge.map(({ name }) => notice("warn", t.tooLarge(name, MOST_MEGABYTES))),
      taken.length < fitting.length && notice("warn", t.tooMany(MOST_PICTURES)),
    );
    draw();
  }

  /** @param {Photograph} photograph */
  function drop(photograph) {
    if (add.closest("[aria-busy=true]")) return;
    chosen = chosen.filter((other) => other !== photograph);
    URL.revokeObjectURL(photograph.src);
    draw();
    add.focus();
  }

  function draw() {
    const items = chosen.map((each) =>
      h(
        "li.chosen",
        h("img", { src: each.src, alt: each.file.name }),
        iconButton("close", t.leaveOut(each.file.name), () => drop(each)),
      ),
    );
    fill(list, items);
    add.disabled = chosen.length >= MOST_PICTURES;
  }

  /** @param {Photograph} photograph */
  async function send({ file, key }) {
    fill(remark, notice(null, t.sending(file.name)));
    try {
      return (await api.write(`${path}/pictures`, file, { key, patienceMs: PATIENCE_MS })).picture;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      const why = problem.isUncertain ? problem.outage : problem.message;
      throw objection(why ? t.refused(file.name, why) : t.notSent(file.name));
    } finally {
      fill(remark);
    }
  }

  async function upload() {
    for (const photograph of chosen) photograph.digest ??= await send(photograph);
    return chosen.length ? { pictures: [...new Set(chosen.map(({ digest }) => digest))] } : {};
  }

  const hint = h("small.muted", t.aboutPhotographs(MOST_PICTURES));
  return { element: h(".attachments", list, h("div", add, input), hint, remark), upload };
}
