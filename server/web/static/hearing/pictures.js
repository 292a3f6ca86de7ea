// @ts-check
// Showing a match's pictures. They are fetched rather than linked, as an `img` can't send a token.

import { actionButton } from "../forms/actions.js";
import { Problem } from "../lib/api.js";
import { confirmed, openDialog } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import common from "../lib/strings.js";
import t from "./strings.js";

const PATIENCE_MS = 120_000;
/** Each picture's address in this page, by its hash. @type {Map<string, Promise<string>>} */
const fetched = new Map();

/**
 * @param {any} feed
 * @param {string[]} digests
 */
export function gallery(feed, digests = []) {
  return digests.length > 0 && h(".pictures", [digests.map((digest) => picture(feed, digest))]);
}

/**
 * @param {any} feed
 * @param {string} digest
 */
function picture({ api, path, overview }, digest) {
  const address = `${path}/pictures/${digest}`;
  const element = h("figure.picture");
  const caption = h("figcaption.muted", h("code", `SHA-256 ${digest}`));

  async function download() {
    const response = await api.send("GET", `/api/v1${address}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return URL.createObjectURL(await response.blob());
  }

  async function show() {
    fill(element, h("p.small.muted", common.loading), caption);
    if (!fetched.has(digest)) fetched.set(digest, download());
    try {
      const src = await fetched.get(digest);
      const image = () => h("img", { src, alt: t.photograph });
      const onclick = () => openDialog(t.photograph, h(".enlarged", image())).classList.add("broad");
      const remover =
        overview.role === "organiser" && actionButton(t.remove, remove, "small danger no-print");
      fill(element, h("button.thumbnail", { type: "button", onclick }, image()), remover, caption);
    } catch (error) {
      fetched.delete(digest);
      const problem = error instanceof Problem ? error : new Problem(0);
      const again = h("button.small.no-print", { type: "button", onclick: show }, common.tryAgain);
      fill(element, h("p.small.missing", problem.message), problem.isUncertain && again, caption);
    }
  }

  async function remove() {
    if (!(await confirmed(t.removeQuestion, t.removeWarning, t.removeForGood))) return;
    await api.write(address, undefined, { method: "DELETE" });
    fetched.delete(digest);
    await show();
  }

  show();
  return element;
}
