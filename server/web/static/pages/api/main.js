// The API's reference, read from this server's own OpenAPI document.

import { Api } from "../../lib/api.js";
import { badge, table, withCode } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { goToFragment, manual } from "../../lib/manual.js";
import { startPage } from "../../lib/page.js";
import { schemaEntry, typeOf } from "./schemas.js";
import t from "./strings.js";

const PREFIX = "/api/v1";

startPage({ title: t.title }, async (main) => {
  const { paths, components } = await new Api().get("/openapi.json");
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method, path })),
  );
  const groups = [...new Set(operations.map(groupOf))].sort();
  const routes = groups.map((group) => ({
    id: `routes-${group.slice(1)}`,
    title: group,
    entries: operations.filter((operation) => groupOf(operation) === group).map(operationEntry),
  }));
  const schemas = Object.entries(components.schemas).sort(([a], [b]) => a.localeCompare(b));
  const shapes = { id: "shapes", title: t.shapes, entries: schemas.map(schemaEntry) };
  const source = h("a", { href: `${PREFIX}/openapi.json` }, t.document);
  fill(main, manual([h("h1", t.title), h("p", withCode(t.about)), h("p", source)], [...routes, shapes], t));
  goToFragment();
});

const groupOf = ({ path }) => `/${path.replace(PREFIX, "").split("/")[1]}`;

function operationEntry(operation) {
  const { method, path, operationId, description = "", parameters = [], requestBody, responses } = operation;
  const inputs = parameters.map(({ name, in: place, schema, required, description = "" }) => [
    h("code", name, required && "*"),
    [typeOf(schema), h("span.muted", ` (${place})`)],
    withCode(description),
  ]);
  const [success, ...problems] = Object.keys(responses);
  return h(
    "details.panel.operation",
    { id: operationId },
    h(
      "summary",
      badge(method === "get" ? "good" : "official", method.toUpperCase()),
      h(
        "code",
        path.split(/(?=\/)/).map((segment) => [h("wbr"), segment]),
      ),
      h("span.small.muted", { lang: "en" }, withCode(description)),
    ),
    h(
      "dl.small",
      fact(t.access, t.callers[operation["x-access"]] ?? operation["x-access"]),
      requestBody && fact(t.body, contentOf(requestBody)),
      fact(t.answer, [`${success} `, contentOf(responses[success])]),
      problems.length > 0 && fact(t.problems, [`${problems.join(", ")} `, contentOf(responses[problems[0]])]),
    ),
    inputs.length > 0 && table([t.parameter, t.type, t.meaning], inputs),
  );
}

const fact = (name, value) => [h("dt.muted", name), h("dd", value)];

function contentOf({ content = {} }) {
  return Object.entries(content).map(([media, { schema }]) => [
    schema && media.endsWith("json") ? typeOf(schema) : h("code", media),
    " ",
  ]);
}
