// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @type {Record<string, string | Record<string, unknown> | ((...values: any[]) => string)>} */
const en = {
  title: "Verify a record",
  intro: "Your browser does the checking. A file leaves this device only if you send it for an audit.",
  savedCopy:
    "This saved copy makes no request, and can't audit the rules. For that, use a server's Verify page or the command flattop verify.",
  unable: "This browser can't check anything here.",
  plainHttp:
    "The page came over plain HTTP, where browsers withhold the tools for checking. Save the checker below and open it from your files, where it works. Until then there is only the server's own audit, which uses no receipts or keys.",
  oldBrowser: "It is too old to check signatures. Update it, or use another.",
  drop: "Drop in a record (.jsonl) or an archive (.zip), and any receipts.",
  choose: "Choose files",
  limits: (record, archive) => `Up to ${record} MiB for a record, and ${archive} MiB for an archive.`,
  kinds: {
    record: () => "Record",
    archive: () => "Archive",
    receipts: (/** @type {number} */ count) => (count === 1 ? "1 receipt" : `${count} receipts`),
    unreadable: () => "Not checked",
  },
  remove: (name) => `Remove ${name}`,
  fetching: "Fetching the record…",
  checking: "Checking…",
  needsRecord: "Now add the record that these receipts are for.",
  useHeld: "Use the receipts that this browser kept during play",

  keys: "Keys that you know (optional)",
  aboutKeys:
    "Give a key, or the 20 digits of its fingerprint. Take it from its owner, and not from this record. If somebody used several devices, put commas between their keys.",
  serverKey: "The server's key",
  keyOf: (name) => `Key of ${name}`,
  notAKey: "A fingerprint has 20 digits, and a key has 64 letters and digits.",

  fails: (seq) => (seq ? `This record fails at event ${seq}` : "This record fails"),
  someFail: (count, of) => `${count} of ${of} records ${count === 1 ? "fails" : "fail"}`,
  auditFails: "The server's audit found a fault",
  seeAudit: "The browser's own checks found none, but they don't cover the rules. The audit is below.",
  noFault: (count) =>
    count === 1
      ? "No fault found in what was checked"
      : `No fault found in what was checked of ${count} records`,
  partlyChecked: "Not everything that you gave was checked",
  strayReceipts: (ids) => `Some receipts are for a record that isn't here: ${ids}. Add it, or remove them.`,
  someUnread: "A file couldn't be read. The reason is beside its name.",
  keyIgnored: "A key is incomplete, and wasn't used.",
  needLook: (count) => (count === 1 ? "One thing needs a look." : `${count} things need a look.`),
  notProved: (aspects) => `Not proved, or only in part: ${aspects.join(", ").toLowerCase()}.`,
  rulesAudited: "That the rules were followed is the server's word.",
  badges: { failed: "Fails", warning: "Needs a look", sound: "No fault found" },
  afterBreak: "Nothing after that point can be trusted, so nothing more was checked.",
  match: "A match",
  versus: (red, blue) => `${red} v ${blue}`,
  tournament: (title) => (title ? `Tournament: ${title}` : "A tournament"),

  audit: "The server's audit of the rules",
  serversWord: (name) =>
    `The server plays ${name} through the rules again. This part is the server's word: if its host is a party to the dispute, ask another server.`,
  aboutSending:
    "This sends the whole file to the server, even if the match is private. The server keeps nothing.",
  send: "Send the file for an audit",
  auditing: "The server is auditing the file…",
  tooLargeToAudit:
    "This is more than the server audits for a visitor: 32 MiB, 100,000 events or a minute's work. Use the command flattop verify.",
  auditVerdicts: {
    consistent: "The server found no fault.",
    inconsistent: "The server found a fault.",
    unaudited: "The server doesn't have this version of the rules, so it can't audit them.",
    unreadable: "The server couldn't read the file.",
  },
  breach: (seq) => `Event ${seq} is not what the rules give for the entries and dice in the record.`,
  standingsHold: "It says that the pairings and standings follow from the matches.",
  serverStatuses: {
    failed: "What it says failed",
    proved: "What it says holds",
    unproved: "What it couldn't check",
  },

  offline: "Check with no server",
  aboutSaving:
    "Save this checker as one file, which opens with no connection. A copy saved before a dispute, or from another server, doesn't depend on this host.",
  save: "Save the checker",
};

