// @ts-check
// What is beside the board: the log or the summary, under the buttons for highlights and sharing.

import { addressWith, queryValue, setQueryValue } from "../lib/address.js";
import { problemNotice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import common from "../lib/strings.js";
import t from "./strings.js";

/** @import { Tools, Viewer } from "../summary/tools.js" */

/**
 * @param {Viewer} viewer
 * @param {HTMLElement} log
 * @param {() => Promise<Tools>} loadTools
 */
export function createAside(viewer, log, loadTools) {
  const { timeline } = viewer;
  const [panel, trouble] = [
    h("section.summary.panel.flush", { hidden: true }),
    h(".stack", { hidden: true }),
  ];
  /** @type {(label: unknown, onclick: () => void) => HTMLElement} */
  const button = (label, onclick) => h("button.small", { type: "button", onclick }, label);
  const toggle = button(t.summary, () => showSummary(panel.hidden));
  const end = addressWith("spoilers", null);
  end.searchParams.delete("seq");
  end.searchParams.set("show", "summary");
  const reveal = h("a.button.small", { href: end }, t.showResult);

  /** @param {(tools: Tools) => unknown} use */
  async function withTools(use) {
    trouble.hidden = true;
    try {
      await use(await loadTools());
    } catch (problem) {
      // A browser fetches a module that failed only after a reload.
      const again = button(common.tryAgain, () => location.reload());
      fill(trouble, problemNotice(/** @type {any} */ (problem)), again).hidden = false;
      showSummary(false);
    }
  }

  /** @param {boolean} wanted */
  function showSummary(wanted) {
    [panel.hidden, log.hidden, toggle.ariaPressed] = [!wanted, wanted, `${wanted}`];
    setQueryValue("show", wanted && "summary");
    if (wanted) withTools((tools) => tools.showSummary(viewer, panel));
  }

  const play = () => withTools(async (tools) => (await tools.playHighlights(viewer)) && showSummary(true));
  timeline.watch(() => {
    toggle.hidden = timeline.head < timeline.whole.head;
    reveal.hidden = !toggle.hidden;
  });
  const wanted = queryValue("show");
  toggle.ariaPressed = "false";
  if (wanted === "summary" && !toggle.hidden) showSummary(true);
  if (wanted === "highlights") play();
  const share = button([icon("link"), t.share], () => withTools((tools) => tools.share(viewer)));
  const buttons = h(".row.no-print", button([icon("play"), t.highlights], play), toggle, reveal, share);
  return h(".aside", buttons, trouble, panel, log);
}
