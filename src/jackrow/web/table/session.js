// Connects this browser to one table: it holds the latest state and this browser's seats, and sends requests. The
// socket alone says how the table stands, so nothing is ever shown that the server has not stored.

import { Refusal, request, unlessRefused } from "../core/api.js";
import { keepTokens, noteVisit, tokensFor } from "../core/keyring.js";
import { me, playerBehind, players, switchTo, tokenOf } from "../core/players.js";
import { prefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { Socket } from "../core/socket.js";
import { load, PREFIX, save } from "../core/storage.js";
import { attempt } from "../ui/feedback.js";

/** @import {HandView, PublicView, Role, SocketMessage} from "../api-types.js" */
/** @typedef {import("../core/api.js").Options} Options */
/** @typedef {{token: string, seat: number | null}} Wait `seat` is the one that they say is theirs. */
/** @typedef {(before: PublicView | null) => void} Listener */

const SOCKET_LAG_MS = 2000;
const MOST_TOKENS = 16;

export class Session {
  /** The table's latest state. It is empty until `ready`. */
  table = /** @type {PublicView} */ ({});
  ready = false;
  /** When `table` came, on the clock of `performance.now`. */
  heardAt = 0;
  /** The server's own clock at that moment, in seconds. */
  #serverTimeThen = 0;
  /** @type {HandView[]} */
  hands = [];
  connected = false;
  /** How many times the connection has dropped. */
  losses = 0;
  /** Why the server last closed the socket. @type {Refusal | null} */
  refusal = null;
  /** Whether the table is gone for good. */
  closed = false;
  /** A wait that ended with no seat, and not by the waiter's own wish. @type {Wait | null} */
  endedWait = null;
  /** @type {Listener[]} */
  #listeners = [];
  /** @type {(Role & {token: string})[]} */
  #roles = [];
  /** @type {string[]} */
  #greeted = [];
  /** @type {(() => void)[]} */
  #waiting = [];
  #socket;

  /** @param {string} code @param {boolean} isTv A shared screen never uses the tokens of its browser. */
  constructor(code, isTv) {
    this.code = code;
    this.isTv = isTv;
    this.path = `/api/tables/${encodeURIComponent(code)}`;
    this.#socket = new Socket(`${this.path}/socket`, {
      hello: () => {
        this.#greeted = isTv ? [] : this.#tokens();
        return { tokens: this.#greeted };
      },
      message: (message) => this.#hear(message),
      lost: () => {
        this.connected = false;
        this.losses += 1;
        redraw();
      },
    });
    addEventListener("storage", ({ key }) => {
      const inOtherTab = key === `${PREFIX}table.${code}` && `${this.#tokens()}` !== `${this.#greeted}`;
      if (inOtherTab && !isTv) this.connect();
    });
  }

  connect() {
    this.#socket.open();
  }

  /**
   * Adds a listener. It is called with each new table before that is drawn, and at once if there is one.
   * @param {Listener} listener
   */
  listen(listener) {
    this.#listeners.push(listener);
    if (this.ready) listener(null);
  }

  get seats() {
    return [...new Set(this.#roles.flatMap((role) => role.seat ?? []))];
  }

  get isHost() {
    return this.#roles.some((role) => role.is_host);
  }

  /** Whether this browser is the host, and not a deputy who took over and may only keep the evening going. */
  get isRealHost() {
    return this.#roles.some((role) => role.is_host && !role.is_deputy);
  }

  /** Returns the role with which this browser waits for a seat, if it does. */
  get waiter() {
    return this.#roles.find((role) => role.waiting !== undefined);
  }

  /** Lists the seats that this browser left or lost, and can take back. */
  get reclaimable() {
    return [...new Set(this.#roles.flatMap((role) => role.can_reclaim ?? []))];
  }

  get serverTime() {
    return this.#serverTimeThen + (performance.now() - this.heardAt) / 1000;
  }

  get isMember() {
    return this.isHost || this.seats.length > 0;
  }

  /** Whether this browser had a seat that has since been moved or taken away. */
  get lostSeat() {
    return !this.seats.length && this.#roles.some(isSpent);
  }

  /** Whether several people play on this device, or did until one of them moved or left. */
  get isShared() {
    return this.seats.length > 1 || this.#roles.some(isSpent);
  }

  /** Returns that seat's own token if it is held here, and else the one that can do most. @param {number} [seat] */
  token(seat) {
    const live = this.#roles.filter((role) => !isSpent(role));
    return (live.find((role) => role.seat === seat) ?? live.find((role) => role.is_host) ?? live[0])?.token;
  }

  /**
   * Sends a request about this table, and resolves with the answer once the page shows its effect.
   * @param {string} method @param {string} path @param {Options & {seat?: number}} options
   */
  async send(method, path, { seat, ...options } = {}) {
    const answer = await request(method, this.path + path, { token: this.token(seat), ...options });
    const lagging = setTimeout(() => this.connect(), SOCKET_LAG_MS);
    while (answer.version > this.table.version) await this.#nextTable();
    clearTimeout(lagging);
    return answer;
  }

  /**
   * Sends a button's request, shows any refusal, and resolves with whether it worked.
   * @param {string} method @param {string} path @param {Options & {seat?: number}} [options]
   */
  act(method, path, options) {
    return attempt(JSON.stringify([method, path, options]), () => this.send(method, path, options));
  }

  /** Keeps a new token in place of any spent ones, and reconnects with it. @param {string} token */
  async adopt(token) {
    const spent = this.#roles.filter(isSpent).map((role) => role.token);
    keepTokens(this.code, [...tokensFor(this.code).filter((held) => !spent.includes(held)), token]);
    this.connect();
    await this.#nextTable();
  }

  /** @param {number} seat */
  async leave(seat) {
    const token = this.token(seat);
    const left = await this.act("DELETE", `/seats/${seat}?occupant=${this.table.seats[seat].occupant}`, { seat });
    // A spent token stays if it is the way back into a game, or the sign that the hands still here need a cover.
    if (left && !this.reclaimable.length && !this.seats.length) this.#drop(token);
  }

  /** @param {number} seat */
  reclaim(seat) {
    const token = this.#roles.find((role) => role.can_reclaim === seat)?.token;
    return this.act("POST", `/seats/${seat}/reclaim`, { token });
  }

  async stopWaiting() {
    const { waiting, token } = this.waiter ?? {};
    await attempt("stop waiting", async () => {
      await this.send("DELETE", `/waiting/${waiting}`, { token });
      this.endedWait = null;
    });
  }

  /** Takes over from a host who is away. */
  takeOver() {
    return this.act("POST", "/host", { seat: this.seats[0], repeatable: true });
  }

  /**
   * Gives up the token of one of several people here, who goes on from their own device. A spent token takes its place,
   * so that the other hands stay covered.
   * @param {string} token
   */
  letGo(token) {
    const staying = this.seats.map((seat) => this.token(seat)).filter((held) => held !== token);
    const heir = playerBehind(staying.find(playerBehind));
    if (heir && token === tokenOf(me())) switchTo(heir);
    keepTokens(
      this.code,
      tokensFor(this.code).map((held) => (held === token ? "@" : held)),
    );
    this.connect();
  }

  /**
   * Lists the tokens to greet the table with. It adds the current player's, who may have sat down from another device.
   */
  #tokens() {
    const kept = tokensFor(this.code);
    // Cookies outlast storage, which Safari clears after a week. Then any player of this browser may sit here.
    const likely = kept.length || prefs.player ? [me()] : players;
    return [...new Set([...kept, ...likely.flatMap((player) => tokenOf(player) ?? [])])].slice(-MOST_TOKENS);
  }

  /**
   * Stores the roles that the server gave. It leaves out players who never had a place here, who have not lost one.
   * @param {(Role & {token: string})[]} roles
   */
  #keepRoles(roles) {
    const kept = tokensFor(this.code);
    const found = roles.filter(
      (role) => !kept.includes(role.token) && (!isSpent(role) || role.can_reclaim !== undefined),
    );
    if (found.length) keepTokens(this.code, [...kept, ...found.map((role) => role.token)]);
    this.#roles = roles.filter((role) => kept.includes(role.token) || found.includes(role));
  }

  /**
   * Notes when this browser's wait for a seat begins or ends. The wait is stored, since it may end while the page is
   * closed. Its spent token is dropped, or it would pass for a lost seat.
   */
  #followWait() {
    const { waiter } = this;
    const key = `wait.${this.code}`;
    if (waiter) {
      const { token, waiting } = waiter;
      save(key, { token, seat: this.table.waiting.find(({ id }) => id === waiting)?.seat ?? null });
      // Seated as somebody else, by a link perhaps. Waiting on, they would be dealt a second hand.
      if (this.seats.length) unlessRefused(this.send("DELETE", `/waiting/${waiting}`, { token }));
    }
    if (waiter || this.seats.length) this.endedWait = null;
    const wait = waiter ? null : load(key, /** @type {Wait | null} */ (null));
    if (!wait) return;
    save(key, null);
    if (!this.seats.length) this.endedWait = wait;
    const role = this.#roles.find(({ token }) => token === wait.token);
    if (role && isSpent(role) && role.can_reclaim === undefined) this.#drop(wait.token);
  }

  /** @param {string} [token] */
  #drop(token) {
    this.#roles = this.#roles.filter((role) => role.token !== token);
    keepTokens(
      this.code,
      tokensFor(this.code).filter((held) => held !== token),
    );
    this.connect();
  }

  /** @returns {Promise<void>} */
  #nextTable() {
    return new Promise((resume) => this.#waiting.push(resume));
  }

  /** @param {SocketMessage} message */
  #hear(message) {
    if (message.type === "pong") return;
    if (message.type === "error") {
      this.refusal = new Refusal(message);
      this.closed = ["no_table", "damaged"].includes(message.reason);
      if (this.closed) this.#socket.stop();
    } else {
      const before = this.ready ? this.table : null;
      this.table = message.table;
      this.hands = message.hands;
      this.#keepRoles(message.roles.map((role, index) => ({ ...role, token: this.#greeted[index] })));
      if (!this.isTv) this.#followWait();
      this.heardAt = performance.now();
      this.#serverTimeThen = message.now;
      this.ready = true;
      this.connected = true;
      this.refusal = null;
      if (before?.phase !== this.table.phase && !this.isTv) noteVisit(this.code, this.table.is_over);
      for (const listener of this.#listeners) listener(before);
      for (const resume of this.#waiting.splice(0)) resume();
    }
    redraw();
  }
}

/** Whether a token gives nothing any more: no seat, no place in the queue and no host's rights. @param {Role} role */
function isSpent(role) {
  return role.seat === null && !role.is_host && role.waiting === undefined;
}
