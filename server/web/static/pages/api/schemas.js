// JSON Schema, shown as types and tables of fields.

import { table, withCode } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import t from "./strings.js";

export function schemaEntry([name, schema]) {
  const fields = Object.entries(schema.properties ?? {}).map(([key, field]) => {
    const usual = field.default ?? field["x-default"];
    return [
      h("code", key, schema.required?.includes(key) && "*"),
      [typeOf(field), field.description && h("div.small.muted", { lang: "en" }, withCode(field.description))],
      usual != null && h("code", JSON.stringify(usual)),
    ];
  });
  return h(
    "article.panel.shape",
    { id: name },
    h("h3", name),
    schema.description && h("p.small.muted", { lang: "en" }, withCode(schema.description)),
    fields.length ? table([t.field, t.type, t.default], fields) : h("p", typeOf(schema)),
  );
}

export function typeOf(schema) {
  return h("code", written(schema));
}

function written(schema) {
  const { $ref, type = "any", items, prefixItems, additionalProperties: values } = schema;
  const choices =
    schema.enum?.map((choice) => JSON.stringify(choice)) ?? (schema.anyOf ?? schema.oneOf)?.map(written);
  if ($ref) return link($ref.split("/").at(-1));
  if (choices) return joined(choices, " | ");
  if (prefixItems) return ["[", joined(prefixItems.map(written), ", "), "]"];
  if (items) return ["[", written(items), ", …]"];
  if (values) return ["{", written({ type: "string", ...schema.propertyNames }), ": ", written(values), "}"];
  return [schema.format ?? [type].flat().join(" | "), bounds(schema)];
}

function bounds({ minimum, exclusiveMinimum, maximum, maxLength }) {
  if (maximum !== undefined) return ` ${minimum ?? (exclusiveMinimum + 1 || 0)}…${maximum}`;
  return maxLength !== undefined && ` ≤${maxLength}`;
}

const link = (name) => h("a", { href: `#${name}` }, name);
const joined = (pieces, separator) => pieces.map((piece, index) => [index > 0 && separator, piece]);
