// The open disputes and the waiting matches, for a referee of many matches or for the organiser.

import { Api } from "../../lib/api.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { keepFresh } from "../../lib/lists.js";
import { setTitle, startPage } from "../../lib/page.js";
import { tokenFor } from "../../lib/tokens.js";
import { disputeList, waitingList } from "../../ruling/queue.js";
import queue from "../../ruling/strings/queue.js";
import t from "./strings.js";

startPage({ title: t.title }, async (main) => {
  const api = new Api(tokenFor("disputes") ?? tokenFor("organiser", { remember: true }));
  const show = (...content) => fill(main, h(".stack", h("h1", t.title), content));
  if (!api.token) return show(notice(null, t.needsLink));
  const disputes = disputeList(api, (total) => setTitle(total ? `(${total}) ${t.title}` : t.title));
  const waiting = waitingList(api);
  await keepFresh(disputes, waiting);
  show(
    h("p.muted", t.order),
    disputes.element,
    h("section.stack.waiting", { "aria-label": queue.waiting }, h("h2", queue.waiting), waiting.element),
  );
});
