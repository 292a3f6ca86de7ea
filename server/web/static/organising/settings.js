// The fields of a set-up that a match and a tournament share: all but its title and rosters.

import { fileButton } from "../forms/actions.js";
import { choicesOf, fieldsOf } from "../forms/fields.js";
import { iconButton } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import terms, { isOnHexes, usesRating } from "../lib/terms.js";
import { provisionalId } from "../roster/identities.js";
import { addButton } from "../roster/roster.js";
import { signingFields } from "./safeguards.js";
import t from "./strings/setup.js";
import { terrainField } from "./terrain.js";

const MINUTE_S = 60;
const HOUR_S = 3600;
const YEAR_MINUTES = 525_600;
const YEAR_HOURS = 8760;
const TABLE_MM = { min: 1000, max: 50_000 };
// Each set-up's size of board, for when it comes back from the tape or from another board.
const sizes = new WeakMap();

/** `onLayout` is called when the scenario or the board changes, since other fields depend on them. */
export function settingsFields(api, setup, path, onLayout) {
  const fields = fieldsOf(setup, path);
  const minutes = { unit: MINUTE_S, max: YEAR_MINUTES, placeholder: t.none };
  const firsts = [[undefined, t.byTheDice], ...choicesOf(terms.side)];
  const signing = signingFields(api, setup, path);
  return h(
    ".fields.settings",
    fields.choice("scenario", t.scenario, choicesOf(terms.scenario), { changed: onLayout }),
    boardField(setup, onLayout),
    fields.choice("dice", t.dice, choicesOf(t.diceKinds), { changed: signing.draw }),
    fields.choice("first", t.first, firsts),
    fields.number("turn_limit", t.turnLimit, { min: 1, max: 100_000, placeholder: t.usual }),
    fields.number("time_limit_s", t.timeLimit, { ...minutes, min: 1 }),
    deadlineFields(setup, path),
    fields.number("point_limit", t.pointLimit, { max: 100_000, placeholder: t.none }),
    fields.number("spectator_delay_s", t.delay, minutes),
    sizeFields(setup, path),
    fields.check("private", t.private),
    fields.check("players_enter_dice", t.playersEnterDice),
    signing.element,
    terrainField(setup, path),
    !usesRating(setup) && optionFields(setup, path),
  );
}

/** For what no field covers: house numbers, tables and own gear. `take` is given the keys that the file states. */
export function setupFileButton(api, remarks, take) {
  return fileButton(t.uploadSetup, ".yaml,.yml,.json", remarks, async (file) => {
    await take(await api.post("/files/setup", file, { params: { name: file.name } }));
  });
}

export function refereeFields(setup, path) {
  const element = h(".stack", { "data-field": `${path}referees` });
  if (!setup.referees?.length) setup.referees = [{ id: "referee" }];

  function row(referee, index) {
    const field = `${path}referees[${index}]`;
    const remove = () => change(setup.referees.toSpliced(index, 1));
    const { text, check } = fieldsOf(referee, field);
    const remover = setup.referees.length > 1 && iconButton("close", t.removeReferee, remove);
    return h(
      ".referee",
      { "data-field": field },
      h(".named", text("name", t.refereeName), remover),
      check("head", t.headReferee),
    );
  }

  const add = () => change([...setup.referees, { id: provisionalId() }]);

  function change(referees) {
    setup.referees = referees;
    draw();
    [...element.querySelectorAll(".named input")].at(-1).focus();
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const draw = () =>
    fill(element, h(".fields.roomy", setup.referees.map(row)), h("div", addButton(t.addReferee, add)));
  draw();
  return element;
}

/** Draws a form again, and gives the focus back to the choice that had it. */
export function keepingFocus(element, draw) {
  const { name } = document.activeElement;
  draw();
  if (name) element.querySelector(`[name="${name}"]`)?.focus();
}

/** Only the opposed combat model has rules that can be read two ways. */
function optionFields(setup, path) {
  setup.options ??= {};
  const { choice } = fieldsOf(setup.options, path ? `${path}.options` : "options");
  const options = Object.entries(t.options);
  const fields = options.map(([key, { label, readings }]) => {
    const [[, usual], ...others] = choicesOf(readings);
    return choice(key, label, [[undefined, usual], ...others]);
  });
  const open = options.some(([key]) => setup.options[key]);
  return h("details.whole", { open }, h("summary", t.ruleOptions), h(".fields.roomy", fields));
}

/** The remedy is asked for, and sent, only along with a deadline. */
function deadlineFields(setup, path) {
  const deadline = { ...setup.deadline };
  const { number, choice } = fieldsOf(deadline, path ? `${path}.deadline` : "deadline");
  const hours = { unit: HOUR_S, max: YEAR_HOURS, placeholder: t.none, changed };
  const remedy = choice("remedy", t.remedy, choicesOf(t.remedies), { changed });
  function changed() {
    remedy.hidden = !deadline.phase_s;
    if (deadline.phase_s) setup.deadline = deadline;
    else delete setup.deadline;
  }
  changed();
  return [number("phase_s", t.deadline, hours), remedy];
}

function boardField(setup, onLayout) {
  const chosen = { board: setup.board === "tape" ? "tape" : "map" };
  function changed() {
    setup.board = chosen.board === "tape" ? "tape" : sizes.get(setup);
    onLayout();
  }
  return fieldsOf(chosen).choice("board", t.board, choicesOf(t.boards), { changed });
}

/** With no size typed, no board is sent, and so the scenario's usual one is used. */
function sizeFields(setup, path) {
  if (setup.board === "tape") return null;
  const size = setup.board ?? sizes.get(setup) ?? {};
  const keys = isOnHexes(setup) ? ["radius"] : ["width", "height"];
  const limits = isOnHexes(setup) ? { min: 1, max: 40 } : TABLE_MM;
  function changed() {
    if (keys.some((key) => size[key] !== undefined)) setup.board = size;
    else delete setup.board;
  }
  sizes.set(setup, size);
  changed();
  const { number } = fieldsOf(size, path ? `${path}.board` : "board");
  return keys.map((key) => number(key, t[key], { ...limits, placeholder: t.usual, changed }));
}
