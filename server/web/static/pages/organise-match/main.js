// One match, for its organiser: join links, privacy, adoption and export.

import { matchGathering } from "../../joining/gatherings.js";
import { joinLinks } from "../../joining/links.js";
import { fill, h } from "../../lib/dom.js";
import { titleOf } from "../../match/reading.js";
import words from "../../match/strings.js";
import { adoptionNotice, exportPanel, standingBadges, viewLinks } from "../../organising/custody.js";
import { privacyButton } from "../../organising/publishing.js";
import { lastInAddress, organiserHeading, startOrganiserPage } from "../../organising/signing.js";
import t from "../../organising/strings/admin.js";

startOrganiserPage(async function show(main, api) {
  const path = `/matches/${lastInAddress()}`;
  const [overview, state] = await Promise.all([api.get(path), api.get(`${path}/state`)]);
  const { match } = overview;
  const again = () => show(main, api);
  const tournament = match.tournament && { href: `/organise/tournaments/${match.tournament}?tab=rounds` };
  const links = !match.origin && [
    h("h2", t.joinLinks),
    await joinLinks(api, matchGathering(overview, state)),
  ];
  fill(
    main,
    h(
      ".stack",
      organiserHeading(titleOf(match), standingBadges(match)),
      h(
        ".row",
        viewLinks(api, path, match),
        privacyButton(api, path, match, again),
        tournament && h("a.button.quiet", tournament, words.tournament),
      ),
      adoptionNotice(api, path, match, again),
      links,
      exportPanel(api, path, { many: false }),
    ),
  );
});
