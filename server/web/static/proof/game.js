// @ts-check
// The little of the game that the proofs need: who is on which side, and the result. Both rewind.

/** @import { Line } from "./findings.js" */
/** @typedef {{ id: string, name?: string | null, side?: string }} Person */

export class Game {
  /** @type {{ seq: number, players: Person[], result: { winner: string | null } | null }[]} */
  #changes;

  /** @param {Line[]} events */
  constructor(events) {
    this.#changes = [{ seq: 0, players: events[0].data.setup.players, result: null }];
    for (const event of events) {
      const change = this.#changeBy(event);
      if (change) this.#changes.push({ ...this.after(event.seq), ...change, seq: event.seq });
    }
  }

  /** @param {number} seq */
  after(seq) {
    return this.#changes.findLast((change) => change.seq <= seq) ?? this.#changes[0];
  }

  /**
   * A side's captain is the first of its players.
   * @param {string} side
   * @param {number} seq
   */
  captain(side, seq) {
    return this.after(seq).players.find((player) => player.side === side)?.id;
  }

  /** @param {Line} event */
  #changeBy({ seq, type, data }) {
    if (type === "rewound") return this.after(data.to);
    if (type === "match_ended") return { result: data };
    if (type === "match_reopened") return { result: null };
    if (type !== "corrected") return null;
    const { type: kind, player, side } = data.correction;
    const { players } = this.after(seq);
    const others = players.filter(({ id }) => id !== player);
    if (kind === "add_player") return { players: [...players, player] };
    if (kind === "withdraw_player") return { players: others };
    return kind === "reassign_player" ? { players: [...others, { id: player, side }] } : null;
  }
}
