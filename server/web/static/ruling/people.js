// The join links of a match's players and referees.

import { matchGathering } from "../joining/gatherings.js";
import { joinLinks } from "../joining/links.js";
import { problemNotice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";

/** It lists those who are in the match when it is made. */
export function createPeople({ api, overview, timeline }) {
  const element = h("div");
  joinLinks(api, matchGathering(overview, timeline.latest))
    .catch(problemNotice)
    .then((content) => fill(element, content));
  return { element };
}
