// Turns an item of the outbox into requests, once all before it are in the record.

import { Problem } from "../../lib/api.js";
import { planUndo } from "./steps/undoing.js";
import t from "./strings.js";

/** The first request holds only `after` the event that it was worked out at. Throws any refusal. */
export async function planFor({ draft, ruling, after, undoes, seen, phase }, { api, path, timeline }) {
  if (ruling) return [request("rulings", ruling, after)];
  if (undoes) return planUndo({ api, path }, seen);
  const { seq, declarations } = requireWhole(await previewExchange(api, path, draft));
  const state = phase && (timeline.stateAt(seq) ?? (await api.get(`${path}/state`, { at: seq })));
  if (state && state.phase?.number !== phase) throw new Problem(422, { detail: t.otherPhase });
  return declarations.map((body, index) => request("declarations", body, index ? null : seq));
}

export function previewExchange(api, path, { declaration, answers, amends }) {
  return api.post(`${path}/exchanges/previews`, { declaration, answers }, { params: { amending: amends } });
}

/** Throws if a preview shows that the entry is refused, or lacks dice. */
export function requireWhole(preview) {
  if (preview?.refusal) throw new Problem(422, { ...preview.refusal, waivable: preview.waivable });
  if (preview?.prompt) throw new Problem(422, { detail: t.diceMissing(preview.prompt) });
  return preview;
}

const request = (route, body, after) => ({ route, body, after });
