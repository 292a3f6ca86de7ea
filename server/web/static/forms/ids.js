// Ids for the people and units that a form adds, so that nobody has to think of one.

import { Api, Problem } from "../lib/api.js";

const answers = new Map();

/** The ids that a roster file would give these `names`, with none that is `taken`. */
export async function makeIds(kind, names, taken) {
  const body = { kind, names, taken };
  const asked = JSON.stringify(body);
  // A write that is sent again needs nothing more of a failing connection.
  if (!answers.has(asked)) answers.set(asked, await ask(body));
  return answers.get(asked);
}

async function ask(body) {
  const response = await new Api().send("POST", "/ids", { body });
  return response.json().catch(() => Promise.reject(new Problem(0)));
}