/** @type {typeof en} */
const ja = {
  title: "記録の検証",
  intro: "検証はお使いのブラウザーが行います。監査のために送信しない限り、ファイルはこの端末の外に出ません。",
  savedCopy:
    "この保存版は一切通信せず、ルールの監査はできません。監査には、サーバーの検証ページか flattop verify コマンドを使ってください。",
  unable: "このブラウザーは、ここでは何も検証できません。",
  plainHttp:
    "このページは暗号化されていないHTTPで届いたため、ブラウザーの検証機能が使えません。下の検証ページを保存し、ファイルとして開けば検証できます。ここで使えるのはサーバー自身の監査だけで、受領証や鍵は使われません。",
  oldBrowser: "ブラウザーが古く、署名を検証できません。更新するか、別のブラウザーを使ってください。",
  drop: "記録（.jsonl）かアーカイブ（.zip）、あれば受領証をドロップしてください。",
  choose: "ファイルを選ぶ",
  limits: (record, archive) => `記録は${record} MiB、アーカイブは${archive} MiBまでです。`,
  kinds: {
    record: () => "記録",
    archive: () => "アーカイブ",
    receipts: (/** @type {number} */ count) => `受領証${count}件`,
    unreadable: () => "未検証",
  },
  remove: (name) => `${name} を外す`,
  fetching: "記録を取得しています…",
  checking: "検証しています…",
  needsRecord: "この受領証に対応する記録を追加してください。",
  useHeld: "対戦中にこのブラウザーが保存した受領証を使う",

  keys: "知っている鍵（任意）",
  aboutKeys:
    "鍵か、そのフィンガープリントの20桁を入力します。この記録からではなく、持ち主から聞いてください。複数の端末を使った人は、鍵をカンマで区切ります。",
  serverKey: "サーバーの鍵",
  keyOf: (name) => `${name}の鍵`,
  notAKey: "フィンガープリントは数字20桁、鍵は英数字64文字です。",

  fails: (seq) => (seq ? `この記録はイベント${seq}で不合格です` : "この記録は不合格です"),
  someFail: (count, of) => `${of}件の記録のうち${count}件が不合格です`,
  auditFails: "サーバーの監査で問題が見つかりました",
  seeAudit:
    "ブラウザーの検証では問題はありませんでしたが、ルールはその対象外です。下の監査結果をご覧ください。",
  noFault: (count) => `${count === 1 ? "" : `${count}件の記録とも、`}検証した範囲に問題はありません`,
  partlyChecked: "検証できなかったものがあります",
  strayReceipts: (ids) =>
    `ここにない記録の受領証があります（${ids}）。その記録を追加するか、受領証を外してください。`,
  someUnread: "読み取れないファイルがあります。理由はファイル名の下にあります。",
  keyIgnored: "入力が不完全な鍵があり、その鍵は使っていません。",
  needLook: (count) => `確認が必要なことが${count}件あります。`,
  notProved: (aspects) => `未証明、または一部のみ証明：${aspects.join("、")}。`,
  rulesAudited: "ルールどおりであることは、サーバーの申告です。",
  badges: { failed: "不合格", warning: "要確認", sound: "問題は見つからず" },
  afterBreak: "それ以降は信頼できないため、これ以上は検証していません。",
  match: "試合",
  versus: (red, blue) => `${red} 対 ${blue}`,
  tournament: (title) => (title ? `大会：${title}` : "大会"),

  audit: "サーバーによるルールの監査",
  serversWord: (name) =>
    `サーバーが ${name} をルールに照らして再判定します。この部分はサーバーの申告です。運営者が当事者の場合は、別のサーバーで確かめてください。`,
  aboutSending: "非公開の試合であっても、ファイル全体をサーバーへ送信します。サーバーは何も保存しません。",
  send: "ファイルを送信して監査する",
  auditing: "サーバーが監査しています…",
  tooLargeToAudit:
    "サーバーが監査できる上限（32 MiB、10万イベント、処理時間1分）を超えています。flattop verify コマンドを使ってください。",
  auditVerdicts: {
    consistent: "サーバーの監査では、問題は見つかりませんでした。",
    inconsistent: "サーバーの監査で、問題が見つかりました。",
    unaudited: "サーバーにこの版のルールがないため、監査できません。",
    unreadable: "サーバーはこのファイルを読み取れませんでした。",
  },
  breach: (seq) => `イベント${seq}は、記録にある入力と出目からルールが導く内容と違います。`,
  standingsHold: "サーバーによれば、組み合わせと順位は試合結果のとおりです。",
  serverStatuses: {
    failed: "不合格とされた項目",
    proved: "正しいとされた項目",
    unproved: "確かめられなかった項目",
  },

  offline: "サーバーなしで検証する",
  aboutSaving:
    "この検証ページは、オフラインで開ける1ファイルとして保存できます。争いが起きる前や別のサーバーから保存したものなら、この運営者に頼らずに検証できます。",
  save: "検証ページを保存",
};

export default inLanguage({ en, ja });
