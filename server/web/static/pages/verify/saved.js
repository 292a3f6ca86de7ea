// @ts-check
// The checker, saved as one file. It has no server behind it.

import { startPage } from "../../lib/page.js";
import { showChecker } from "./checker.js";
import t from "./strings.js";

startPage({ title: t.title, alone: true }, (/** @type {HTMLElement} */ main) => showChecker(main, null));
