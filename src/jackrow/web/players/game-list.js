// Loads a player's games from the server, and draws each as one line.

import { addressOf } from "../core/addresses.js";
import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { moment, t } from "../core/i18n.js";
import { tablesToAdopt } from "../core/keyring.js";
import { adoptTables, ask, me, noCookies, tokenOf } from "../core/players.js";
import { redraw } from "../core/screen.js";
import { chip, icon } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { deadlineText } from "../ui/deadline.js";
import { explain } from "../ui/feedback.js";
import { recordButton } from "../ui/record-button.js";
import { openSheet } from "../ui/sheet.js";
import { botName, nameWord } from "../ui/words.js";

/** @import {MyGame, MyGames, TotalView} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @typedef {"your_turn" | "waiting" | "finished"} Shelf */

const RETRY_MS = 3000;
/** The refusals that trying again can't mend. */
const LASTING = ["signed_out", "no_cookies"];
/** @type {Shelf[]} */
const SHELVES = ["your_turn", "waiting", "finished"];

export class GameList {
  /** The games by shelf; null until they have loaded. @type {Record<Shelf, MyGames> | null} */
  shelves = null;
  /** @type {TotalView[]} */
  totals = [];
  /** Why the latest request failed. @type {Refusal | null} */
  failure = null;
  #retry = 0;
  #loads = 0;

  /** @param {number} limit For each shelf. @param {{withTotals?: boolean}} options */
  constructor(limit, { withTotals = false } = {}) {
    this.limit = limit;
    this.withTotals = withTotals;
    addEventListener("pageshow", (event) => event.persisted && this.load());
    document.addEventListener("visibilitychange", () => document.hidden || this.load());
  }

  async load() {
    const load = ++this.#loads;
    clearTimeout(this.#retry);
    try {
      await adoptTables();
      if (!me() && tablesToAdopt([]).length) throw noCookies();
      const empty = { games: [], next: null };
      const [{ totals }, your_turn, waiting, finished] = await Promise.all([
        me() && this.withTotals ? ask("GET", "/totals", { repeatable: false }) : { totals: [] },
        ...SHELVES.map((shelf) => (me() ? this.#page(shelf) : empty)),
      ]);
      if (load !== this.#loads) return;
      this.shelves = { your_turn, waiting, finished };
      this.totals = totals;
      this.failure = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (load !== this.#loads) return;
      this.failure = error;
      if (!LASTING.includes(error.reason)) this.#retry = setTimeout(() => this.load(), RETRY_MS);
    }
    redraw();
  }

  /** @param {Shelf} shelf */
  async more(shelf) {
    const shown = this.shelves?.[shelf];
    if (!shown?.next) return;
    const { games, next } = await this.#page(shelf, shown.next);
    Object.assign(shown, { games: [...shown.games, ...games], next });
  }

  /** Draws a note that the list is loading or has failed to load, and otherwise nothing. */
  status() {
    const { failure } = this;
    if (!failure) return !this.shelves && h("p.note", null, t("games.loading"));
    return h("p.note", { role: "alert" }, LASTING.includes(failure.reason) ? explain(failure) : t("games.failed"));
  }

  /** @param {Shelf} shelf @param {string} [before] @returns {Promise<MyGames>} */
  #page(shelf, before) {
    const query = `show=${shelf}&limit=${this.limit}${before ? `&before=${before}` : ""}`;
    return ask("GET", `/games?${query}`, { repeatable: false });
  }
}

/** @param {MyGame} game */
export function gameLine(game) {
  const content = [
    game.side === null ? icon("tv") : chip(game.side),
    h("span.game-text", null, h("span.company", null, company(game)), h("small", null, facts(game).join(" · "))),
    h("span.tag", { "data-mine": game.your_turn || game.is_news || game.is_invitation }, stateOf(game)),
  ];
  const line = game.is_over
    ? h("button.game-line", { type: "button", onclick: () => openFinished(game) }, content)
    : h("a.game-line", { href: addressOf(`/t/${game.code}`) }, content);
  return h("li", { key: `${game.code}${game.game}` }, line);
}

/** Formats a date, or the time of day if the date is today. @param {number} seconds Since 1970. */
export function dateText(seconds) {
  const [then, now] = [new Date(seconds * 1000), new Date()];
  if (then.toDateString() === now.toDateString()) return moment(seconds, { hour: "numeric", minute: "2-digit" });
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return moment(seconds, { day: "numeric", month: "short", year });
}

/** @param {{name: string, bot: string | null}} who */
export function whoIs({ name, bot }) {
  return nameWord(bot ? botName(bot) : name);
}

/**
 * Names the others in a game. Opponents come first, since the line may be cut short.
 * @param {MyGame} game @returns {Content}
 */
function company({ others, side }) {
  const ordered = [...others].sort((one, other) => Number(one.side === side) - Number(other.side === side));
  return others.length ? ordered.map((other, index) => [index > 0 && ", ", whoIs(other)]) : t("games.nobody_yet");
}

/** @param {MyGame} game */
function facts(game) {
  return [
    game.is_news && t("games.news"),
    game.is_over ? dateText(game.at) : game.code,
    game.pace === "slow" && (game.seconds_left ? deadlineText(game.seconds_left) : t("pace.slow")),
    ...game.marks.map((mark) => t(`games.mark.${mark}`)),
  ].filter(Boolean);
}

/** @param {MyGame} game */
function stateOf(game) {
  if (game.outcome) return t(`games.outcome.${game.outcome}`);
  if (game.is_over) return t("games.over");
  if (game.is_invitation) return t("games.invited");
  if (game.phase === "lobby") return t("games.in_lobby");
  return t(game.your_turn ? "turn.yours" : "games.running");
}

/** @param {MyGame} game */
function openFinished(game) {
  const { code, game: number } = game;
  // If this fails, the game is news once more, and no harm is done.
  if (game.is_news) ask("POST", "/seen", { body: { code, game: number }, repeatable: false }).catch(() => {});
  game.is_news = false;
  const review = `/review?table=${code}&game=${number}`;
  openSheet(() => ({
    title: stateOf(game),
    body: [
      h("p", null, company(game), h("br"), h("span.note", null, facts(game).join(" · "))),
      h(
        "div.rows",
        null,
        button(t("result.review"), review, { look: "row", icon: "graph" }),
        recordButton(game, "row", tokenOf(me())),
        !game.marks.includes("from_record") && button(t("deal.title"), `${review}#deal`, { look: "row", icon: "seal" }),
        !game.marks.includes("table_closed") &&
          button(t("games.to_table"), `/t/${code}`, { look: "row", icon: "people" }),
      ),
    ],
  }));
}
