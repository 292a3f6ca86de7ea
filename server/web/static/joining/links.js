// Everybody's join link: a list on the screen, and on paper, slips to cut up.

import { actionButton, fileButton } from "../forms/actions.js";
import { entry } from "../forms/entries.js";
import { Api, Problem } from "../lib/api.js";
import { confirmed, copy, notice, openDialog, sideMark } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { listOf } from "../lib/language.js";
import { newKey } from "../lib/sending.js";
import { thisTab } from "../lib/storage.js";
import { keyring } from "../lib/tokens.js";
import { issuedTo, keepIssued, REVOKED } from "./issued.js";
import { loadLinks, saveLinks } from "./link-file.js";
import { cannotSignNotice } from "./signatures.js";
import t from "./strings.js";

const THIS_COMPUTER_ONLY = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

/** `gathering` is from gatherings.js. Resolves to an element. */
export async function joinLinks(api, gathering) {
  const element = h("section.stack.join-links");
  const loading = h(".trouble");
  // A referee can't end a colleague's token, and their own is in use.
  const isOfTheBench = ({ isReferee }) => isReferee && gathering.member;
  const warning = (usual) =>
    gathering.inTournament ? t.onlyThisMatch : [usual, gathering.isTournament && [" ", t.inMatchesToo]];
  const reissueWarning = () => [h("p", warning(t.reissueWarning)), h("p", t.markedInTheRecord)];

  async function draw() {
    const slips = await Promise.all(gathering.people.map((person) => slipFor(gathering, person)));
    const made = slips.filter(({ link }) => link);
    const missing = slips.filter((slip) => !slip.link && !slip.isRevoked && !isOfTheBench(slip));
    const reissuer = actionButton(t.reissueMissing(missing.length), () => reissueAll(missing));
    const print = { type: "button", onclick: () => window.print() };
    const save = {
      type: "button",
      onclick: () => saveLinks(`links-${gathering.id.slice(0, 8)}`, gathering.title, made),
    };
    fill(
      element,
      h(
        ".row.spread",
        h("p.small.muted.about", t.about),
        h(
          ".row",
          missing.length > 0 && fileButton(t.loadLinks, ".html,.htm,.txt", loading, load),
          missing.length > 1 && reissuer,
          made.length > 0 && h("button", save, icon("download"), t.saveLinks),
          made.length > 0 && h("button.primary", print, t.print(made.length)),
        ),
      ),
      loading,
      gathering.inTournament && notice(null, t.besideTheTournament),
      made.some(({ link }) => THIS_COMPUTER_ONLY.test(link)) && notice("warn", t.thisComputerOnly),
      made.length > 0 && cannotSignNotice(gathering.setup, made[0].link),
      h("ul.entries.plain.panel.flush", slips.map(row)),
      h(".slips", made.map(paperSlip)),
    );
  }

  async function load(file) {
    const { loaded, passedOver } = await loadLinks(file, gathering.id);
    const said = [t.loadedLinks(loaded), passedOver > 0 && [" ", t.passedOver(passedOver)]];
    fill(loading, notice(passedOver ? "warn" : "good", said));
    await draw();
  }

  function row(slip) {
    const { name, role, side, link, isRevoked } = slip;
    const show = h("button.small", { type: "button", onclick: () => showSlip(slip) }, icon("link"), t.show);
    const replace = actionButton(t.reissue, () => reissue(slip), "small");
    const mayRevoke = gathering.canRevoke && !isOfTheBench(slip);
    return entry(
      [side && sideMark(side), name],
      [role !== name && role, !link && (isRevoked ? t.revoked : t.notHere)],
      link && show,
      replace,
      mayRevoke && actionButton(t.revoke, () => revoke(slip), "small quiet"),
    );
  }

  async function revoke({ id, name }) {
    if (!(await confirmed(t.revokeFor(name), warning(t.revokeWarning), t.revoke))) return;
    await api.write(`${gathering.path}/tokens/${id}`, undefined, {
      method: "DELETE",
      params: reachOf(gathering),
    });
    keepIssued(gathering.id, { [id]: REVOKED });
    await draw();
  }

  async function reissue(person) {
    if (!(await confirmed(t.reissueFor(person.name), h(".stack", reissueWarning()), t.reissue))) return;
    const dialog = await issueLink(api, gathering, person.id);
    dialog.addEventListener("close", () => draw().catch(() => {}));
  }

  async function reissueAll(people) {
    const names = h("p", h("b", listOf(people.map(({ name }) => name))));
    const content = h(".stack", names, reissueWarning());
    if (!(await confirmed(t.reissueMissing(people.length), content, t.reissue))) return;
    try {
      for (const person of people) await issue(api, gathering, person);
    } finally {
      await draw();
    }
  }

  await draw();
  return element;
}

