// Runs the browser's checker for the Python tests: cases on standard input, and findings on standard output.

import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { contentsOf, recordsIn } from "../../server/web/static/proof/files.js";
import { Unreadable } from "../../server/web/static/proof/findings.js";
import { judge } from "../../server/web/static/proof/record.js";
import en from "../../server/web/static/proof/strings-en.js";
import ja from "../../server/web/static/proof/strings-ja.js";

const { shapes, cases } = await json(process.stdin);

async function check({ file, signers = {}, ...trust }) {
  try {
    const contents = await contentsOf(new Blob([await readFile(file)]));
    const findings = [];
    for (const record of await recordsIn(contents, shapes)) {
      findings.push(...(await judge(record, { ...trust, signers: new Map(Object.entries(signers)) })));
    }
    for (const { code } of findings) requireWords("findings", code);
    return { findings, receipts: contents.receipts };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    requireWords("unreadable", error.code);
    return { unreadable: error.code };
  }
}

function requireWords(kind, code) {
  if (!en[kind][code] || !ja[kind][code]) throw new Error(`${code} has no sentence`);
}

const answers = [];
for (const each of cases) answers.push(await check(each));
process.stdout.write(JSON.stringify(answers));
