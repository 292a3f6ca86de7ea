// The API, as pages call it. Nothing here needs a secure context, so it works over plain HTTP.

import { connection } from "./connection.js";
import { h } from "./dom.js";
import { language } from "./language.js";
import { persist, underOneKey } from "./sending.js";
import { thisTab } from "./storage.js";
import t from "./strings.js";

const PATIENCE_MS = 20_000;

/** A problem document's fields, and a `message` for the reader. With no answer at all, `status` is 0. */
export class Problem extends Error {
  constructor(status, document = {}) {
    super(inWords(status, document));
    Object.assign(this, document, { status });
  }

  /** Whether a write may have been stored even so. Send it again with the same key. */
  get isUncertain() {
    return this.status === 0 || this.status >= 500;
  }

  /** Why a server that answered can't store anything, such as a full disk. */
  get outage() {
    return this.status === 503 ? /** @type {{ detail?: string }} */ (this).detail : undefined;
  }

  /** Whether the server turned down what was asked, rather than being busy, out of reach or shut. */
  get isRefusal() {
    return [400, 409, 413, 422].includes(this.status);
  }

  /** Whether this token can't have the thing at all, so that asking again is no use. */
  get shutsOut() {
    return [401, 403, 404].includes(this.status);
  }
}

/** Paths are under /api/v1. `get` and `post` ask questions. Whatever changes anything goes by `write`. */
export class Api {
  /** The paths of the writes that are on their way, or whose answers were lost. */
  unsettled = new Set();

  /** @param {string | null} [token] */
  constructor(token = null) {
    this.token = token;
  }

  get = (path, params) => this.#json("GET", path, { params });
  post = (path, body, options) => this.#json("POST", path, { ...options, body });

  /**
   * It is sent under one key until it is seen to succeed, even if it is pressed for again after a reload.
   * `after` is no part of what it says: the match may have moved on by this very write.
   * A caller that keeps its writes on disk brings its own `key`.
   * @param {string} path
   * @param {unknown} [body]
   * @param {{ method?: string, params?: object, after?: number | null, key?: string, headers?: object }
   *   & import("./sending.js").Persistence} [options]
   */
  write(path, body, { method = "POST", params, after, key, headers, ...persistence } = {}) {
    const request = { body, headers, params: { ...params, after } };
    const send = (key) =>
      this.#persist(path, (signal) => this.#json(method, path, { ...request, key, signal }), persistence);
    return key ? send(key) : underOneKey(thisTab, `${method} ${path}`, [body, params], send);
  }

  async download(path, params) {
    const response = await this.send("GET", `/api/v1${path}`, { params, signal: null });
    const named = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition"));
    saveFile(named?.[1] ?? "flattop", await response.blob().catch(unreachable));
  }

  /** The raw response, from any path of this server. A file or a form is sent as it is. */
  async send(
    method,
    path,
    {
      body,
      key,
      headers: more,
      params = {},
      cache = "default",
      signal = AbortSignal.timeout(PATIENCE_MS),
    } = {},
  ) {
    const given = Object.entries(params).filter(([, value]) => value != null && value !== "");
    const isJson = body !== undefined && !(body instanceof Blob || body instanceof FormData);
    const headers = {
      "Accept-Language": language,
      ...(this.token && { Authorization: `Bearer ${this.token.replace(/[^ -~]/g, "?")}` }),
      ...(key && { "Idempotency-Key": key }),
      ...(isJson && { "Content-Type": "application/json" }),
      ...more,
    };
    const address = given.length ? `${path}?${new URLSearchParams(given)}` : path;
    const request = { method, headers, signal, cache, body: isJson ? JSON.stringify(body) : body };
    const response = await connection.waitFor(fetch(address, request).catch(unreachable));
    if (!response.ok) throw new Problem(response.status, await response.json().catch(() => ({})));
    return response;
  }

  async #persist(path, attempt, persistence) {
    this.unsettled.add(path);
    try {
      const answer = await connection.waitFor(persist(attempt, persistence));
      this.unsettled.delete(path);
      return answer;
    } catch (problem) {
      if (problem.isUncertain)
        problem.message = t.perhapsStored(problem.status ? problem.message : t.noAnswer);
      else this.unsettled.delete(path);
      throw problem;
    }
  }

  async #json(method, path, options) {
    const response = await this.send(method, `/api/v1${path}`, options);
    return response.status === 204 ? null : connection.waitFor(response.json().catch(unreachable));
  }
}

export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

/** @returns {never} */
function unreachable() {
  throw new Problem(0);
}

function inWords(status, { detail }) {
  if (status === 0) return t.unreachable;
  const general = t.statuses[status] ?? t.statuses[500];
  if (!detail || status === 401) return general;
  // The server words what a reader is likely to meet in both languages, and the rest in English.
  const isUnderstood = language === "en" || /[ぁ-ん]/.test(detail);
  if (isUnderstood) return detail;
  return status === 403 || status === 404 ? general : `${general}（${detail}）`;
}