/** Issues a token, which ends any that the holder had, and shows its link. Resolves to the dialog. */
export async function issueLink(api, gathering, holder) {
  const wasOwn = gathering.member === holder;
  const person = gathering.people.find(({ id }) => id === holder);
  const slip = await (wasOwn ? replaceOwn : issue)(api, gathering, person);
  const dialog = showSlip(slip);
  // This page's own token has just ended.
  if (wasOwn) dialog.addEventListener("close", () => location.assign(new URL(slip.link).hash));
  return dialog;
}

/** Resolves to the person's slip. */
async function issue(api, gathering, person) {
  const path = `${gathering.path}/tokens/${person.id}`;
  const { token } = await api.write(path, undefined, { params: reachOf(gathering) });
  keepIssued(gathering.id, { [person.id]: token });
  const slip = await slipFor(gathering, person).catch((problem) => {
    throw Object.assign(problem, { message: t.issuedUnseen(person.name) });
  });
  // It was the lost answer to an earlier press, and its token has been replaced since.
  return slip.link ? slip : issue(api, gathering, person);
}

/** The write ends the token that a retry would need, so the new one is learned and kept beforehand. */
async function replaceOwn(api, gathering, person) {
  const name = `reissuing:${gathering.id}:${person.id}`;
  const { key, token, scope } = thisTab.get(name) ?? (await foresee(api));
  // A tournament's token goes on.
  if (scope !== gathering.id) return issue(api, gathering, person);
  thisTab.set(name, { key, token, scope });
  keyring.addSeat(gathering.id, token);
  await api.write(`${gathering.path}/tokens/${person.id}`, undefined, { key }).catch((problem) => {
    if (problem.status !== 401) throw problem;
  });
  thisTab.set(name, null);
  keepIssued(gathering.id, { [person.id]: token });
  const slip = await slipFor(gathering, person);
  if (!slip.link) throw new Problem(401);
  return slip;
}

async function foresee(api) {
  const key = newKey();
  return { key, ...(await (await api.send("POST", "/next-token", { body: { key } })).json()) };
}

const reachOf = ({ isTournament }) => (isTournament ? { in_matches: true } : undefined);

/** It has no `link` if this browser hasn't the person's token, or has one that was since replaced. */
async function slipFor({ id, title }, person) {
  const token = issuedTo(id, person.id);
  if (token === REVOKED) return { ...person, title, isRevoked: true };
  const body = { origin: location.origin, path: person.page };
  try {
    const answer = token && (await new Api(token).send("POST", "/join-links", { body }));
    return { ...person, title, ...(await answer?.json()) };
  } catch (problem) {
    if (problem.status !== 401) throw problem;
    keepIssued(id, { [person.id]: null });
    return { ...person, title };
  }
}

function paperSlip({ title, name, role, side, link, code }) {
  return h(
    ".slip",
    h("img", { src: code, alt: t.codeFor(name) }),
    h(
      ".who",
      h("span.small", title),
      h("h2", name),
      role !== name && h("b", side && sideMark(side), role),
      h("small", t.scan),
    ),
    h("code", link),
  );
}

function showSlip(slip) {
  const { pathname, hash } = new URL(slip.link);
  const copyLink = h("button", { type: "button", onclick: () => copy(slip.link) }, t.copy);
  const open = h("a.button", { href: pathname + hash, target: "_blank" }, t.open);
  return openDialog(t.joinLink, paperSlip(slip), h(".row", copyLink, open));
}
