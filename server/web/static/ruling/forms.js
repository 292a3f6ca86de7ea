// The dialog in which a referee makes a ruling.

import { reasonField } from "../declare/reason.js";
import { askInDialog } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { matchGathering } from "../joining/gatherings.js";
import { issueLink } from "../joining/links.js";
import { Problem } from "../lib/api.js";
import { toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { untilClosed } from "../lib/waiting.js";
import { withReadableFaults } from "../roster/naming.js";
import { KINDS, SUBJECTS } from "./kinds.js";
import { livePreview, proposeTo, record } from "./previewing.js";
import t from "./strings/forms.js";

/** `preset` may have the `unit`, `player`, `side` or `signer` to start on, and a `dispute` to settle. Resolves to whether it was made. */
export async function openRuling(feed, name, { dispute, reason, ...preset } = {}) {
  const kind = KINDS[name];
  if (kind.prepare) await kind.prepare(feed);
  const common = { reason: reason ?? t.kinds[name][0] };
  const form = formFor(feed, kind, preset, dispute);
  const [proposal, shown] = [proposeTo(feed), new AbortController()];
  const partsOf = async () => ({ dispute, ...(await kind.ruling(form)) });
  const parts = () => ifComplete(form, partsOf);
  const preview = livePreview(feed, proposal, { parts, signal: shown.signal });
  // Gear is added and removed by buttons.
  for (const type of ["input", "click", "keyup"]) form.element.addEventListener(type, preview.refresh);
  const content = [
    h("p.muted", t.kinds[name][1]),
    kind.fields && form.element,
    reasonField(common, t.reason),
    preview.element,
  ];
  preview.look();
  let ruling;
  const made = await askInDialog(t.kinds[name][0], content, t.rule, async () => {
    ruling = { ...(await partsOf()), ...common };
    return withReadableFaults(record(proposal, ruling), form.state);
  });
  shown.abort();
  if (made && kind.newcomer) await welcome(feed, kind.newcomer(ruling));
  if (made) await kind.afterwards?.(feed, ruling, form);
  return made;
}

/** Null while a field is wrong, or the form says nothing yet. */
async function ifComplete(form, partsOf) {
  try {
    return form.element.querySelector(":invalid") ? null : await partsOf();
  } catch (problem) {
    if (problem instanceof Problem) return null;
    throw problem;
  }
}

function formFor({ timeline, overview }, kind, preset, dispute) {
  const element = h(".fields.ruling-fields");
  const form = {
    element,
    timeline,
    overview,
    dispute,
    setup: timeline.setup,
    atOpening: timeline.latest,
    get state() {
      return timeline.latest;
    },
    /** Numbers that were typed for one unit are not meant for the next. */
    redraw() {
      const focused = document.activeElement.name;
      draw(form.draft);
      element.querySelector(`[name="${focused}"]`)?.focus();
    },
  };

  function draw(chosen) {
    form.draft = Object.fromEntries(SUBJECTS.filter((key) => key in chosen).map((key) => [key, chosen[key]]));
    form.fields = fieldsOf(form.draft);
    fill(element, kind.fields?.(form));
    // A preset may name something that this kind of ruling has no field for.
    const asked = [...element.querySelectorAll("select")].map(({ name }) => name.split(".").at(-1));
    for (const key of SUBJECTS) if (!asked.includes(key)) delete form.draft[key];
  }

  draw(preset);
  return form;
}

async function welcome(feed, holder) {
  try {
    const dialog = await issueLink(feed.api, matchGathering(feed.overview, feed.timeline.latest), holder);
    await untilClosed(dialog);
  } catch ({ message }) {
    toast("bad", message);
  }
}
