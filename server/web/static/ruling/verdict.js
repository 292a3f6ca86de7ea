// What a referee can do about a case: uphold or dismiss its dispute, undo what it is on, or correct.

import { reasonField } from "../declare/reason.js";
import { actionForm } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { notice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { withToken } from "../lib/tokens.js";
import { personName } from "../match/reading.js";
import { fingerprint } from "../proof/canonical.js";
import { openRuling } from "./forms.js";
import { KINDS } from "./kinds.js";
import { GROUPS } from "./menu.js";
import { livePreview, previewsOf, proposeTo, record } from "./previewing.js";
import t from "./strings/evidence.js";
import forms from "./strings/forms.js";

const REMEDIES = [...GROUPS.corrections, "result"];

/**
 * `show(file)` offers what the case allows, and keeps what has been typed. It resolves once the preview is
 * there. `onStale` is called when a ruling has failed, as the file may then be out of date.
 */
export function createVerdict(feed, { onRuled, onStale, signal }) {
  const element = h(".verdict.stack", { hidden: true });
  const typed = { keep_roster: true };
  const proposals = { undo: proposeTo(feed), upheld: proposeTo(feed), dismissed: proposeTo(feed) };
  let [offer, shown] = [null, null];

  async function show(file) {
    const dispute = file.dispute && !file.dispute.verdict ? file.dispute.seq : undefined;
    const isAnothers = dispute && !file.deciders.includes(feed.overview.member);
    const stranger = dispute && isFromAnotherDevice(feed.timeline, file.dispute);
    const isStuck = dispute && !stranger && Boolean(feed.timeline.latest.ledger.waiting);
    const wanted = JSON.stringify([dispute, file.undo, isAnothers, stranger, isStuck]);
    // A ruling whose answer was lost has changed the case, but must stay there to be sent again.
    const isSending = Object.values(proposals).some(({ isSent }) => isSent);
    if (feed.overview.role !== "referee" || wanted === offer || isSending) return;
    offer = wanted;
    shown?.abort();
    element.hidden ||= isAnothers;
    if (isAnothers) return;
    shown = new AbortController();
    const mine = shown;
    signal.addEventListener("abort", () => mine.abort());
    const undo = file.undo && undoing(feed, file, dispute, typed, proposals.undo, mine.signal);
    const [obstacle] = await Promise.all([!undo && whyNoUndo(feed, file), undo?.ready]);
    if (mine.signal.aborted) return;
    const form = (undo || dispute) && formFor(dispute, undo);
    const mayAmend = feed.timeline.setup.dice === "table" && file.undo?.rewind_to;
    fill(
      element,
      obstacle && h("p.small.muted", obstacle),
      // Upholding such a request by itself would close it, and grant nothing.
      stranger && keyOffer(feed, file.dispute),
      isStuck && renewalOffer(feed, dispute),
      form,
      dispute && remedies(feed, file, () => ({ dispute, reason: typed.reason }), onRuled),
      mayAmend && amendLink(feed, file),
    );
    element.hidden = !element.firstChild;
  }

  function formFor(dispute, undo) {
    async function make(proposal, parts) {
      try {
        await record(proposal, { ...parts, reason: typed.reason });
      } catch (problem) {
        onStale();
        throw problem;
      }
      onRuled?.();
    }
    const settle = (label, verdict) =>
      dispute && { label, look: "", run: () => make(proposals[verdict], { dispute, verdict }) };
    return actionForm(
      [undo?.content, reasonField(typed, forms.reason, { lines: 2 })],
      undo && { label: undo.label, run: () => make(proposals.undo, undo.parts()) },
      settle(t.uphold, "upheld"),
      settle(t.dismiss, "dismissed"),
    );
  }

  return { element, show };
}

export function undoLabel(timeline, seq) {
  const { reason, dispute, verdict, ...others } = timeline.frame(seq)?.data ?? {};
  if (others.rewind_to) return t.undoRewind;
  return dispute && !Object.keys(others).length ? t.reopen : t.undoRuling;
}

function undoing(feed, { undo }, dispute, typed, proposal, signal) {
  const [alone, upholding] = undo.take_back
    ? [undoLabel(feed.timeline, undo.take_back), t.upholdAndUndo]
    : [t.rewind, t.upholdAndRewind];
  const label = dispute ? upholding : alone;
  const parts = () => ({ dispute, ...undo, ...(undo.keep_roster && { keep_roster: typed.keep_roster }) });
  const preview = livePreview(feed, proposal, { title: t.wouldChange(label), parts, signal });
  const keep = h("div", { hidden: true, oninput: () => proposal.look(parts()) });
  fill(keep, fieldsOf(typed).check("keep_roster", t.keepRoster));
  const stop = proposal.watch(() => {
    const keepsSome = proposal.forecast?.preview.events?.some(({ type }) => type === "corrected");
    if (undo.keep_roster && (keepsSome || !typed.keep_roster)) keep.hidden = false;
  });
  signal.addEventListener("abort", stop);
  return { label, parts, content: [preview.element, keep], ready: proposal.look(parts()) };
}

async function whyNoUndo(feed, { seq, events: [first] }) {
  if (first.type !== "ruled") return feed.timeline.isVoided(seq) && t.voidedAlready;
  const preview = await previewsOf(feed)({ reason: "?", take_back: first.seq }).catch(() => null);
  return preview?.refusal?.detail;
}

function isFromAnotherDevice({ latest: { ledger } }, { by, key }) {
  return Boolean(key) && Object.hasOwn(ledger.keys, by) && ledger.keys[by] !== key;
}

function keyOffer(feed, { seq, by, key }) {
  const onclick = () => openRuling(feed, "accept_key", { dispute: seq, signer: `${by}=${key}` });
  const why = t.fromAnotherDevice(personName(feed.timeline.latest, by), fingerprint(key));
  return notice("warn", h("p", why), h("button.primary", { type: "button", onclick }, t.acceptItsKey));
}

function renewalOffer(feed, dispute) {
  const [label, about] = forms.kinds.renew_dice;
  const onclick = () => openRuling(feed, "renew_dice", { dispute });
  return notice("warn", h("p", about), h("button", { type: "button", onclick }, `${label}…`));
}

function amendLink({ path, api }, { seq }) {
  return h("a.small", { href: withToken(`${path}/table?amend=${seq}`, api.token) }, t.amendAtTheTable);
}

function remedies(feed, { events }, preset, onRuled) {
  const { setup, latest: state } = feed.timeline;
  const offered = REMEDIES.filter((name) => KINDS[name].offered?.({ setup, state }) ?? true);
  const remedy = {};
  const choices = offered.map((name) => [name, forms.kinds[name][0]]);
  const { unit, target } = events[0].data;
  async function onclick() {
    if (await openRuling(feed, remedy.kind, { ...preset(), unit: target ?? unit })) onRuled?.();
  }
  const open = h("button", { type: "button", onclick }, t.openRemedy);
  return h(".row.remedy", fieldsOf(remedy).choice("kind", t.orCorrect, choices), open);
}
