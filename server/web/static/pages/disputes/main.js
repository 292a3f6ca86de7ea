// The queue of open disputes, for a referee of many matches or for the organiser.

import { Api } from "../../lib/api.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { setTitle, startPage } from "../../lib/page.js";
import { keepShowing } from "../../lib/polling.js";
import { tokenFor } from "../../lib/tokens.js";
import { disputeQueue } from "../../ruling/queue.js";
import t from "./strings.js";

startPage({ title: t.title }, async (main) => {
  const api = new Api(tokenFor("disputes") ?? tokenFor("organiser", { remember: true }));
  const show = (...content) => fill(main, h(".stack", h("h1", t.title), content));
  if (!api.token) return show(notice(null, t.needsLink));
  await keepShowing(
    () => api.get("/disputes"),
    ({ disputes }) => {
      setTitle(disputes.length ? `(${disputes.length}) ${t.title}` : t.title);
      show(h("p.muted", t.order), disputeQueue(disputes, api.token));
    },
  );
});
