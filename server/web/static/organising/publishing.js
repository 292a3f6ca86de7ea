// @ts-check
// Publishing and withdrawing. The organiser is first told what else it would show, hide or change.

import { actionButton, askInDialog } from "../forms/actions.js";
import { badge, notice, problemNotice, table } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { listOf } from "../lib/language.js";
import { previewStandings, readMatches } from "../tournament/board.js";
import board from "../tournament/strings.js";
import { changedRows, leadersOf } from "./standings.js";
import t from "./strings/publishing.js";

/** @import { Listing, ShownStandings, TournamentListing, TournamentMatch, TournamentOverview } from "server" */
/** @import { Api } from "../lib/api.js" */
/** @typedef {{ content: unknown, extra?: () => object }} Question `extra` gives more of the request's body. */

/**
 * @param {Api} api
 * @param {string} path The match's or the tournament's.
 * @param {Listing | TournamentListing} listing
 * @param {() => unknown} onChange
 * @param {string} [look]
 */
export function privacyButton(api, path, listing, onChange, look) {
  const label = listing.private ? t.publish : t.withdraw;
  const write = (extra = {}) =>
    api.write(`${path}/privacy`, { private: !listing.private, ...extra }, { method: "PUT" });
  async function toggle() {
    const question = await questionAbout(api, path, listing);
    if (!question) await write();
    else if (!(await askInDialog(label, question.content, label, () => write(question.extra?.())))) return;
    await onChange();
  }
  return actionButton(label, toggle, look);
}

/**
 * @param {Api} api
 * @param {string} path
 * @param {Listing | TournamentListing} listing
 * @returns {Promise<Question | null>}
 */
async function questionAbout(api, path, listing) {
  if ("system" in listing) return listing.private ? aboutTournament(api, path) : null;
  const warning = h("p", listing.private ? t.publishWarning : t.withdrawWarning);
  if (listing.tournament) return { content: [warning, await effectOnTournament(api, listing)] };
  return listing.private ? { content: warning } : null;
}

/**
 * @param {Api} api
 * @param {Listing} listing
 */
async function effectOnTournament(api, { id, tournament, private: isPrivate }) {
  const path = `/tournaments/${tournament}`;
  /** @type {[TournamentOverview, TournamentMatch[]]} */
  const [overview, matches] = await Promise.all([api.get(path), readMatches(api, path)]);
  if (overview.tournament.private) return notice(null, t.tournamentIsPrivate(overview.tournament.title));
  const match = matches.find((each) => each.id === id);
  if (!match?.counts) return notice(null, t.doesNotCount);
  if (!match.finished) return notice(null, isPrivate ? t.willCount : t.willNotCount);
  const others = idsOf(matches.filter((each) => each.private && each !== match));
  const [shown, hidden] = await Promise.all(
    [others, [...others, id]].map((ids) => previewStandings(api, path, ids)),
  );
  return isPrivate ? difference(hidden, shown, t.change) : difference(shown, hidden, t.change);
}

/**
 * @param {Api} api
 * @param {string} path
 * @returns {Promise<Question>}
 */
async function aboutTournament(api, path) {
  /** @type {[TournamentMatch[], ShownStandings]} */
  const [matches, whole] = await Promise.all([readMatches(api, path), api.get(`${path}/standings`)]);
  const hidden = matches.filter((match) => match.private);
  const chosen = new Set(hidden.filter((match) => !match.withdrawn));
  const [along, withdrawn] = [[...chosen], hidden.filter((match) => match.withdrawn)];
  const summary = h("summary");
  const effect = h(".stack", { "aria-live": "polite" });
  let previews = 0;

  async function showEffect() {
    const own = ++previews;
    summary.textContent = t.along(along.filter((match) => chosen.has(match)).length);
    const kept = hidden.filter((match) => !chosen.has(match));
    const content =
      kept.length > 0 &&
      (await previewStandings(api, path, idsOf(kept)).then(
        (seen) => difference(whole, seen, t.gap),
        problemNotice,
      ));
    if (own === previews) fill(effect, content);
  }

  /** @param {TournamentMatch} match */
  function choice(match) {
    function onchange() {
      if (!chosen.delete(match)) chosen.add(match);
      showEffect();
    }
    const box = h("input", { type: "checkbox", checked: chosen.has(match), onchange });
    return h(
      "label.check",
      box,
      match.title ?? board.round(match.round),
      !match.counts && badge(null, t.setAside),
    );
  }

  await showEffect();
  const content = [
    h("p", t.publishWarning),
    along.length > 0 && h("details", summary, h(".choices", along.map(choice))),
    withdrawn.length > 0 && h(".choices", h("p", t.withdrawn(withdrawn.length)), withdrawn.map(choice)),
    effect,
  ];
  return { content, extra: () => ({ matches: idsOf([...chosen]) }) };
}

/**
 * @param {ShownStandings} before
 * @param {ShownStandings} after
 * @param {typeof t.change} words
 */
function difference(before, after, words) {
  const changed = changedRows(before.rows, after.rows);
  if (!changed.length) return notice(null, words.none);
  const [led, leads] = [before, after].map(({ rows }) => listOf(leadersOf(rows)) || t.nobody);
  const rows = changed.map(([was, is]) => [is.name ?? is.team, t.place(was), t.place(is)]);
  return [
    notice("warn", words.some, led !== leads && [" ", words.leader(led, leads)]),
    table([board.team, words.before, words.after], rows),
  ];
}

/** @param {TournamentMatch[]} matches */
const idsOf = (matches) => matches.map(({ id }) => id);
