// What is waiting for whoever holds the token: a team's matches, or a referee's matches and disputes.

import { entryList } from "../../forms/entries.js";
import { refereeName } from "../../joining/gatherings.js";
import { badge } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { withToken } from "../../lib/tokens.js";
import { disputeQueue } from "../../ruling/queue.js";
import { teamName, versus } from "../../tournament/board.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";

export async function readOwn(api, path, role) {
  if (role !== "player" && role !== "referee") return {};
  const [{ matches }, queue] = await Promise.all([
    api.get(`${path}/waiting`),
    role === "referee" && api.get("/disputes"),
  ]);
  return { waiting: matches, disputes: queue.disputes };
}

export function ownSection(view, token) {
  if (!view.waiting) return null;
  const isReferee = view.role === "referee";
  const name = isReferee
    ? refereeName(view.referees.find(({ id }) => id === view.member))
    : teamName(view, view.member);
  const rows = view.waiting.map((waiting) => {
    const href = withToken(`/matches/${waiting.match}/${isReferee ? "referee" : "play"}`, token);
    const link = h("a.button", { href, class: !isReferee && "primary" }, isReferee ? t.referee : t.play);
    const round = h("span.small.muted", words.round(waiting.round));
    return h(
      "li",
      versus(view, waiting),
      h(".row", round, waiting.your_move && badge("good", t.yourMove), link),
    );
  });
  return h(
    "section.stack.own.no-print",
    { "aria-label": t.waitingFor(name) },
    h("h2", t.waitingFor(name)),
    isReferee && queue(view, token),
    entryList(rows, t.nothingWaiting),
  );
}

function queue({ disputes }, token) {
  const link = h(
    "a.button.small",
    { href: withToken("/disputes", token) },
    icon("flag"),
    t.queue(disputes.length),
  );
  return [h("div", link), disputes.length > 0 && disputeQueue(disputes, token)];
}
