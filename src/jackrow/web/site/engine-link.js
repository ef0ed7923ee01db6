// Gives the static site's page a `fetch` and sockets that lead to the worker in place of a network.
//
// The engine takes seconds to start. Until then the page is answered from what the engine last said, wherever that is
// enough to draw it. Whatever changes anything waits.

const API = "/jackrow/api/";
const STILL_STARTING_MS = 2000;
const NO_PLAYERS = '{"players":[]}';
const REMEMBERED = "jackrow-site.";
/** Two WebAssembly modules that test for vector instructions and `try`. Pyodide and the kernel need both. */
const NEEDED = ["AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==", "AGFzbQEAAAABBAFgAAADAgEACggBBgAGQBkLCw=="];

/** @typedef {"too_old" | "no_network" | "failed"} Fault */
/** @typedef {import("./engine.js").Release & {assetHash: string, about: object}} Release */

export class EngineLink {
  /** @type {{stage: "downloading" | "starting", share: number} | null} Null once the engine runs. */
  progress = { stage: "downloading", share: 0 };
  /** @type {Fault | null} */
  fault = null;
  /** Whether the games are stored, which is false where the browser allows no storage. */
  isKept = true;
  /** Whether the browser has promised not to clear the games by itself. */
  isLasting = false;
  /** Whether the page on show has asked for anything that must wait for the engine. */
  isAwaited = false;
  onChange = () => {};
  onDownloaded = () => {};
  /**
   * Called when the engine's players differ from the remembered ones that the page was drawn with.
   * @type {() => unknown}
   */
  onOtherPlayers = () => {};
  /** What to do with the worker's messages, by the request or socket that they are for. @type {Map<number, (data: any) => void>} */
  #listeners = new Map();
  #count = 0;
  #hasAskedForPlayers = false;
  /** @type {Worker | null} */
  #worker = null;
  #release;

  /** @param {Release} release */
  constructor(release) {
    this.#release = release;
    const isModern = NEEDED.every((text) =>
      WebAssembly.validate(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))),
    );
    if (!isModern || !("BroadcastChannel" in self)) {
      this.fault = "too_old";
      return;
    }
    this.#worker = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => this.progress && this.#hear({ fault: event.message ? "too_old" : "no_network" });
    this.#worker.postMessage({ release });
    // Safari would keep the worker frozen for the Back button, and any write that it had begun would block all others.
    addEventListener("pagehide", (event) => event.persisted && this.#worker?.terminate());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    this.#learnIfLasting("persisted");
  }

  /** @param {string} path @param {RequestInit} options @returns {Promise<Response>} */
  async fetch(path, { method = "GET", headers, body } = {}) {
    const json = (/** @type {string} */ text) =>
      new Response(text, { headers: { "Content-Type": "application/json" } });
    if (path === `${API}about`) return json(JSON.stringify(this.#release.about));
    if (path === "/edition") return new Response(this.#release.assetHash);
    if (path === "/api/cookies") return new Response(null, { status: 204 });
    if (method === "POST" && path === `${API}tables` && !this.isLasting) this.#learnIfLasting("persist");
    const isPlayers = method === "GET" && path === `${API}players`;
    // Only a page's first drawing may rest on an old answer.
    if (isPlayers && this.progress && !this.#hasAskedForPlayers) {
      this.#hasAskedForPlayers = true;
      return json(recall("players") ?? NO_PLAYERS);
    }
    const bytes = new Uint8Array(await new Response(body).arrayBuffer());
    const request = { method, path, headers: Object.fromEntries(new Headers(headers)), body: bytes };
    const { answer } = await new Promise((resolve) => {
      const id = this.#listen((data) => {
        this.#listeners.delete(id);
        resolve(data);
      });
      this.#worker?.postMessage({ id, request });
      this.#noteWait();
    });
    if (!answer) throw new TypeError("the engine gave no answer");
    if (isPlayers && answer.status === 200) remember("players", new TextDecoder().decode(answer.content));
    // A name that is changed or forgotten must not be drawn again from an old answer.
    if (method !== "GET" && path === `${API}players/me`) remember("table", null);
    return new Response(answer.status === 204 ? null : answer.content, {
      status: answer.status,
      headers: { "Content-Type": answer.type },
    });
  }

  /** Resets what is noted per page, before the next one is drawn. */
  beginVisit() {
    this.isAwaited = this.#hasAskedForPlayers = false;
  }

  /** Makes a stand-in for a WebSocket, with as much as core/socket.js uses. @param {string} address */
  socket(address) {
    const path = new URL(address).pathname;
    let hello = "";
    const hear = (/** @type {string} */ data) => socket.onmessage?.({ data });
    const id = this.#listen(({ text }) => {
      if (!text) return close() ?? socket.onclose?.();
      if (!text.startsWith('{"type":"pong"'))
        remember("table", text.startsWith('{"type":"table"') ? hello + text : null);
      hear(text);
    });
    const starting = setInterval(() => this.progress && hear('{"type":"pong"}'), STILL_STARTING_MS);
    const close = () => {
      clearInterval(starting);
      if (this.#listeners.delete(id)) this.#worker?.postMessage({ id });
    };
    /** @type {any} */
    const socket = {
      readyState: WebSocket.OPEN,
      close,
      send: (/** @type {string} */ text) => {
        this.#worker?.postMessage({ id, text });
        if (text === "ping") return;
        hello = path + text;
        const last = this.progress ? recall("table") : null;
        if (last?.startsWith(hello)) hear(last.slice(hello.length));
        else this.#noteWait();
      },
    };
    this.#worker?.postMessage({ id, path });
    Promise.resolve().then(() => socket.onopen?.());
    return socket;
  }

  /** @param {(data: any) => void} listener */
  #listen(listener) {
    this.#listeners.set(++this.#count, listener);
    return this.#count;
  }

  #noteWait() {
    if (!this.progress || this.isAwaited) return;
    this.isAwaited = true;
    this.onChange();
  }

  /** @param {any} data */
  #hear(data) {
    if (data.id) return this.#listeners.get(data.id)?.(data);
    if (data.reload) return location.reload();
    if (data.downloaded) return this.onDownloaded();
    if (this.progress && !data.fault) this.progress = data.progress ?? null;
    this.fault = data.fault ?? this.fault;
    if (data.ready) this.#begin(data.ready.isKept);
    this.onChange();
  }

  /** Checks, once the engine runs, that the page was drawn with the right players. @param {boolean} isKept */
  async #begin(isKept) {
    this.isKept = isKept;
    const early = recall("players") ?? NO_PLAYERS;
    if (early !== (await (await this.fetch(`${API}players`)).text())) this.onOtherPlayers();
  }

  /**
   * Finds out whether the browser will keep the storage.
   * @param {"persist" | "persisted"} how "persist" also asks it to. Some browsers put that question to their user.
   */
  async #learnIfLasting(how) {
    this.isLasting = Boolean(await navigator.storage?.[how]?.().catch(() => false));
    this.onChange();
  }
}

/** @param {string} name */
function recall(name) {
  try {
    return localStorage.getItem(REMEMBERED + name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} text */
function remember(name, text) {
  try {
    localStorage.removeItem(REMEMBERED + name);
    if (text) localStorage.setItem(REMEMBERED + name, text);
  } catch {
    // Then the next start only shows less until the engine runs.
  }
}
