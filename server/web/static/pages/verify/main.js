// @ts-check
// Checks records, archives and receipts. `?match=ID` starts with that match's record.

import { deviceKey } from "../../declare/device.js";
import { privateViewToken } from "../../joining/public.js";
import { queryValue } from "../../lib/address.js";
import { Api, Problem } from "../../lib/api.js";
import { problemNotice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { startPage } from "../../lib/page.js";
import { fetchRecord, receiptsOf } from "../../proof/held.js";
import { auditPanel } from "./audit.js";
import { showChecker } from "./checker.js";
import t from "./strings.js";

startPage({ title: t.title }, async (/** @type {HTMLElement} */ main) => {
  // A check doesn't depend on the server, so it goes on without its key.
  const hostKey = new Api().get("/key").then(
    (/** @type {{ key: string }} */ { key }) => key,
    () => undefined,
  );
  const site = { hostKey, deviceKey: await deviceKey(), receiptsOf, auditPanel };
  const { add, trouble } = await showChecker(main, site);
  const id = queryValue("match");
  if (!id) return;
  trouble.replaceChildren(h("p.muted", { role: "status" }, t.fetching));
  try {
    const file = await fetchRecord(new Api(/** @type {any} */ (privateViewToken(id))), id);
    trouble.replaceChildren();
    add([file], { isServers: true });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    trouble.replaceChildren(problemNotice(/** @type {any} */ (problem)));
  }
});
