// Mending an earlier entry: finding it, and seeing what the change would do before it is made.

import { headline } from "../describe.js";
import { requireWhole } from "../plan.js";
import t from "../strings.js";
import { cancel, LIST_KEYS } from "./controls.js";
import { confirm, fromServer, review } from "./reviewing.js";

export async function listEntries(composer) {
  composer.requireUpToDate();
  const { api, path } = composer.feed;
  const { entries } = await fromServer(composer, api.get(`${path}/entries`, { limit: LIST_KEYS.length }));
  const whole = entries.map((entry, index) => withItsAnswer(entry, entries[index - 1]));
  composer.start({
    entries: whole.filter(({ declaration }) => declaration && declaration.type !== "decline"),
  });
}

/** A missile that nobody substituted for is shown, and amended, with the dice that its decline holds. */
function withItsAnswer(entry, next) {
  if (entry.declaration?.type !== "fire_missile" || next?.declaration?.type !== "decline") return entry;
  return { ...entry, declaration: { ...entry.declaration, dice: next.declaration.dice }, answered: next.seq };
}

export function listStep(composer) {
  const choices = composer.draft.entries.map(({ seq, text, declaration, answered }, index) => ({
    key: LIST_KEYS[index],
    label: text,
    faces: declaration.dice,
    run: () => composer.start({ amends: seq, declaration, answered }),
  }));
  return {
    name: "entries",
    title: t.whichEntry,
    hint: t.olderInTheLog,
    choices,
    controls: [cancel(composer)],
  };
}

/** The standing declaration that event `seq` follows from, as a draft that amends it. */
export function draftAmending(timeline, seq) {
  if (timeline.setup.dice !== "table" || !timeline.frame(seq) || timeline.isVoided(seq)) return null;
  const opens = ({ type }) => ["declared", "redeclared", "corrected"].includes(type);
  const entry = timeline.frames(timeline.commitOf(seq).first, seq).findLast(opens);
  if (!entry || entry.type === "corrected") return null;
  return { amends: entry.seq, declaration: entry.data.declaration ?? entry.data };
}

/** With no `declaration`, the entry is struck out. Later ones that no longer fit are offered for dropping. */
export async function reviewAmendment(composer, declaration) {
  composer.requireUpToDate();
  const advice = declaration && requireWhole(await composer.advised());
  const ruling = { reason: t.amendReason, amend: { seq: composer.draft.amends, declaration } };
  await review(composer, ruling, advice?.events);
}

export function reviewStep(composer) {
  const { review: shown, ...draft } = composer.draft;
  const { ruling, misfits } = shown;
  const entry = headline(composer.setup, composer.state, draft.declaration);
  const title = ruling.amend.declaration ? entry : `${t.strikeOut}${t.colon}${entry}`;
  const again = () => reviewAmendment(composer, ruling.amend.declaration);
  const send = () => confirm(composer, `${t.amend}${t.colon}${title}`, again);
  const controls = [
    {
      key: "Enter",
      label: misfits.length ? t.dropAndAmend(misfits.length) : t.amend,
      isPrimary: true,
      run: send,
    },
    { key: "Backspace", label: t.back, run: () => composer.start(draft) },
    cancel(composer),
  ];
  return { name: "review", title, faces: ruling.amend.declaration?.dice, controls };
}
