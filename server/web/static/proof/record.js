// @ts-check
// Checks one record. `examine` does the slow part once, and `judge` adds what the reader trusts.

/** @import { Receipt } from "server" */
/** @import { Entry, NewKey } from "./entries.js" */
/** @import { Finding, Line } from "./findings.js" */
/** @import { Person } from "./game.js" */
/** @import { Shapes } from "./shapes.js" */

import { checkAuthors } from "./authors.js";
import { followChain } from "./chain.js";
import { checkServerDice } from "./dice.js";
import { Entries, OPENINGS } from "./entries.js";
import { findingsOf, Unreadable, untilFault } from "./findings.js";
import { Game } from "./game.js";
import { checkJointDice } from "./joint-dice.js";
import { giveWay } from "./pacing.js";
import { inFull, MISFIT } from "./shapes.js";
import { checkVouching } from "./vouching.js";

/**
 * @typedef {object} Examined
 * @property {"match" | "tournament"} kind
 * @property {string} id
 * @property {string | null} title
 * @property {boolean} isWhole Whether its chain holds to the end.
 * @property {Finding[]} findings
 * @property {string[]} hashes
 * @property {Receipt | null} receipt
 * @property {number | undefined} adoptedAt
 * @property {Person[]} people
 * @property {Entry[]} entries
 * @property {NewKey[]} newKeys
 * @property {string[]} pictures
 *
 * @typedef {object} Trust A key that the reader typed may be a fingerprint.
 * @property {Receipt[]} [receipts] Those of other records are passed over.
 * @property {string} [serverKey] It must have signed the record.
 * @property {string} [hostKey] That of the server that sent this page, which need not have.
 * @property {Map<string, string[]>} [signers] By author. One of their keys must have signed each entry of theirs.
 * @property {string} [deviceKey] This browser's own.
 */

/**
 * Throws Unreadable if `lines` are not a record of a known format.
 * @param {string[]} lines
 * @param {Shapes} shapes
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<Examined>}
 */
export async function examine(lines, shapes, onProgress = () => {}) {
  const chain = await followChain(lines, (share) => onProgress(share / 2));
  const { type, data } = chain.first;
  const kind = type === "tournament_created" ? "tournament" : "match";
  if (chain.events.length && type !== `${kind}_created`) throw new Unreadable("no_beginning");
  const { events, fault } = kind === "match" ? await withDefaults(chain, shapes) : chain;
  const title = (data.setup ?? data.sheet)?.title;
  /** @type {Examined} */
  const record = {
    kind,
    id: typeof data[kind] === "string" ? data[kind] : "",
    title: typeof title === "string" ? title : null,
    isWhole: !fault,
    findings: [fault ?? findingsOf("chain")("proved", "chain_holds", { count: events.length })],
    hashes: events.map(({ hash }) => hash),
    receipt: chain.receipt,
    adoptedAt: events.findLast((event) => event.type === `${kind}_adopted`)?.seq,
    people: [],
    entries: [],
    newKeys: [],
    pictures: [],
  };
  return kind === "match" && events.length ? examineMatch(record, events, shapes, onProgress) : record;
}

/**
 * @param {Examined} record
 * @param {Trust} trust
 * @returns {Promise<Finding[]>}
 */
export async function judge(record, trust) {
  const { kind, isWhole, findings } = record;
  if (!isWhole) return findings;
  const isSigningSound = kind === "match" && !findings.some(({ aspect }) => aspect === "authors");
  const all = [
    ...findings,
    ...(isSigningSound ? checkAuthors(record, trust) : []),
    ...(await checkVouching(record, trust)),
  ];
  // A result that follows a false event, or that a record was cut back to, is not the match's.
  return all.some(hasFailed) ? all.filter(({ aspect }) => aspect !== "completeness") : all;
}

/** @param {{ status: string }} finding */
export const hasFailed = ({ status }) => status === "failed";

/**
 * @param {{ events: Line[], fault: Finding | null }} chain
 * @param {Shapes} shapes
 */
async function withDefaults(chain, { events: schemas, components }) {
  /** @type {Line[]} */
  const events = [];
  for (const event of chain.events) {
    const { seq, type } = event;
    if (!Object.hasOwn(schemas, type)) throw new Unreadable("unknown_event", { line: seq });
    const data = inFull(event.data, schemas[type], components);
    if (data === MISFIT) return { events, fault: findingsOf("chain")("failed", "malformed", { seq }) };
    events.push({ ...event, data });
    await giveWay();
  }
  return { events, fault: chain.fault };
}

/**
 * @param {Examined} record
 * @param {Line[]} events
 * @param {Shapes} shapes
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Examined>}
 */
async function examineMatch(record, events, shapes, onProgress) {
  // A break may fall within a commit, whose first part would then look false.
  const commits = commitsOf(events).slice(0, record.isWhole ? undefined : -1);
  const game = new Game(events);
  const signing = new Entries(events, (type, body) => inFull(body, shapes.events[type], shapes.components));
  const authors = await untilFault("authors", async () => {
    for (const commit of commits) {
      await signing.take(commit);
      await giveWay();
      onProgress(0.5 + commit[0].seq / events.length / 2);
    }
    return [];
  });
  const dice = await untilFault("dice", () => checkDice(events, commits, game));
  const more = [...dice, ...authors, completeness(events, game)];
  return {
    ...record,
    findings: [...record.findings, ...(record.isWhole ? more : more.filter(hasFailed))],
    people: peopleIn(events),
    entries: signing.entries,
    newKeys: signing.newKeys,
    pictures: commits.flatMap(([{ data }]) => data.pictures ?? []),
  };
}

/** @param {Line[]} events */
function commitsOf(events) {
  /** @type {Line[][]} */
  const commits = [];
  for (const event of events) {
    if (OPENINGS.includes(event.type)) commits.push([]);
    commits[commits.length - 1].push(event);
  }
  return commits;
}

/**
 * @param {Line[]} events
 * @param {Line[][]} commits
 * @param {Game} game
 */
async function checkDice(events, commits, game) {
  const found = findingsOf("dice");
  const { dice } = events[0].data.setup;
  if (dice === "table") return [found("unproved", "real_dice")];
  const findings = await (dice === "joint" ? checkJointDice(commits, game) : checkServerDice(commits));
  const count = events.filter(({ type }) => type === "dice_kept").length;
  if (count) findings.push(found("unproved", "dice_kept", { count }));
  return findings.length ? findings : [found("noted", "nothing_rolled")];
}

/**
 * @param {Line[]} events
 * @param {Game} game
 */
function completeness(events, game) {
  const found = findingsOf("completeness");
  const { result } = game.after(events.length);
  if (!result) return found("unproved", "unfinished");
  const open = new Set();
  for (const { seq, type, data } of events) {
    if (type === "disputed") open.add(seq);
    if (type === "dispute_reopened") open.add(data.dispute);
    if (type === "dispute_settled") open.delete(data.dispute);
  }
  if (open.size) return found("unproved", "disputes_open", { count: open.size });
  return found("noted", "finished", { winner: result.winner });
}

/**
 * @param {Line[]} events
 * @returns {Person[]}
 */
function peopleIn(events) {
  const { players, referees } = events[0].data.setup;
  const latecomers = events.flatMap(({ type, data }) => {
    if (type === "referee_appointed") return data.referee;
    return type === "corrected" && data.correction.type === "add_player" ? data.correction.player : [];
  });
  return [...players, ...referees, ...latecomers];
}
