// Getting into a match: finding the token, and waiting if it is still a draft.

import { Api } from "../../lib/api.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { tokenFor } from "../../lib/tokens.js";
import { openMatch } from "../../match/feed.js";
import { titleOf } from "../../match/reading.js";
import t from "./strings.js";

const POLL_MS = 1500;
const NOT_FOUND = 404;

export async function enter(id, main) {
  const token = tokenFor(id, { remember: true }) ?? (await tournamentToken(id));
  try {
    return await openMatch(id, token);
  } catch (problem) {
    if (problem.status !== NOT_FOUND || !token) throw problem;
    await untilStarted(new Api(token), id, main);
    return openMatch(id, token);
  }
}

async function tournamentToken(id) {
  const { tournament } = (await new Api().get(`/matches/${id}`)).match;
  return tournament ? tokenFor(tournament, { remember: true }) : null;
}

async function untilStarted(api, id, main) {
  let draft = await api.get(`/drafts/${id}`);
  fill(main, h(".stack.lobby", h("h1", titleOf(draft)), notice(null, t.notStartedYet)));
  while (!draft.started) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    draft = await api.get(`/drafts/${id}`).catch((problem) => {
      if (!problem.isUncertain) throw problem;
      return draft;
    });
  }
}
