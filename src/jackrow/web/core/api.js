// Sends requests to the server, and repeats them for as long as that is safe and could help.

import { fileAddress } from "./addresses.js";
import { redraw } from "./screen.js";

const TIMEOUT_MS = 10_000;
/** Goes before /api. Cookies are set for that path, so other programs on this host are not sent them. */
export const PREFIX = "/jackrow";

export class Refusal extends Error {
  /** @param {import("../api-types.js").Error} error */
  constructor({ reason, detail, details }) {
    super(detail);
    this.reason = reason;
    this.details = details ?? {};
  }
}

/** The refusal that each request now being repeated last met. @type {Map<symbol, Refusal>} */
const held = new Map();

/** Returns the refusal that is holding up a request, if one is being repeated. */
export function holdUp() {
  return [...held.values()][0];
}

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {unknown} [body] A file goes as it is, and anything else as JSON.
 * @property {boolean} [repeatable] Whether it does no harm if it arrives twice.
 * @property {boolean} [makes] Whether it creates something. An idempotency key then makes it repeatable.
 * @property {() => boolean} [wanted] Asked before each repeat; once false, the refusal stands.
 * @property {number} [timeout]
 * @property {string} [prefix]
 */

/** Asks the server to move any cookies that are set for /api to the path under `PREFIX`. */
export function moveCookies() {
  return request("POST", "/api/cookies", { prefix: "", repeatable: true });
}

/** Fetches one of the page's own files. @param {string} name */
export function fetchFile(name) {
  return fetch(fileAddress(name));
}

/** Fetches the server's hash of the page's files, which changes when any of them does. @returns {Promise<string>} */
export function fetchAssetHash() {
  return request("GET", "/edition", { prefix: "" });
}

/**
 * Sends a request and returns its answer, or throws a `Refusal`. It repeats the request when the server says to try
 * again, and a repeatable one also while the server is busy or out of reach.
 * @param {string} method @param {string} path @param {Options} options @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const id = Symbol();
  const key = options.makes ? crypto.getRandomValues(new Uint32Array(8)).join("-") : null;
  try {
    for (;;) {
      const { answer, refusal, wait } = await exchange(method, path, options, key);
      if (!refusal) return answer;
      const passing =
        (options.repeatable || key) && ["offline", "too_fast", "too_many_reviews"].includes(refusal.reason);
      if (refusal.reason !== "try_again" && !passing) throw refusal;
      held.set(id, refusal);
      redraw();
      await new Promise((resume) => setTimeout(resume, 1000 * (wait || 1)));
      if (options.wanted?.() === false) throw refusal;
    }
  } finally {
    if (held.delete(id)) redraw();
  }
}

/** Redraws when optional work is done, and ignores its refusal. @param {Promise<unknown>} work */
export function unlessRefused(work) {
  return work.then(redraw, (error) => {
    if (!(error instanceof Refusal)) throw error;
  });
}

/**
 * Sends a request once. Any failure that the server did not explain becomes the refusal "offline".
 * @param {string} method @param {string} path @param {Options} options @param {string | null} key
 * @returns {Promise<{answer?: unknown, refusal?: Refusal, wait?: number}>}
 */
async function exchange(method, path, { token, body, timeout = TIMEOUT_MS, prefix = PREFIX }, key) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (key) headers.set("Idempotency-Key", key);
  if (body) headers.set("Content-Type", body instanceof Blob ? "text/plain" : "application/json");
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeout);
  try {
    const response = await fetch(prefix + path, { method, headers, body: content, signal: patience.signal });
    const type = (response.status !== 204 && response.headers.get("Content-Type")) || "";
    const answer = await response[type.includes("json") ? "json" : type.includes("zip") ? "blob" : "text"]();
    if (response.ok) return { answer };
    if (answer.reason) return { refusal: new Refusal(answer), wait: Number(response.headers.get("Retry-After")) };
  } catch {
    // No answer at all is the same to a player as a proxy's error page.
  } finally {
    clearTimeout(timer);
  }
  return { refusal: new Refusal({ reason: "offline", detail: "", details: {} }) };
}
