// The API, as pages call it. Nothing here needs a secure context, so it works over plain HTTP.

import { h } from "./dom.js";
import { language } from "./language.js";
import t from "./strings.js";
import { pause } from "./waiting.js";

const PATIENCE_MS = 20_000;
const RETRY_DELAYS_MS = [300, 1000, 3000];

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

  /** Whether this token can't have the thing at all, so that asking again is no use. */
  get shutsOut() {
    return [401, 403, 404].includes(this.status);
  }
}

/** Paths are under /api/v1. Options are `params`, and for a write, its idempotency `key`. */
export class Api {
  constructor(token = null) {
    this.token = token;
  }

  get = (path, params) => this.#json("GET", path, { params });
  post = (path, body, options) => this.#json("POST", path, { key: newKey(), ...options, body });
  put = (path, body, options) => this.#json("PUT", path, { ...options, body });
  delete = (path, options) => this.#json("DELETE", path, options);

  /** A write to a match. While its fate is unknown, it is sent again under the same key. */
  async commit(path, body, { key = newKey(), params } = {}) {
    for (const delay of RETRY_DELAYS_MS) {
      try {
        return await this.post(path, body, { key, params });
      } catch (problem) {
        if (!problem.isUncertain) throw problem;
        await pause(delay);
      }
    }
    return this.post(path, body, { key, params });
  }

  async download(path, params) {
    const response = await this.send("GET", `/api/v1${path}`, { params, signal: null });
    const named = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition"));
    saveFile(named?.[1] ?? "flattop", await response.blob().catch(unreachable));
  }

  /** The raw response, from any path of this server. A file or a form is sent as it is. */
  async send(method, path, { body, key, params = {}, signal = AbortSignal.timeout(PATIENCE_MS) } = {}) {
    const given = Object.entries(params).filter(([, value]) => value != null && value !== "");
    const isJson = body !== undefined && !(body instanceof Blob || body instanceof FormData);
    const headers = {
      "Accept-Language": language,
      ...(this.token && { Authorization: `Bearer ${this.token.replace(/[^ -~]/g, "?")}` }),
      ...(key && { "Idempotency-Key": key }),
      ...(isJson && { "Content-Type": "application/json" }),
    };
    const address = given.length ? `${path}?${new URLSearchParams(given)}` : path;
    const request = { method, headers, signal, body: isJson ? JSON.stringify(body) : body };
    const response = await fetch(address, request).catch(unreachable);
    if (!response.ok) throw new Problem(response.status, await response.json().catch(() => ({})));
    return response;
  }

  async #json(method, path, options) {
    const response = await this.send(method, `/api/v1${path}`, options);
    return response.status === 204 ? null : response.json().catch(unreachable);
  }
}

/** 32 random hex digits: an idempotency key, or a nonce. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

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
