// A tournament as the organiser last read it, and the way to change it.

import { keepTokensOf } from "../../organising/custody.js";
import { withReadableFaults } from "../../roster/naming.js";
import { readTournament } from "../../tournament/board.js";
import t from "./strings.js";

export class TournamentEditor {
  view = null;

  /** `refresh()` shows the tournament again. */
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
    return !this.isReadOnly && this.hasRoundsLeft && (tournament.system === "swiss" || !pairings.length);
  }

  get takenIds() {
    return [...this.view.teams, ...this.view.referees].map(({ id }) => id);
  }

  async read() {
    this.view = await readTournament(this.api, this.path);
  }

  async write(what, body, options) {
    keepTokensOf(await this.api.write(`${this.path}/${what}`, body, options));
  }

  /** Enters a team, or changes the roster of one that `isEntered`. */
  enter(team, isEntered) {
    const { players = [], units } = team;
    const request = this.write(isEntered ? "rosters" : "teams", team).catch((problem) => {
      // The server speaks of ids, which the form made from names and doesn't show.
      if (problem.objection === "id_in_use") problem.message = t.nameInUse;
      throw problem;
    });
    return withReadableFaults(request, { players: [team, ...players], units });
  }

  async commit(what, body, options) {
    try {
      await this.write(what, body, options);
    } catch (problem) {
      // Another organiser got there first, so what is on show is out of date.
      if (problem.status === 409) await this.refresh();
      throw problem;
    }
    await this.refresh();
  }
}
