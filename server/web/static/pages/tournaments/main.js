// Every public tournament.

import { Api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { startPage } from "../../lib/page.js";
import { tournamentList } from "../../tournament/list.js";
import t from "../../tournament/strings.js";

startPage({ title: t.tournaments }, async (main) => {
  fill(main, h(".stack", h("h1", t.tournaments), await tournamentList(new Api(), "/tournaments")));
});
