// @ts-check
// A tournament as the organiser last read it, and the way to change it.

import { Problem } from "../../lib/api.js";
import { toast } from "../../lib/components.js";
import { writeSince } from "../../lib/repeats.js";
import { keepTokensOf } from "../../organising/custody.js";
import { SYSTEMS } from "../../organising/systems.js";
import { withReadableFaults } from "../../roster/naming.js";
import { readTournament } from "../../tournament/following.js";
import t from "./strings/teams.js";

/** @import { Api } from "../../lib/api.js" */
/** @import { View } from "../../tournament/view.js" */
/** @typedef {Parameters<Api["write"]>[2]} WriteOptions */

export class TournamentEditor {
  /** There is none before the first `read`. */
  view = /** @type {View} */ (/** @type {unknown} */ (null));

  /**
   * @param {Api} api
   * @param {string} path
   * @param {() => Promise<void>} refresh Shows the tournament again.
   */
  constructor(api, path, refresh) {
    this.api = api;
    this.path = path;
    this.refresh = refresh;
  }

  get isReadOnly() {
    return Boolean(this.view.tournament.origin);
  }

  get hasRoundsLeft() {
    return this.view.pairings.length !== this.view.rounds;
  }

  get takesEntries() {
    const { tournament, pairings } = this.view;
    const isFixed = pairings.some(({ knockout }) => knockout || SYSTEMS[tournament.system].isScheduled);
    return !this.isReadOnly && this.hasRoundsLeft && !isFixed;
  }

  get takenIds() {
    return [...this.view.teams, ...this.view.referees].map(({ id }) => id);
  }

  async read() {
    this.view = await readTournament(this.api, this.path);
  }

  /**
   * @param {string} what
   * @param {unknown} body
   * @param {number} shown The last event that the organiser knew of when they set about it.
   * @param {WriteOptions} [options]
   * @returns {Promise<any>}
   */
  async write(what, body, shown, options) {
    const answer = await writeSince(shown, () => this.api.write(`${this.path}/${what}`, body, options));
    keepTokensOf(answer);
    return answer;
  }

  /**
   * Enters a team, or changes the roster of one that `isEntered`.
   * @param {import("../../roster/identities.js").Sheet} team
   * @param {boolean} isEntered
   * @param {number} shown
   */
  enter(team, isEntered, shown) {
    const { players = [], units } = team;
    const request = this.write(isEntered ? "rosters" : "teams", team, shown).catch((problem) => {
      // The server speaks of ids, which the form made from names and doesn't show.
      if (problem.objection === "id_in_use") problem.message = t.nameInUse;
      throw problem;
    });
    return withReadableFaults(request, { players: [team, ...players], units });
  }

  /**
   * For a write that is asked for on the strength of the present view.
   * @returns {(what: string, body?: unknown, options?: WriteOptions) => Promise<void>}
   */
  committer() {
    const shown = this.view.seq;
    return async (what, body, options) => {
      try {
        await this.write(what, body, shown, options);
      } catch (problem) {
        // Another organiser may have got there first, so what is on show may be out of date.
        if (problem instanceof Problem && problem.isRefusal) await this.refresh();
        throw problem;
      }
      await this.refresh();
    };
  }

  /**
   * Says why something that was on offer is no longer possible, and shows how things stand.
   * @param {string} reason
   */
  async giveUp(reason) {
    toast("warn", reason);
    await this.refresh();
  }
}
