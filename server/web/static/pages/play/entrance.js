// Getting into a match: finding the token, and waiting if it is still a draft.

import { rememberMember, tokenAtHand } from "../../joining/arriving.js";
import { Api } from "../../lib/api.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { tokenFor } from "../../lib/tokens.js";
import { pause } from "../../lib/waiting.js";
import { openMatch } from "../../match/feed.js";
import { titleOf } from "../../match/reading.js";
import { portraitsButton } from "../../portraits/editor.js";
import t from "./strings.js";

const POLL_MS = 1500;
const NOT_FOUND = 404;

export async function enter(id, main) {
  const token = tokenAtHand(id) ?? (await tournamentToken(id));
  const feed = await openMatch(id, token).catch(async (problem) => {
    if (problem.status !== NOT_FOUND || !token) throw problem;
    await untilStarted(new Api(token), id, main);
    return openMatch(id, token);
  });
  rememberMember(id, token, feed.overview);
  return feed;
}

async function tournamentToken(id) {
  const { tournament } = (await new Api().get(`/matches/${id}`)).match;
  return tournament ? tokenFor(tournament, { remember: true }) : null;
}

async function untilStarted(api, id, main) {
  let draft = await api.get(`/drafts/${id}`);
  rememberMember(id, api.token, draft);
  fill(
    main,
    h(
      ".stack.lobby",
      h("h1", titleOf(draft)),
      notice(null, t.notStartedYet),
      h("div", portraitsButton(api, `/drafts/${id}`)),
    ),
  );
  while (!draft.started) {
    await pause(POLL_MS);
    draft = await api.get(`/drafts/${id}`).catch((problem) => {
      if (!problem.isUncertain) throw problem;
      return draft;
    });
  }
}
