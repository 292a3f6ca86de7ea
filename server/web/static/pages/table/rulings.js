// The referee's other business. It goes straight to the server, so it waits for an empty outbox.

import { openDialog } from "../../lib/components.js";
import { clockNotice } from "../../ruling/clock.js";
import { openRuling } from "../../ruling/forms.js";
import { rulingMenu } from "../../ruling/menu.js";
import t from "./strings.js";

/** The player first, and then their units, until the referee closes the form. */
export function admitLatecomer(composer) {
  composer.requireUpToDate();
  askForNewcomer(composer.feed).catch(reportError);
}

export function openRulings(composer) {
  composer.requireUpToDate();
  openDialog(t.rulings, rulingMenu(composer.feed));
}

export function clockWarning(composer) {
  function open() {
    composer.requireUpToDate();
    openRuling(composer.feed, "set_clock").catch(reportError);
  }
  return clockNotice(composer.feed, () => composer.inputs.tap(open));
}

async function askForNewcomer(feed) {
  if (!(await openRuling(feed, "add_player"))) return;
  const player = Object.keys(feed.timeline.latest.players).at(-1);
  while (await openRuling(feed, "add_unit", { player }));
}
