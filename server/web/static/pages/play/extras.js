// Under the board: receipts, the keys, and conceding.

import { receiptsButton } from "../../declare/receipts.js";
import { confirmed } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { thisTab } from "../../lib/storage.js";
import terms from "../../lib/terms.js";
import { withToken } from "../../lib/tokens.js";
import { portraitsButton } from "../../portraits/editor.js";
import { region } from "./region.js";
import { notifyChoice } from "./signal.js";
import t from "./strings.js";

export function createExtras(seat) {
  const { feed } = seat;
  const concessions = region(".row", seat, concedeButtons, () => [seat.moment === "over", seat.player?.side]);
  const referee = !seat.isReferee && thisTab.get(`sparring:${feed.id}`)?.referee;
  const refereeing = { href: withToken(`${feed.path}/referee`, referee), target: "_blank" };
  const keys = Object.entries(t.keys).map(([key, does]) => h("span", h("kbd", key), " ", does));
  return h(
    ".extras.row.spread",
    h("p.keys.row.muted.small", keys),
    h(
      ".row",
      referee && h("a.button.small", refereeing, icon("gavel"), t.tryRefereeing),
      notifyChoice(seat),
      portraitsButton(feed.api, feed.path, { look: "small" }),
      receiptsButton(feed),
      concessions,
    ),
  );
}

function concedeButtons(seat) {
  return seat.moment !== "over" && seat.sides.map((side) => concedeButton(seat, side));
}

function concedeButton(seat, side) {
  async function onclick() {
    const agreed = await confirmed(t.concedeQuestion, t.concedeWarning(terms.side[side]), t.concede);
    if (agreed) await seat.declare({ type: "concede", side });
  }
  return h("button.small.danger", { onclick }, seat.isReferee ? t.concedeFor(terms.side[side]) : t.concede);
}
