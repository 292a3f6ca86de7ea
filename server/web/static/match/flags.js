// The badges on events that are the referee's business.

import { badge } from "../lib/components.js";
import { icon } from "../lib/icons.js";
import t from "./strings.js";

const FLAGS = {
  disputed: { tone: "warn", sign: "flag", name: t.flags.dispute },
  ruled: { tone: "official", sign: "gavel", name: t.flags.ruling },
  rule_waived: { tone: "official", sign: "gavel", name: t.flags.waiver },
  modifier_added: { tone: "official", sign: "gavel", name: t.flags.modifier },
  adjudicated: { tone: "official", sign: "gavel", name: t.flags.adjudication },
  redeclared: { tone: "official", sign: "undo", name: t.flags.amendment },
  signer_differs: { tone: "bad", sign: "alert", name: t.flags.otherSigner },
};

/** That of the first of these frames to have one. */
export const flagOf = (frames) => frames.map(({ type }) => FLAGS[type]).find(Boolean);

export function flagBadge(frames) {
  const flag = flagOf(frames);
  return flag && [badge(flag.tone, icon(flag.sign), flag.name), " "];
}

export const voidedBadge = () => badge("bad", icon("undo"), t.voided);
