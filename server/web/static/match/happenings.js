// What the commit under the cursor has done so far, for a board to draw.

import { own, pieceOf } from "./reading.js";
import t from "./strings.js";

const DAMAGE = ["unit_damaged", "armor_damaged", "weapon_damaged", "carrier_damaged"];
const SHOTS = { attack_made: "shot", ability_used: "shot", missiles_fired: "missile" };
const OUTCOMES = ["attack_hit", "attack_missed"];
const CARRIED = ["unit_launched", "unit_landed", "unit_placed"];

/**
 * `moves` are `{ id, side, path, carried }`, `sails` the carriers as they were, `shots` are
 * `{ kind, from, to }` between pieces or at a point, and `notes` say what befell each piece, by its id.
 */
export function happenings(timeline) {
  const found = { moves: [], sails: [], shots: [], notes: new Map() };
  const damage = new Map();
  for (const frame of timeline.frames(timeline.commitOf(timeline.seq).first, timeline.seq)) {
    const { type, data, seq } = frame;
    const before = timeline.stateAt(seq - 1);
    if (type === "unit_moved" || CARRIED.includes(type)) found.moves.push(...movesIn(frame, before));
    if (type === "carrier_sailed") found.sails.push(before.carriers[data.side]);
    if (type in SHOTS) found.shots.push(...shotsIn(frame, before, SHOTS[type]));
    // After a reaction, a shot lands in a later commit than the one that fired it.
    if (OUTCOMES.includes(type) && !found.shots.length) {
      found.shots.push(...shotsIn(frame, before, data.rule.startsWith("missile.") ? "missile" : "shot"));
    }
    if (type === "attack_missed")
      found.notes.set(data.target ?? found.shots.at(-1)?.to.id ?? data.unit, { tone: "miss", text: t.miss });
    if (type === "damage_stopped") found.notes.set(data.unit, { tone: "miss", text: "0" });
    if (type === "unit_healed") found.notes.set(data.unit, { tone: "heal", text: `+${data.amount}` });
    if (DAMAGE.includes(type)) {
      const id = data.unit ?? before.carriers[data.side].id;
      damage.set(id, (damage.get(id) ?? 0) + data.damage);
    }
  }
  for (const [id, amount] of damage) found.notes.set(id, { tone: "hit", text: amount ? `−${amount}` : "0" });
  return found;
}

function movesIn({ type, data }, before) {
  const { id, side, at } = own(before.units, data.unit) ?? {};
  const path = [at, ...(data.path ?? []), data.to.at];
  return at ? [{ id, side, path, carried: type !== "unit_moved" }] : [];
}

function shotsIn({ data }, before, kind) {
  const from = pieceOf(before, data.unit);
  const pieces = [data.target, ...(data.targets ?? [])].map((id) => pieceOf(before, id));
  const targets = data.at ? [{ at: data.at }] : pieces;
  return targets.filter((to) => from && to && to !== from).map((to) => ({ kind, from, to }));
}
