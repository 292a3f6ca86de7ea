// @ts-check
// Server dice: each is the one that the revealed seed and the two nonces give.

/** @import { Finding, Line } from "./findings.js" */

import { fromHex, toHex } from "./canonical.js";
import { sha256 } from "./crypto.js";
import { Fault, findingsOf } from "./findings.js";
import { giveWay } from "./pacing.js";

const found = findingsOf("dice");

/**
 * Whether `secret` is the 32 bytes whose hash is `seal`.
 * @param {string} secret
 * @param {string | undefined} seal
 */
export const opens = async (secret, seal) =>
  /^[0-9a-f]{64}$/.test(secret) && (await sha256(fromHex(secret))) === seal;

/**
 * Checks the faces of `rolls`, in order, and returns how many there are.
 * @param {Line[]} rolls
 * @param {string} seed
 * @param {Record<string, string>} parts Each side's nonce or share.
 */
export async function checkFaces(rolls, seed, { red, blue }) {
  const key = await crypto.subtle.importKey("raw", fromHex(seed), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  let n = 0;
  for (const { seq, data } of rolls) {
    for (const face of data.faces) {
      const digest = await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(`${red}:${blue}:${n++}`));
      const due = 1 + Number(BigInt(`0x${toHex(digest)}`) % 6n);
      if (face !== due) throw new Fault("wrong_die", seq, { face, due });
    }
    await giveWay();
  }
  return n;
}

/**
 * @param {Line[][]} commits
 * @returns {Promise<Finding[]>}
 */
export async function checkServerDice(commits) {
  const used = new Set();
  /** @type {{ commitment: string, nonces: Record<string, string>, rolls: Line[] } | null} */
  let open = null;
  let checked = 0;
  let hidden = 0;
  for (const commit of commits) {
    for (const event of commit) {
      const { seq, type, data } = event;
      if (type === "dice_committed") {
        if (used.has(data.commitment)) throw new Fault("seed_used_again", seq);
        if (open && commit[0].type !== "match_adopted") throw new Fault("seed_withheld", seq);
        used.add(data.commitment);
        hidden += facesIn(open?.rolls);
        open = { commitment: data.commitment, nonces: {}, rolls: [] };
      } else if (type === "side_readied") {
        if (!open || open.nonces[data.side]) throw new Fault("dice_out_of_order", seq);
        if (commit[0].data.nonce !== data.nonce) throw new Fault("not_as_declared", seq);
        open.nonces[data.side] = data.nonce;
      } else if (type === "dice_rolled") {
        if (!open?.nonces.red || !open.nonces.blue) throw new Fault("roll_unsealed", seq);
        open.rolls.push(event);
      } else if (type === "dice_revealed") {
        if (!open || !(await opens(data.seed, open.commitment))) throw new Fault("wrong_seed", seq);
        checked += await checkFaces(open.rolls, data.seed, open.nonces);
        open = null;
      }
    }
  }
  const count = hidden + facesIn(open?.rolls);
  return [
    ...(checked ? [found("proved", "server_dice", { count: checked })] : []),
    ...(count ? [found("unproved", "seed_not_revealed", { count })] : []),
  ];
}

/** @param {Line[]} [rolls] */
const facesIn = (rolls = []) => rolls.reduce((sum, { data }) => sum + data.faces.length, 0);
