// Who gets a join link to a match, a draft or a tournament, and where each link leads.

import { nameOf } from "../lib/language.js";
import terms from "../lib/terms.js";
import { titleOf } from "../match/reading.js";
import words from "../match/strings.js";
import t from "./strings.js";

const referee = (one, page) => ({
  id: one.id,
  name: refereeName(one),
  role: one.head ? t.headReferee : words.referee,
  isReferee: true,
  page,
});
const player = (one, page) => ({ ...one, name: nameOf(one), role: terms.side[one.side] ?? t.player, page });

export const refereeName = ({ id, name }) => name ?? (id === "referee" ? words.referee : id);

/**
 * Each gives `{ id, path, title, member, people }`: `path` is the API's, and `member` is the reader's id. A link
 * can be revoked if `canRevoke`. With `inTournament`, the tournament's links work beside these. With
 * `isTournament`, ending a link ends those for its single matches too. `setup` says if pages must sign.
 */
export function matchGathering({ match, member }, state, setup = match) {
  const path = `/matches/${match.id}`;
  const people = [
    ...Object.values(state.ledger.referees).map((one) => referee(one, `${path}/referee`)),
    ...Object.values(state.players).map((one) => player(one, `${path}/play`)),
  ];
  const inTournament = Boolean(match.tournament);
  return { id: match.id, path, title: titleOf(match), member, people, setup, canRevoke: true, inTournament };
}

export function draftGathering(draft) {
  const path = `/drafts/${draft.id}`;
  // A set-up that names nobody gets the usual referee and the stock players, whom its review lists.
  const stock = Object.keys(draft.review.player_points).map((id) => ({ id }));
  const { referees = [{ id: "referee" }], players = stock } = draft.setup;
  const people = [...referees.map((one) => referee(one, path)), ...players.map((one) => player(one, path))];
  return { id: draft.id, path, title: titleOf(draft), member: draft.member, people, setup: draft.setup };
}

export function tournamentGathering({ tournament, referees, teams, setup }) {
  const path = `/tournaments/${tournament.id}`;
  const people = [
    ...referees.map((one) => referee(one, path)),
    ...teams.map((team) => ({ id: team.id, name: nameOf(team), role: t.team, page: path })),
  ];
  return {
    id: tournament.id,
    path,
    title: tournament.title,
    member: null,
    people,
    setup,
    canRevoke: true,
    isTournament: true,
  };
}
