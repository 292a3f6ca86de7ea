// One match, for its organiser: join links, referees' keys, privacy, adoption and export.

import { matchGathering } from "../../joining/gatherings.js";
import { joinLinks } from "../../joining/links.js";
import { safeguardOf } from "../../joining/signatures.js";
import { fill, h } from "../../lib/dom.js";
import { keepShowing } from "../../lib/polling.js";
import { titleOf } from "../../match/reading.js";
import words from "../../match/strings.js";
import { adoptionNotice, exportPanel, standingBadges, viewLinks } from "../../organising/custody.js";
import { privacyButton } from "../../organising/publishing.js";
import { lastInAddress, organiserHeading, startOrganiserPage } from "../../organising/signing.js";
import t from "../../organising/strings/admin.js";
import { portraitsButton } from "../../portraits/editor.js";
import { keyholders, refereeKeys } from "./keys.js";

startOrganiserPage(async (main, api) => {
  const path = `/matches/${lastInAddress()}`;
  const { events } = await api.get(`${path}/events`, { limit: 1 });
  const { dice, signatures } = events[0].data.setup;
  const body = h(".stack");
  let drawn;

  /** Only what the page shows, so that play doesn't draw it again. */
  async function read() {
    const [overview, state] = await Promise.all([api.get(path), api.get(`${path}/state`)]);
    return {
      match: overview.match,
      gathering: matchGathering(overview, state, { dice, signatures }),
      referees: keyholders(state.ledger),
    };
  }

  async function refresh({ inPassing = false } = {}) {
    const view = await read();
    // The button must stay to be pressed again: only its answer has an adopted match's links.
    if (inPassing && api.unsettled.size) return;
    const latest = JSON.stringify(view);
    if (latest !== drawn) fill(body, await content(api, path, view, refresh));
    drawn = latest;
  }

  await keepShowing(
    () => refresh({ inPassing: true }),
    () => {},
  );
  fill(main, h(".stack", body, exportPanel(api, path, { many: false })));
});

async function content(api, path, { match, gathering, referees }, onChange) {
  const tournament = match.tournament && { href: `/organise/tournaments/${match.tournament}?tab=rounds` };
  const safeguard = safeguardOf(gathering.setup);
  return [
    organiserHeading(titleOf(match), standingBadges(match), safeguard && h("span.muted", safeguard)),
    h(
      ".row",
      viewLinks(api, path, match),
      privacyButton(api, path, match, onChange),
      portraitsButton(api, path, { forGood: true }),
      tournament && h("a.button.quiet", tournament, words.tournament),
    ),
    adoptionNotice(api, path, match, onChange),
    !match.origin && [
      refereeKeys(api, path, referees, { isRequired: Boolean(safeguard), onChange }),
      h("h2", t.joinLinks),
      await joinLinks(api, gathering),
    ],
  ];
}
