// The fields of one unit, in a roster or as a latecomer.

import { choicesOf, fieldsOf } from "../forms/fields.js";
import { fill, h } from "../lib/dom.js";
import { nameOf } from "../lib/language.js";
import { hasLevels, usesRating } from "../lib/terms.js";
import { partsOf } from "../match/bodies.js";
import { levelsOf, own } from "../match/reading.js";
import { gearPicker } from "./gear.js";
import t from "./strings.js";

/** A machine needs numbers, so it starts from a model. A doll can do without. */
export function newUnit({ setup, catalogue }) {
  return usesRating(setup) ? {} : { model: catalogue.models.find(({ stats }) => stats)?.id };
}

/**
 * `context` is `{ setup, catalogue, placed }`. Only a unit that is `placed` can be given a starting place.
 * `naming` are options for the name field.
 */
export function unitForm(unit, path, context, naming = {}) {
  const { setup, catalogue } = context;
  const fields = fieldsOf(unit, path);
  const gear = h(".whole");
  const more = h(".fields");
  const models = catalogue.models.filter(({ stats }) => Boolean(stats) !== usesRating(setup));
  const choices = new Map([[undefined, t.noModel], ...models.map((model) => [model.id, nameOf(model)])]);
  if (!choices.has(unit.model))
    choices.set(
      unit.model,
      nameOf(catalogue.models.find(({ id }) => id === unit.model) ?? { id: unit.model }),
    );

  function drawModelled() {
    const model = catalogue.models.find(({ id }) => id === unit.model) ?? {};
    fill(gear, gearPicker(unit, path, catalogue));
    fill(more, context.placed && placeFields(fields, setup), numberFields(unit, path, model, context));
  }

  function remodel() {
    fitToBody(unit, catalogue);
    drawModelled();
  }

  drawModelled();
  return h(
    ".fields.unit-form",
    fields.text("name", t.unitName, naming),
    fields.choice("model", t.model, [...choices], { changed: remodel }),
    gear,
    h("details.whole", h("summary.small", context.placed ? t.placeAndNumbers : t.numbers), more),
  );
}

function placeFields(fields, setup) {
  const levels = [[undefined, t.automatic], ...choicesOf(levelsOf(setup))];
  return [
    setup.board !== "tape" && [fields.point("at", t.startingPlace), fields.facing("facing")],
    hasLevels(setup) && fields.choice("level", t.level, levels),
  ];
}

function numberFields(unit, path, model, { setup, catalogue }) {
  const fields = fieldsOf(unit, path);
  const number = (key, limits) => fields.number(key, t.stat[key], { placeholder: model[key], ...limits });
  return [
    number("scale", { min: 1 }),
    number("move", { max: 99 }),
    number("sp"),
    usesRating(setup)
      ? [number("hp", { min: 1 }), number("reduction")]
      : machineFold(unit, path, model, catalogue),
    fields.check("scale_approved", t.scaleApproved),
    fields.check("summon", t.summon),
  ];
}

/** A fleet has hundreds of these fields and few people want them, so they are made when asked for. */
function machineFold(unit, path, model, catalogue) {
  const fold = h("details.whole", h("summary.small", t.ownNumbers));
  const build = () => fold.append(h(".fields", machineFields(unit, path, model, catalogue)));
  fold.addEventListener("toggle", build, { once: true });
  return fold;
}

function machineFields(unit, path, model, catalogue) {
  unit.parts ??= {};
  const [fields, parts] = [fieldsOf(unit, path), fieldsOf(unit.parts, `${path}.parts`)];
  const plates = h(".fields.whole");
  const bodies = new Map(catalogue.bodies.map((body) => [body.id, nameOf(body)]));
  if (unit.body && !bodies.has(unit.body)) bodies.set(unit.body, unit.body);

  function drawParts() {
    const numbers = ([id, name]) => parts.numbers(id, name, t.part, { usual: own(model.parts ?? {}, id) });
    fill(plates, partsOf(bodyOf(unit, catalogue)).map(numbers));
  }

  function changed() {
    fitToBody(unit, catalogue);
    drawParts();
  }

  drawParts();
  return [
    fields.number("attacks", t.stat.attacks, { min: 1, max: 9, placeholder: model.attacks }),
    bodies.size > 0 && fields.choice("body", t.body, [[undefined, t.usualBody], ...bodies], { changed }),
    fields.numbers("stats", t.machine, t.stats, { usual: model.stats }),
    fields.numbers("pilot", t.pilot, t.skills, { usual: model.pilot }),
    plates,
  ];
}

function bodyOf(unit, { models, bodies }) {
  const wanted = unit.body ?? models.find(({ id }) => id === unit.model)?.body;
  return bodies.find(({ id }) => id === wanted);
}

/** The numbers of a part that its new body lacks would have no field left to be cleared in. */
function fitToBody(unit, catalogue) {
  const kept = new Map(partsOf(bodyOf(unit, catalogue)));
  for (const part of Object.keys(unit.parts ?? {})) if (!kept.has(part)) delete unit.parts[part];
}
