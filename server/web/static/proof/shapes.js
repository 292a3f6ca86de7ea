// @ts-check
// Holds an event's data to its JSON Schema, and writes out the defaults that the record leaves out.

import { isObject } from "./lines.js";

/** @typedef {{ events: Record<string, any>, components: Record<string, any> }} Shapes As in /event-shapes.js. */

export const MISFIT = Symbol("misfit");

/** @type {Record<string, (value: unknown) => boolean>} */
const IS = {
  array: Array.isArray,
  boolean: (value) => typeof value === "boolean",
  integer: Number.isInteger,
  null: (value) => value === null,
  object: isObject,
  string: (value) => typeof value === "string",
};

/**
 * `value` with every default in place, or MISFIT. Bounds and patterns are left to the audit of the rules.
 * @param {any} value
 * @param {any} schema
 * @param {Shapes["components"]} components
 * @returns {any}
 */
export function inFull(value, schema, components) {
  /** @type {(value: unknown, schema: unknown) => any} */
  const within = (inner, shape) => inFull(inner, shape ?? {}, components);
  if (schema.$ref) return within(value, components[schema.$ref]);
  if (schema.discriminator) {
    const { propertyName, mapping } = schema.discriminator;
    const tag = value?.[propertyName];
    return IS.string(tag) && Object.hasOwn(mapping, tag) ? within(value, components[mapping[tag]]) : MISFIT;
  }
  if (schema.anyOf) {
    for (const choice of schema.anyOf) {
      const full = within(value, choice);
      if (full !== MISFIT) return full;
    }
    return MISFIT;
  }
  if (schema.enum) return schema.enum.includes(value) ? value : MISFIT;
  if (schema.type && !IS[schema.type](value)) return MISFIT;
  if (schema.type === "array") {
    const items = /** @type {unknown[]} */ (value).map((item, n) =>
      within(item, schema.prefixItems?.[n] ?? schema.items),
    );
    return items.includes(MISFIT) ? MISFIT : items;
  }
  return schema.type === "object" ? fieldsInFull(value, schema, within) : value;
}

/**
 * @param {Record<string, unknown>} value
 * @param {{ properties?: Record<string, any>, required?: string[], additionalProperties?: unknown }} schema
 * @param {(value: unknown, schema: unknown) => any} within
 */
function fieldsInFull(value, { properties = {}, required = [], additionalProperties }, within) {
  if (required.some((key) => !Object.hasOwn(value, key))) return MISFIT;
  const fields = Object.entries(value).map(([key, held]) => {
    const shape = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    return [key, shape === false ? MISFIT : within(held, shape)];
  });
  for (const [key, shape] of Object.entries(properties)) {
    if ("default" in shape && !Object.hasOwn(value, key)) fields.push([key, within(shape.default, shape)]);
  }
  return fields.some(([, held]) => held === MISFIT) ? MISFIT : Object.fromEntries(fields);
}
