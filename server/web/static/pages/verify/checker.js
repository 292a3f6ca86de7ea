// @ts-check
// The checker, whole. It needs no server, so that it serves /verify and the saved file alike.

/** @import { Receipt } from "server" */
/** @import { Examined } from "../../proof/record.js" */
/** @import { Given } from "./given.js" */

import { notice } from "../../lib/components.js";
import { arrange, fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { language } from "../../lib/language.js";
import { canonical } from "../../proof/canonical.js";
import { canCheck } from "../../proof/key-pair.js";
import { judge } from "../../proof/record.js";
import { GivenFiles } from "./given.js";
import { createKeys } from "./keys.js";
import { createPicker } from "./picker.js";
import t from "./strings.js";
import { overall, reports } from "./verdict.js";

/**
 * @typedef {object} Site What a server adds, and what this browser holds from playing on it.
 * @property {Promise<string | undefined>} hostKey
 * @property {string | null} deviceKey
 * @property {(id: string) => Receipt[]} receiptsOf
 * @property {typeof import("./audit.js").auditPanel} auditPanel
 */

/**
 * @param {HTMLElement} main
 * @param {Site | null} site
 */
export async function showChecker(main, site) {
  const isAble = await canCheck();
  const files = new GivenFiles(isAble);
  // Switching the language reloads the page, and a tab's history can hold files through that.
  const { chosen = [], typed = new Map() } = history.state ?? {};
  const keys = createKeys(typed, update);
  const useHeld = h("input", { type: "checkbox", checked: true, onchange: update });
  const heldChoice = h("label.check.no-print", { hidden: true }, useHeld, t.useHeld);
  const [trouble, verdict, found, audits] = [h("div"), h("div"), h(".stack"), h(".stack")];
  /** @type {WeakMap<Given, { panel: HTMLElement, verdict?: string }>} */
  const audited = new WeakMap();
  /** @type {WeakMap<Examined, boolean>} */
  const opened = new WeakMap();
  /** @type {string | undefined} */
  let hostKey;
  let round = 0;

  /** @param {Given} given */
  function auditOf(given) {
    const onVerdict = (/** @type {string} */ said) => {
      audited.set(given, { panel: auditOf(given).panel, verdict: said });
      update();
    };
    const audit = audited.get(given) ?? { panel: site?.auditPanel(given, !isAble, onVerdict) };
    audited.set(given, audit);
    return audit;
  }

  async function update() {
    const thisRound = ++round;
    const { all } = files;
    // A tournament's record can be audited only in its archive.
    const withRecords = all.filter(({ kind }) => kind === "record" || kind === "archive");
    const auditable = withRecords.filter(
      ({ kind, records }) => kind === "archive" || records[0]?.kind !== "tournament",
    );
    if (site)
      arrange(
        audits,
        auditable.map((given) => auditOf(given).panel),
      );
    const records = all.flatMap((given) => given.records);
    const held = records.flatMap(({ id }) => site?.receiptsOf(id) ?? []);
    heldChoice.hidden = !held.length;
    const { hasMistake, ...known } = keys.read(records);
    if (all.some(({ kind }) => kind === "reading")) return say(t.checking);
    if (!records.length) return say(isAble && all.some(({ kind }) => kind === "receipts") && t.needsRecord);

    const given = all.flatMap(({ receipts }) => receipts);
    const receipts = [...given, ...(useHeld.checked ? held : [])];
    const trust = { ...known, hostKey, deviceKey: site?.deviceKey ?? undefined };
    const judged = [];
    for (const { file, records: some } of all) {
      for (const record of some) {
        const vouching = distinct([...receipts, ...earlierExports(record, records)]);
        judged.push({
          record,
          source: file.name,
          findings: await judge(record, { ...trust, receipts: vouching }),
        });
        if (thisRound !== round) return;
      }
    }
    const ids = new Set(records.map(({ id }) => id));
    const beside = {
      strays: [...new Set(given.map(({ match }) => match))].filter((id) => !ids.has(id)),
      unread: all.filter(({ kind }) => kind === "unreadable").length,
      audits: withRecords.map((each) => audited.get(each)?.verdict),
      hasMistake,
    };
    fill(verdict, overall(judged, beside));
    fill(found, reports(judged, opened));
  }

  /** @param {string | false} text In place of a verdict. */
  function say(text) {
    fill(verdict, text && notice(null, text));
    fill(found);
  }

  const save = h(
    "a.button",
    { href: `/verify/saved?lang=${language}`, download: true },
    icon("download"),
    t.save,
  );
  const keeping = h("section.panel.stack.no-print", h("h2", t.offline), h("p", t.aboutSaving), h("p", save));
  const unable = notice("warn", h("b", t.unable), h("p", isSecureContext ? t.oldBrowser : t.plainHttp));
  fill(
    main,
    h(
      ".stack.checker",
      h("h1", t.title),
      isAble ? h("p.no-print", t.intro) : [unable, site && !isSecureContext && keeping],
      !site && notice(null, t.savedCopy),
      createPicker(files),
      trouble,
      heldChoice,
      verdict,
      isAble && keys.element,
      found,
      audits,
      site && isAble && keeping,
    ),
  );
  files.watch(update);
  files.add(chosen);
  addEventListener("beforeunload", () => {
    const chosen = files.all.filter(({ isServers }) => !isServers).map(({ file }) => file);
    history.replaceState({ chosen, typed }, "");
  });
  site?.hostKey.then((key) => {
    hostKey = key;
    update();
  });
  return { add: files.add.bind(files), trouble };
}

/**
 * Of two exports of one match, the receipt that ends the shorter is held against the other.
 * @param {Examined} record
 * @param {Examined[]} records
 */
function earlierExports({ id, hashes }, records) {
  return records.flatMap(({ receipt }) =>
    receipt?.match === id && receipt.seq <= hashes.length && receipt.hash !== hashes.at(-1) ? [receipt] : [],
  );
}

/** @param {Receipt[]} receipts */
const distinct = (receipts) => [...new Map(receipts.map((each) => [canonical(each), each])).values()];
