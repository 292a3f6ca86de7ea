// @ts-check
// The server's audit of the rules. A file is sent only when the reader asks, unless it came from this server.

/** @import { Given } from "./given.js" */
/** @import { Told } from "../../proof/telling.js" */

import { Problem } from "../../lib/api.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { language } from "../../lib/language.js";
import { findingLists } from "../../proof/telling.js";
import t from "./strings.js";

/**
 * @typedef {object} FileAudit As in server/web/file_audit.py.
 * @property {"consistent" | "inconsistent" | "unaudited" | "unreadable"} verdict
 * @property {{ id: string | null, name: string, findings: (Told & { seq: number | null })[] }[]} matches
 * @property {number} tournaments
 * @property {string[]} faults
 */

const MOST_MB = 32;
const TOO_LARGE = 413;
// The upload, and the audits that may be ahead of it, can each take a minute.
const PATIENCE_MS = 5 * 60_000;
const TONES = { consistent: null, inconsistent: "bad", unaudited: "warn", unreadable: "warn" };
/** @type {Record<string, string>} */
const STATUSES = { verified: "proved", unchecked: "unproved", failed: "failed" };

/**
 * @param {Given} given
 * @param {boolean} isOnlyCheck Whether the browser can check nothing itself, so that all that is found is shown.
 * @param {(verdict: FileAudit["verdict"]) => void} onVerdict
 */
export function auditPanel({ file, isServers, records }, isOnlyCheck, onVerdict) {
  const body = h(".stack");
  const offer = () => [h("p", t.aboutSending), h("p.no-print", h("button", { onclick: send }, t.send))];

  async function send() {
    fill(body, h("p.muted", { role: "status" }, t.auditing));
    try {
      const audit = await audited(file);
      const titleOf = (/** @type {string | null} */ id) => records.find((record) => record.id === id)?.title;
      fill(body, shown(audit, isOnlyCheck, titleOf));
      onVerdict(audit.verdict);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      const isTooLarge = /** @type {any} */ (problem).status === TOO_LARGE;
      fill(body, notice("warn", isTooLarge ? t.tooLargeToAudit : problem.message), !isTooLarge && offer());
    }
  }

  if (file.size > MOST_MB * 2 ** 20) fill(body, notice("warn", t.tooLargeToAudit));
  else if (isServers) send();
  else fill(body, offer());
  return h("section.panel.stack.audit", h("h2", t.audit), h("p.muted", t.serversWord(file.name)), body);
}

/**
 * Not by `Api`, which would take the long wait for a failing connection.
 * @param {File} file
 * @returns {Promise<FileAudit>}
 */
async function audited(file) {
  const address = `/verify/audit?${new URLSearchParams({ name: file.name.slice(-100) })}`;
  const request = { method: "POST", body: file, headers: { "Accept-Language": language } };
  const response = await fetch(address, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => null,
  );
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) throw new Problem(response?.ok === false ? response.status : 0);
  return answer;
}

/**
 * @param {FileAudit} audit
 * @param {boolean} isOnlyCheck
 * @param {(id: string | null) => string | null | undefined} titleOf
 */
function shown({ verdict, matches, tournaments, faults }, isOnlyCheck, titleOf) {
  const lists = matches.map(({ findings }) => {
    const told = findings
      .filter(({ aspect, status }) => isOnlyCheck || aspect === "rules" || status === "failed")
      .map((finding) => ({ ...finding, status: STATUSES[finding.status] }));
    return findingLists(told, t.serverStatuses);
  });
  const isSingle = matches.length === 1 && !faults.length;
  const breach = matches[0]?.findings.find(({ aspect, status }) => aspect === "rules" && status === "failed");
  return [
    notice(
      TONES[verdict],
      h("b", t.auditVerdicts[verdict]),
      breach && h("p", t.breach(breach.seq)),
      tournaments > 0 && h("p", t.standingsHold),
      faults.map((fault) => h("p", fault)),
    ),
    isSingle
      ? lists
      : matches.map(({ id, name }, n) =>
          h("details", h("summary", titleOf(id) ?? name), h(".stack", lists[n])),
        ),
  ];
}
