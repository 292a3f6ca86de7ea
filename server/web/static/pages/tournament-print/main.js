// @ts-check
// A round on paper: its pairings by name for the wall, or a result slip for each table.

import { startPublicPage } from "../../joining/public.js";
import { queryValue, setQueryValue } from "../../lib/address.js";
import { Api } from "../../lib/api.js";
import { field, notice, select } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { idInAddress, setTitle } from "../../lib/page.js";
import { shrinkToFit } from "../../tournament/fitting.js";
import { followTournament } from "../../tournament/following.js";
import { redrawer } from "../../tournament/redrawing.js";
import words from "../../tournament/strings.js";
import { currentRound } from "../../tournament/view.js";
import { pairingsSheet, resultSlips } from "./sheets.js";
import t from "./strings.js";

/** @import { View } from "../../tournament/view.js" */

const id = idInAddress();

startPublicPage(id, {}, async (main, token) => {
  const [tools, paper] = [h(".row.no-print.tools"), h(".paper")];
  const [drawTools, drawPaper] = [tools, paper].map(redrawer);

  /** @type {View} */
  let view;

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {unknown[][]} choices
   */
  function chooser(name, value, choices) {
    function onchange() {
      setQueryValue(name, control.value);
      show(view);
    }
    const control = select({ value, onchange, "data-key": name }, choices);
    return field(t[name], control);
  }

  /** @param {View} latest */
  function show(latest) {
    view = latest;
    const [asked, what] = [queryValue("round"), queryValue("what") === "slips" ? "slips" : "pairings"];
    const round = asked ? view.pairings.find(({ number }) => String(number) === asked) : currentRound(view);
    const rounds = view.pairings.map(({ number }) => [number, words.round(number)]);
    setTitle(
      [view.tournament.title, round && words.round(round.number), t.papers[what]].filter(Boolean).join(" · "),
    );
    drawTools([rounds, round?.number, what], () => [
      h("h1", t.print),
      chooser("round", round?.number, rounds),
      chooser("what", what, Object.entries(t.papers)),
      h("button.primary", { type: "button", disabled: !round, onclick: () => print() }, t.print),
    ]);
    const seats = round && [
      round.number,
      round.pairings.map(({ red, blue }) => [red, blue]),
      round.byes,
      round.absent,
    ];
    drawPaper([seats, what, view.teams], () => {
      if (!round) return notice("warn", asked ? t.notPaired(asked) : words.noRounds);
      return what === "slips" ? resultSlips(view, round) : pairingsSheet(view, round);
    });
    shrinkToFit(paper);
  }

  await followTournament(new Api(token), `/tournaments/${id}`, show);
  fill(main, tools, paper);
  shrinkToFit(paper);
  document.fonts.addEventListener("loadingdone", () => shrinkToFit(paper));
});
