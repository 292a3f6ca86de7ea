// @ts-check
// Joint dice: each roll follows from a seed and two shares, all sealed before the declaration that it is for.

/** @import { Finding, Line } from "./findings.js" */
/** @import { Game } from "./game.js" */

import { checkFaces, opens } from "./dice.js";
import { Fault, findingsOf } from "./findings.js";
import { giveWay } from "./pacing.js";

const SIDES = ["red", "blue"];
const WHILE_WAITING = ["share", "concede", "claim"];
const found = findingsOf("dice");

/**
 * @param {Line[][]} commits
 * @param {Game} game
 * @returns {Promise<Finding[]>}
 */
export async function checkJointDice(commits, game) {
  const dice = new JointDice(game);
  for (const commit of commits) {
    await dice.take(commit);
    await giveWay();
  }
  return dice.findings();
}

class JointDice {
  #used = new Set();
  /** @type {string | undefined} */
  #commitment;
  /** @type {Record<string, string>} The hash of each side's next share. */
  #seals = {};
  /** @type {{ declared: number, shares: Record<string, string> } | null} */
  #wait = null;
  /** @type {{ seed: string, shares: Record<string, string> } | null} Lasts for one commit. */
  #roll = null;
  #checked = 0;
  #lastRoll = 0;
  /** @type {Record<string, string>} Who has last sealed a share for each side. */
  #captains = {};
  /** @type {Finding[]} */
  #warnings = [];
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Line[]} commit */
  async take(commit) {
    const [entry] = commit;
    if (this.#wait && entry.type === "declared" && !WHILE_WAITING.includes(entry.data.type))
      throw new Fault("dice_out_of_order", entry.seq);
    for (const event of commit) await this.#take(event, entry);
    if (this.#wait && !this.#unanswered().length) throw new Fault("roll_withheld", entry.seq + commit.length);
    const rolls = commit.filter(({ type }) => type === "dice_rolled");
    if (this.#roll) this.#checked += await checkFaces(rolls, this.#roll.seed, this.#roll.shares);
    this.#roll = null;
  }

  findings() {
    const waits = this.#wait && { seq: this.#wait.declared, sides: this.#unanswered() };
    return [
      ...(this.#checked ? [found("proved", "joint_dice", { count: this.#checked })] : []),
      ...this.#warnings,
      ...(waits ? [found("unproved", "roll_waits", waits)] : []),
    ];
  }

  /**
   * @param {string} side
   * @param {Line} entry
   */
  #noteCaptain(side, { seq, by }) {
    const former = this.#captains[side] ?? this.#game.captain(side, 1);
    if (former !== by)
      this.#warnings.push(found("warning", "captain_changed", { seq, side, author: by, id: by, former }));
    this.#captains[side] = by;
  }

  /**
   * A take-back keeps every roll that it doesn't drop.
   * @param {number} to
   * @param {Line} ruling
   */
  #noteRewind(to, { seq, by, data }) {
    if (to < this.#lastRoll && (data.drop || !data.take_back))
      this.#warnings.push(found("warning", "roll_rewound", { seq, by }));
  }

  #unanswered() {
    return SIDES.filter((side) => !this.#wait?.shares[side]);
  }

  /**
   * @param {Line} event
   * @param {Line} entry The one that opens its commit.
   */
  async #take({ seq, type, data }, entry) {
    /** @type {(holds: unknown, code?: string, at?: number) => asserts holds} */
    const need = (holds, code = "dice_out_of_order", at = seq) => {
      if (!holds) throw new Fault(code, at, { side: data.side });
    };
    const isCaptains = () => entry.by === this.#game.captain(data.side, entry.seq);
    const wait = this.#wait;
    need(!wait || this.#unanswered().length || type === "dice_revealed", "roll_withheld");
    switch (type) {
      case "dice_committed":
        need(!this.#used.has(data.commitment), "seed_used_again");
        need(!wait && (this.#roll || !data.after_roll));
        need(!this.#commitment || entry.type === "match_adopted", "seed_withheld");
        this.#used.add(data.commitment);
        this.#commitment = data.commitment;
        if (!data.after_roll) this.#seals = {};
        break;
      case "share_sealed":
        need(isCaptains(), "not_the_captain");
        need(this.#commitment && !this.#seals[data.side]);
        need(entry.data.type === "ready" && entry.data.next === data.next, "not_as_declared");
        this.#seals[data.side] = data.next;
        this.#noteCaptain(data.side, entry);
        break;
      case "roll_awaited":
        need(!wait && entry.type === "declared" && data.declared === entry.seq);
        need(this.#commitment && SIDES.every((side) => this.#seals[side]), "roll_unsealed");
        this.#wait = { declared: entry.seq, shares: {} };
        break;
      case "share_given":
        need(wait && wait.declared === data.declared && !wait.shares[data.side]);
        need(isCaptains(), "not_the_captain");
        need(entry.data.share === data.share && entry.data.next === data.next, "not_as_declared");
        need(await opens(data.share, this.#seals[data.side]), "wrong_share", entry.seq);
        wait.shares[data.side] = data.share;
        this.#seals[data.side] = data.next;
        break;
      case "dice_revealed":
        need(await opens(data.seed, this.#commitment), "wrong_seed");
        this.#commitment = undefined;
        if (wait && !this.#unanswered().length) {
          this.#roll = { seed: data.seed, shares: wait.shares };
          this.#wait = null;
        }
        break;
      case "dice_rolled":
        need(this.#roll, "roll_unsealed");
        this.#lastRoll = seq;
        break;
      case "dice_kept":
        this.#lastRoll = seq;
        break;
      case "rewound":
        this.#noteRewind(data.to, entry);
        break;
      case "roll_abandoned": {
        const sides = this.#unanswered();
        need(wait?.declared === data.declared && sides.length);
        need(String(sides) === String(data.unanswered), "wrong_side_blamed");
        this.#warnings.push(found("warning", "second_chance", { seq, declared: data.declared, sides }));
        this.#wait = null;
        break;
      }
      case "match_resumed":
      case "match_adopted":
        this.#warnings.push(found("warning", "roll_may_be_lost", { seq }));
    }
  }
}
