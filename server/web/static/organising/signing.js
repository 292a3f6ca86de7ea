// The organiser's pages begin by asking for the organiser's token.

import { actionButton, actionForm, objection } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { forgetIssued } from "../joining/issued.js";
import { Api } from "../lib/api.js";
import { confirmed, withCode } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { setTitle, startPage } from "../lib/page.js";
import { thisTab } from "../lib/storage.js";
import { keepToken, tokenFor } from "../lib/tokens.js";
import t from "./strings/admin.js";

const NOT_THE_ORGANISER = [401, 403];

export const organiserToken = () => tokenFor("organiser", { remember: true });

/** Runs `build(main, api)` once the organiser has signed in. */
export function startOrganiserPage(build) {
  startPage({ title: t.organise }, async (main) => {
    const token = organiserToken();
    await build(main, new Api(token && (await isOrganisers(token)) ? token : await signIn(main)));
  });
}

/** The top of a page under /organise. */
export function organiserHeading(title, ...extras) {
  setTitle(title);
  const back = h("a.small.back", { href: "/organise" }, icon("back"), t.organise);
  return h("header", back, h(".row", h("h1", title), extras));
}

/** The id that ends an address such as /organise/matches/{id}. */
export const lastInAddress = () => location.pathname.split("/").findLast(Boolean);

export function signOutButton() {
  async function signOut() {
    if (!(await confirmed(t.signOut, t.signOutWarning, t.signOut))) return;
    keepToken("organiser", null);
    forgetIssued();
    // Links to private matches have left the token under their ids too.
    thisTab.clear();
    location.assign("/organise");
  }
  return actionButton(t.signOut, signOut, "quiet");
}

function signIn(main) {
  const typed = {};
  const hint = withCode(t.whereTheTokenIs);
  const field = fieldsOf(typed).text("token", t.token, {
    type: "password",
    required: true,
    maxlength: 500,
    hint,
  });
  return new Promise((resolve) => {
    async function run() {
      if (!(await isOrganisers(typed.token))) throw objection(t.wrongToken);
      keepToken("organiser", typed.token, { remember: true });
      resolve(typed.token);
    }
    const form = actionForm(field, { label: t.signIn, run });
    fill(main, h(".sign-in.panel.stack", h("h1", t.organise), h("p.muted", t.signInPitch), form));
    field.querySelector("input").focus();
  });
}

async function isOrganisers(token) {
  try {
    return Boolean(await new Api(token).get("/drafts"));
  } catch (problem) {
    if (NOT_THE_ORGANISER.includes(problem.status)) return false;
    throw problem;
  }
}
