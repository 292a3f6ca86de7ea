// @ts-check
// A write that is meant only while the tournament is as the organiser was shown it.

import { objection } from "../../forms/actions.js";
import t from "./strings/rounds.js";

/** @import { TournamentEditor } from "./editor.js" */
/** @import { View } from "../../tournament/view.js" */
/** @typedef {{ body?: object, after: number }} Request */

const MOVED_ON = 409;
const MOST_RACES = 5;

/**
 * Returns a function that reads the tournament afresh and sends the write. An event that makes no difference
 * to it, such as the timer's, costs the organiser nothing. It resolves to whether the matter is closed.
 * @param {TournamentEditor} editor
 * @param {string} route
 * @param {object} steps
 * @param {(view: View) => string | null} steps.overtaken Why it is too late, if it is.
 * @param {(view: View) => Promise<Request | null> | Request} steps.prepare Throws or gives null to hold it back.
 * @param {string[]} [steps.races] The objections which mean that `prepare` should look again.
 */
export function checkedWrite(editor, route, { overtaken, prepare, races = [] }) {
  const commit = editor.committer();
  /** @type {Request | null} One whose fate is unknown. It may be what has overtaken this write. */
  let sent = null;

  return async function send() {
    for (let race = 0; race < MOST_RACES; race++) {
      await editor.read();
      const reason = overtaken(editor.view);
      if (reason && !sent) return editor.giveUp(reason).then(() => true);
      const request = reason ? sent : await prepare(editor.view);
      if (!request) return false;
      try {
        sent = request;
        await commit(route, request.body, { after: request.after });
        return true;
      } catch (/** @type {any} */ problem) {
        if (problem.isRefusal) sent = null;
        if (problem.status !== MOVED_ON && !races.includes(problem.objection)) throw problem;
      }
    }
    throw objection(t.keepsMoving);
  };
}
