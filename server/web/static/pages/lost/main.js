// What a browser is shown at an address that leads nowhere.

import { fill, h } from "../../lib/dom.js";
import { startPage } from "../../lib/page.js";
import t from "./strings.js";

startPage({ title: t.title }, (main) => {
  fill(main, h(".stack", h("h1", t.title), h("p", t.advice), h("p", h("a.button", { href: "/" }, t.home))));
});
