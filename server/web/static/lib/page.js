// The frame around every page.

import { Problem } from "./api.js";
import { problemNotice, standingToast } from "./components.js";
import { connection } from "./connection.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { language, switchLanguage } from "./language.js";
import { SITE_LINKS } from "./navigation.js";
import t from "./strings.js";
import { dropSecondKeys, dropSecondTaps } from "./taps.js";

const OTHER_LANGUAGE = { en: ["ja", "日本語"], ja: ["en", "English"] };

/**
 * Runs `build(main)`, and shows any Problem that it throws. `wide` takes the whole window, `bare` has no
 * masthead, and `alone` has no links, for a page that has no server behind it.
 */
export async function startPage({ title, wide = false, bare = false, alone = false }, build) {
  const main = h("main", { id: "content", tabindex: -1, class: wide && "wide" }, h("p.empty", t.loading));
  document.documentElement.lang = language;
  setTitle(title);
  dropSecondTaps();
  dropSecondKeys();
  sayWhileSlow();
  document.body.prepend(...(bare ? [] : [masthead(alone)]), main);
  try {
    await build(main);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const again = h("button", { onclick: () => location.reload() }, t.tryAgain);
    main.className = "";
    fill(main, h(".stack", h("h1", t.failed), problemNotice(error), h("p", again)));
  }
}

export function setTitle(title) {
  document.title = title ? `${title} · Flattop` : "Flattop";
}

/** The id in an address such as /matches/{id}/play. */
export function idInAddress() {
  return location.pathname.split("/")[2];
}

export function languageSwitch() {
  const [lang, name] = OTHER_LANGUAGE[language];
  return h("button.quiet", { lang, onclick: () => switchLanguage(lang) }, icon("globe"), name);
}

function sayWhileSlow() {
  let shown = null;
  connection.watch(() => {
    shown?.remove();
    shown = connection.isSlow ? standingToast("warn", t.stillTrying) : null;
  });
}

function masthead(alone) {
  const section = `/${location.pathname.split("/")[1]}`;
  const links = SITE_LINKS.map(({ path, label }) =>
    h("a", { href: path, "aria-current": path === section ? "page" : null }, label),
  );
  return h(
    "header.masthead.no-print",
    h("a.unseen", { href: "#content" }, t.skip),
    h("a.brand", { href: !alone && "/", "aria-label": "Flattop" }, icon("carrier"), h("span", "Flattop")),
    h("nav", { "aria-label": t.site }, !alone && links),
    languageSwitch(),
  );
}
