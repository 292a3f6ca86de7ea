// The last step of an entry: its dice, and whatever differs from the plain case.

import { Problem } from "../../../lib/api.js";
import { thisBrowser } from "../../../lib/storage.js";
import { headline, shownValue } from "../describe.js";
import { fieldsOf } from "../fields.js";
import t from "../strings.js";
import { reviewAmendment } from "./amending.js";
import { cancel } from "./controls.js";
import { reactionChoice } from "./reactions.js";

const FACES = [1, 2, 3, 4, 5, 6];

export function detailsStep(composer) {
  const { setup, state, draft, advice } = composer;
  const { declaration } = draft;
  const faces = declaration.dice ?? [];
  const setDice = (dice) => composer.edit((next) => Object.assign(next.declaration, { dice }));
  const finish = () =>
    draft.amends ? reviewAmendment(composer, composer.draft.declaration) : composer.record();
  const erase = () =>
    faces.length ? setDice(faces.slice(0, -1)) : composer.restart({ unit: declaration.unit });
  const isShort = advice && (!advice.legal || advice.next_roll);
  const reaction = reactionChoice(composer);
  const controls = [
    { key: "Enter", label: draft.amends ? t.review : t.record, isPrimary: true, isDim: isShort, run: finish },
    { key: "w", label: t.waive, isHidden: !advice?.waivable, run: () => waive(composer, finish) },
    { key: "Backspace", label: faces.length ? t.erase : t.back, run: erase },
    draft.amends && { key: "Delete", label: t.strikeOut, run: () => reviewAmendment(composer, undefined) },
    cancel(composer),
  ];
  const pad = FACES.map((face) => ({ key: String(face), face, run: () => setDice([...faces, face]) }));
  return {
    name: "details",
    title: headline(setup, state, declaration),
    faces,
    pad: setup.dice === "table" ? pad : [],
    remark: reaction?.remark,
    choices: [reaction, ...fieldChoices(composer)].filter(Boolean),
    controls: controls.filter(Boolean),
  };
}

/** Admits the entry there and then, unless its dice are yet to be typed. */
async function waive(composer, finish) {
  const advice = await checked(composer);
  if (!advice.waivable) throw new Problem(422, advice.refusal ?? { detail: t.nothingToWaive });
  composer.edit(({ declaration }) => {
    declaration.waive = [...(declaration.waive ?? []), advice.refusal.rule];
  });
  if (composer.draft.declaration.dice?.length || !(await checked(composer)).next_roll) await finish();
}

async function checked(composer) {
  const advice = await composer.advised();
  if (!advice) throw new Problem(422, { detail: t.waiveLater });
  return advice;
}

/** A fact that isn't asked for is hidden, but its key works, for a referee who is ahead of the server. */
function fieldChoices(composer) {
  const { setup, state, draft } = composer;
  const asked = factsAsked(composer);
  return fieldsOf(setup, state, draft).map((field) => {
    const value = shownValue(state, field, draft);
    const flip = (next) => field.set(next, field.get(next) === undefined ? !field.usual : undefined);
    const ask = (next) => Object.assign(next, { asks: [field.name] });
    const isInTitle = field.name === "unit" || field.name === "target";
    return {
      key: field.key,
      label: field.label,
      value: isInTitle ? "" : value,
      isHidden: field.isFact && !value && asked !== null && !asked.includes(field.name),
      run: () => composer.edit(field.kind === "flag" ? flip : ask),
    };
  });
}

/** The server's last word on such a declaration. With none, and no server, it is null: offer them all. */
function factsAsked({ draft, advice, feed, phase, isUpToDate }) {
  const { type, weapon, ability } = draft.declaration;
  const kind = [type, weapon ?? ability, phase?.kind].join(":");
  const known = thisBrowser.get(`facts:${feed.id}`) ?? {};
  if (advice?.facts) thisBrowser.set(`facts:${feed.id}`, { ...known, [kind]: advice.facts });
  return advice?.facts ?? (isUpToDate ? (known[kind] ?? []) : known[kind]?.length ? known[kind] : null);
}
