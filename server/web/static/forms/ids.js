// Ids for the people and units that a form adds, so that nobody has to think of one.

import { Api, Problem } from "../lib/api.js";
import { newKey } from "../lib/sending.js";

// A tournament joins a team's id to a unit's, and the two must fit in one.
const LONGEST = 16;
const RESERVED = ["system", "referee", "red-carrier", "blue-carrier"];

const answers = new Map();

/** The ids that a roster file would give these `names`, with none that is `taken`. */
export async function makeIds(kind, names, taken) {
  const body = { kind, names, taken };
  const asked = JSON.stringify(body);
  // A write that is sent again needs nothing more of a failing connection.
  if (!answers.has(asked)) answers.set(asked, await ask(body));
  return answers.get(asked);
}

/** `Aoi Mori` is `aoi-mori`. A name with no Latin letters, or one that is `taken`, gets `kind` and a number. */
function idFrom(name, kind, taken) {
  const letters = (name ?? "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = (letters.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, LONGEST).replace(/-$/, "");
  let id = slug;
  while (!id || RESERVED.includes(id) || taken.includes(id)) id = `${kind}-${newKey().slice(0, 4)}`;
  return id;
}

/**
 * An `idFrom` for one form, which gives a name the same id each time. Sending the form again is then the same
 * write, even once the first has taken the id.
 */
export function steadyIds() {
  const given = new Map();
  return (name, kind, taken) => {
    if (!given.has(name)) given.set(name, idFrom(name, kind, taken));
    return given.get(name);
  };
}

async function ask(body) {
  const response = await new Api().send("POST", "/ids", { body });
  return response.json().catch(() => Promise.reject(new Problem(0)));
}
