// How the dice have treated each side.

import { Problem } from "../../lib/api.js";
import { openDialog, problemNotice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import common from "../../lib/strings.js";
import t from "./strings.js";

export function luckButton(feed) {
  return h("button.small", { type: "button", onclick: () => showLuck(feed) }, t.luck);
}

async function showLuck(feed) {
  const body = h(".stack", h("p.empty", common.loading));
  openDialog(t.luck, body);
  fill(body, await loadReport(feed).catch(problemNotice));
}

async function loadReport(feed) {
  const { luckReport } = await import("../../ruling/luck.js").catch(() => {
    throw new Problem(0);
  });
  return luckReport(feed);
}
