// @ts-check
// One case, whole and fit to print: all that was said and ruled, the event that it is about, and the proofs.

/** @import { Case, Receipt, ToldCase } from "server" */

import { actionButton } from "../../forms/actions.js";
import { createPleas, threadAt } from "../../hearing/pleas.js";
import { tokenAtHand } from "../../joining/arriving.js";
import { Problem } from "../../lib/api.js";
import { toast } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { dateAndTime } from "../../lib/language.js";
import { idInAddress, setTitle, startPage } from "../../lib/page.js";
import terms from "../../lib/terms.js";
import { withToken } from "../../lib/tokens.js";
import { openMatch } from "../../match/feed.js";
import { lineUp, SIDES, titleOf } from "../../match/reading.js";
import { verifyAddress } from "../../proof/held.js";
import { appealNotice, authorship, evidence } from "../../ruling/case.js";
import { fetchCase, signerForm } from "../../ruling/findings.js";
import { proofs } from "./proofs.js";
import t from "./strings.js";

const CONFLICT = 409;

startPage({ title: t.hearing }, async (/** @type {HTMLElement} */ main) => {
  const [id, seq] = [idInAddress(), Number(location.pathname.split("/")[4])];
  const feed = await openMatch(id, /** @type {any} */ (tokenAtHand(id)));
  const { timeline } = feed;
  if (!(seq >= 1 && seq <= timeline.head)) throw Object.assign(new Problem(404), { message: t.noEvent(seq) });
  const [top, rest] = [h(".stack"), h(".stack")];
  let [loads, known] = [0, ""];

  async function load() {
    const mine = ++loads;
    const thread = threadAt(timeline, seq);
    known = String(thread);
    // A case that begins with a dispute or a ruling is about whatever that is about.
    const first = thread.includes(seq) ? thread[0] : seq;
    const files = [await fetchCase(feed, first)];
    for (const later of thread.filter((each) => each !== first && needsFile(timeline, each))) {
      files.push(await fetchCase(feed, later));
    }
    const receipt = await receiptOf(feed);
    if (mine !== loads) return;
    const [file] = files;
    const rulings = files.slice(1).filter(({ dispute }) => !dispute);
    setTitle(`${t.caseOn(file.seq)} · ${titleOf(timeline.setup)}`);
    fill(top, heading(feed, file), authorship(file), [files.map((each) => appealNotice(timeline, each))]);
    fill(rest, h("h2", t.evidence), evidence(file, { inFull: true }), proofs(feed, rulings, receipt));
  }

  await load();
  timeline.watch(() => {
    if (known !== String(threadAt(timeline, seq))) load().catch(({ message }) => toast("bad", message));
  });
  const hearing = h("section.hearing.stack", h("h2", t.hearing), createPleas(feed, seq));
  fill(main, h("article.case.stack", tools(feed), top, hearing, rest, signerForm(feed, load)));
});

/**
 * A ruling's file has its proofs, and an open appeal's says who decides it.
 * @param {any} timeline
 * @param {number} seq
 */
function needsFile(timeline, seq) {
  const isOpenAppeal = (/** @type {Case} */ each) => each.seq === seq && each.dispute.appeal && !each.verdict;
  return timeline.frame(seq).type === "ruled" || timeline.latest.ledger.disputes.some(isOpenAppeal);
}

/**
 * A server gives none for what it only imported.
 * @param {any} feed
 * @returns {Promise<Receipt | null>}
 */
function receiptOf({ api, path }) {
  return api.get(`${path}/receipt`).catch((/** @type {any} */ problem) => {
    if (problem.status !== CONFLICT) throw problem;
    return null;
  });
}

/** @param {any} feed */
function tools({ id, api, path }) {
  return h(
    ".row.no-print",
    h("button.primary", { onclick: () => window.print() }, t.print),
    actionButton(t.save, () => api.download(`${path}/export`, { format: "zip" })),
    h("a.button", { href: verifyAddress({ id, api }) }, t.verify),
    h("a.button", { href: withToken(path, api.token) }, t.toMatch),
    h("a.button", { href: withToken(`${path}/rules`, api.token) }, t.toRules),
  );
}

/**
 * @param {any} feed
 * @param {ToldCase} file
 */
function heading({ timeline }, file) {
  const { setup, latest } = timeline;
  const sides = SIDES.map((side) => `${terms.side[side]} ${lineUp(Object.values(latest.players), side)}`);
  const facts = [titleOf(setup), ...sides, terms.dice[setup.dice], dateAndTime(timeline.frame(1).at)];
  return h(
    "header",
    h("h1", t.caseOn(file.seq)),
    h("p", facts.join(" · ")),
    h("p.small.muted", t.asOf(latest.seq, dateAndTime(latest.at))),
  );
}
