// Keeps a WebSocket open. A sleeping phone loses its socket without any event, so only a recent message counts as being
// connected, and a quiet socket is pinged for one.

import { here } from "./addresses.js";
import { PREFIX } from "./api.js";

/** @import {SocketMessage} from "../api-types.js" */

const PING_AFTER_QUIET_MS = 8000;
const ANSWER_WITHIN_MS = 5000;
/** How long a retry may take to open. After many failures, Chromium holds a socket back for up to five seconds. */
const OPEN_WITHIN_MS = 12_000;
const LONGEST_WAIT_MS = 3000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #deadline = 0;
  #quiet = 0;
  #retry = 0;
  #failures = 0;
  #stopped = false;

  /**
   * @param {string} path
   * @param {{hello: () => object, message: (message: SocketMessage) => void, lost: () => void}} listener
   */
  constructor(path, listener) {
    this.url = here().origin.replace(/^http/, "ws") + PREFIX + path;
    this.listener = listener;
    const wake = () => document.hidden || (this.#socket ? this.#ping() : this.open());
    document.addEventListener("visibilitychange", wake);
    for (const event of ["online", "offline"]) addEventListener(event, wake);
    addEventListener("pageshow", (event) => event.persisted && this.open());
    // A page kept for the Back button would otherwise seem to be still at the table.
    addEventListener("pagehide", () => this.#close());
  }

  /** Opens a new socket in place of any old one, so that every message from then on answers the latest hello. */
  open() {
    if (this.#stopped) return;
    this.#close();
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    this.#expectAnswer(this.#failures ? OPEN_WITHIN_MS : ANSWER_WITHIN_MS);
    socket.onopen = () => socket.send(JSON.stringify(this.listener.hello()));
    socket.onclose = () => this.#lose();
    socket.onmessage = (event) => {
      /** @type {SocketMessage} */
      const message = JSON.parse(event.data);
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      clearTimeout(this.#quiet);
      this.#quiet = setTimeout(() => this.#ping(), PING_AFTER_QUIET_MS);
      if (message.type === "table") this.#failures = 0;
      this.listener.message(message);
    };
  }

  stop() {
    this.#stopped = true;
    this.#close();
  }

  #ping() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send("ping");
    this.#expectAnswer();
  }

  #expectAnswer(within = ANSWER_WITHIN_MS) {
    this.#deadline ||= setTimeout(() => this.#lose(), within);
  }

  #lose() {
    this.#close();
    // Chance spreads out a roomful of phones that all lost the same server.
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.open(), wait);
    this.listener.lost();
  }

  #close() {
    clearTimeout(this.#quiet);
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }
}
