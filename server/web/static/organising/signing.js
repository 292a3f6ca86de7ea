// The organiser's pages begin by asking for the organiser's token.

import { actionButton, actionForm, objection } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { forgetIssued } from "../joining/issued.js";
import { Api } from "../lib/api.js";
import { confirmed, withCode } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { ORGANISER } from "../lib/keyring.js";
import { setTitle, startPage } from "../lib/page.js";
import { thisTab } from "../lib/storage.js";
import { keyring, tokenFor } from "../lib/tokens.js";
import t from "./strings/admin.js";

const NOT_THE_ORGANISER = [401, 403];

export const organiserToken = () => tokenFor(ORGANISER, { remember: true });

/** Runs `build(main, api)` once the organiser has signed in. */
export function startOrganiserPage(build) {
  startPage({ title: t.organise }, async (main) => {
    const token = (await tokenThatWorks()) ?? (await signIn(main));
    keyring.keep(ORGANISER, token, { remember: true });
    await build(main, new Api(token));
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

export function signOutButton(api) {
  async function signOut() {
    const seats = keyring.seats.map(({ token }) => token);
    const wanted = {};
    const content = h(
      ".stack",
      h("p", t.signOutWarning),
      seats.length > 0 && fieldsOf(wanted).check("seats", t.forgetSeats(seats.length)),
    );
    if (!(await confirmed(t.signOut, content, t.signOut))) return;
    forgetIssued();
    keyring.forget([api.token, ...(wanted.seats ? seats : [])]);
    thisTab.clear();
    location.assign("/organise");
  }
  return actionButton(t.signOut, signOut, "quiet");
}

/** A wrong one in a link doesn't sign the browser out. */
async function tokenThatWorks() {
  for (const token of new Set([tokenFor(ORGANISER), keyring.remembered(ORGANISER)])) {
    if (token && (await isOrganisers(token))) return token;
  }
  return null;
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
