// Draws a report's replay page: a match's games, with one of them on the board and every hand shown. The address is
// #MATCH/GAME/MOVE.

import { h } from "../../web/core/dom.js";
import { loadLanguage } from "../../web/core/i18n.js";
import { applyLook } from "../../web/core/prefs.js";
import { mount, redraw } from "../../web/core/screen.js";
import { chip, icon, loadArt } from "../../web/ui/art.js";
import { boardView } from "../../web/ui/board.js";
import { playingCard } from "../../web/ui/card.js";
import { button, iconButton } from "../../web/ui/controls.js";
import { stepWithArrows } from "../../web/ui/step-keys.js";
import { cardName, cardWord, moveWord, nameWord, partsOf } from "../../web/ui/words.js";

/**
 * One game, as arena/games/replays.py writes it.
 * @typedef {object} Game
 * @property {string[]} names
 * @property {number} sides
 * @property {number | null} winner
 * @property {[number, string][]} forfeits
 * @property {string[][]} hands
 * @property {[number, string, string | null][]} moves The seat, its move, and the card that it drew.
 * @property {Record<number, import("../../web/ui/board.js").Line[]>} sequences All of them, after each move that changed them.
 */

const report = Reflect.get(self, "report");
const { start, stop, inAFile } = report.games;

/** The games in the open file, by number; null until it has loaded. @type {Record<string, Game> | null} */
let games = null;
let file = "";
/** Why that file gave no games. @type {"missing" | "damaged" | null} */
let fault = null;
let [match, number, ply] = ["", start, 0];

function followAddress() {
  const parts = location.hash.slice(1).split("/");
  match = parts[0];
  [number, ply] = [parts[1] ? Number(parts[1]) : start, Math.max(0, Number.parseInt(parts[2], 10) || 0)];
  const wanted = `replays/${match}/${Math.floor(number / inAFile)}.js`;
  if (wanted !== file) load(wanted);
  redraw();
}

/**
 * Loads a file of games as a script, which hands them to `report.add`. A page on a disk can't fetch.
 * @param {string} wanted
 */
function load(wanted) {
  [file, games, fault] = [wanted, null, null];
  // An address may come from anywhere, and must load only this folder's own games.
  if (!/^[\w.=+%-]+-v-[\w.=+%-]+$/.test(match) || /%(2f|5c)/i.test(match)) {
    games = {};
    return;
  }
  const script = document.createElement("script");
  report.add = (/** @type {Record<string, Game>} */ found) => {
    if (file === wanted && document.currentScript === script) games = found;
  };
  /** @param {typeof fault} cause What was wrong, if no games have come. */
  const done = (cause) => () => {
    if (file === wanted && !games) fault = cause;
    redraw();
  };
  document.head.append(Object.assign(script, { src: wanted, onload: done("damaged"), onerror: done("missing") }));
}

/** Shows the position after this many moves, and soon notes it in the address. @param {number} to */
function go(to) {
  const game = games?.[number];
  if (!game) return;
  ply = Math.max(0, Math.min(game.moves.length, to));
  redraw();
  // Safari refuses more than a few changes to the history a second.
  clearTimeout(report.keeping);
  report.keeping = setTimeout(() => history.replaceState(null, "", `#${match}/${number}/${ply}`), 400);
}

/** Works out the hands, chips and sequences after the moves on show. @param {Game} game */
function position({ hands, moves, sequences, sides }) {
  const held = hands.map((hand) => [...hand]);
  /** @type {Record<string, number>} */
  const chips = {};
  let lines = sequences[0] ?? [];
  moves.slice(0, ply).forEach(([seat, move, drawn], index) => {
    const { kind, card, space } = partsOf(move);
    if (drawn) held[seat] = [...held[seat].filter((_, place) => place !== held[seat].indexOf(card)), drawn];
    if (kind === "place") chips[space] = seat % sides;
    if (kind === "remove") delete chips[space];
    lines = sequences[index + 1] ?? lines;
  });
  return { held, chips, lines };
}

/** @param {Game} game */
function outcome({ winner, names, forfeits }) {
  const how = forfeits.length ? " by forfeit" : "";
  return winner === null ? "A draw" : [nameWord(names[winner]), ` won${how}`];
}

/** Describes the last move, and at the end any forfeits. @param {Game} game */
function words(game) {
  const [seat, move, drawn] = game.moves[ply - 1] ?? [];
  const last = move
    ? [nameWord(game.names[seat]), ": ", moveWord(move), drawn && [", then drew ", cardWord(drawn)]]
    : "The deal";
  const forfeits = game.forfeits.map(([side, why]) =>
    h("p.played", null, nameWord(game.names[side]), ` forfeited: ${why}`),
  );
  return [h("p", null, last, "."), ply >= game.moves.length && forfeits];
}

/** @param {Game} game */
function stage(game) {
  const { held, chips, lines } = position(game);
  const last = game.moves[ply - 1];
  const marks = { last: last ? [partsOf(last[1]).space] : [] };
  const hand = (/** @type {string[]} */ cards, /** @type {number} */ seat) =>
    h(
      "li",
      { "aria-current": seat === game.moves[ply]?.[0] ? "true" : null },
      h("span.holder", null, chip(seat % game.sides), nameWord(game.names[seat])),
      h(
        "span.card-row",
        { role: "img", "aria-label": cards.map(cardName).join(", ") },
        ...cards.map((card) => playingCard(card)),
      ),
    );
  const steps = [
    iconButton("first", "To the start", () => go(0)),
    iconButton("back", "One move back", () => go(ply - 1)),
    h("span", null, `${Math.min(ply, game.moves.length)} / ${game.moves.length}`),
    iconButton("next", "One move on", () => go(ply + 1)),
    iconButton("last", "To the end", () => go(game.moves.length)),
  ];
  const hands = h("ul.hands", null, held.map(hand));
  const desk = [
    h("p.caption", null, h("span", null, `Game ${number}: `, outcome(game))),
    h("div.saying", null, h("div.commentary", { role: "status" }, words(game))),
    h("div.steps", null, steps),
  ];
  const board = h("div.board-area", null, boardView({ cards: report.board, chips, lines, marks }));
  return { stage: h("div.stage", null, board, h("div.desk", null, desk)), hands };
}

/** @param {Record<string, Game>} shown */
function list(shown) {
  const first = Math.floor(number / inAFile) * inAFile;
  const item = (/** @type {string} */ each) =>
    h(
      "li",
      null,
      h(
        "a.choice",
        { href: `#${match}/${each}`, "aria-current": Number(each) === number ? "true" : null },
        h("span", null, `${each}. `, outcome(shown[each])),
        h("span.figure", null, `${shown[each].moves.length} moves`),
      ),
    );
  return [
    h("ol.choices", null, Object.keys(shown).map(item)),
    h(
      "div.buttons",
      null,
      first > start && button("Earlier games", `#${match}/${Math.max(start, first - inAFile)}`),
      first + inAFile < stop && button("Later games", `#${match}/${first + inAFile}`),
    ),
  ];
}

/** Says why the game in the address is not on show. The page is written first, so it can't know how far a match got. */
function whyNoGame() {
  const isPlanned = number >= start && number < stop;
  if (games || !isPlanned) return [h("h1", null, "This game has not been played"), games && list(games)];
  const cause =
    fault === "damaged"
      ? "is damaged."
      : "is missing. Keep the replays folder beside this page. If it is there, the match may not have come this far.";
  return [h("h1", null, "This game could not be loaded"), h("p", null, `The file ${file} ${cause}`)];
}

function view() {
  const bar = h(
    "header.top-bar",
    null,
    h("a.button", { href: "report.html", "data-look": "quiet" }, icon("back"), "Standings"),
  );
  const game = games?.[number];
  if (!games && !fault) return bar;
  if (!games || !game) return [bar, h("main.plain-page", null, whyNoGame())];
  const shown = stage(game);
  const title = h(
    "h1",
    null,
    game.names.slice(0, game.sides).map((name, side) => [side > 0 && " v ", nameWord(name)]),
  );
  const notes = [
    h("section.panel", null, title, shown.hands),
    h("section.panel", null, h("h2", null, "Games"), list(games)),
  ];
  return [bar, h("main.study.replay", null, shown.stage, h("div.study-notes", null, notes))];
}

applyLook();
Promise.all([loadArt(), loadLanguage()]).then(() => {
  mount(view);
  followAddress();
  addEventListener("hashchange", () => {
    clearTimeout(report.keeping);
    followAddress();
    scrollTo(0, 0);
  });
  stepWithArrows((by) => go(ply + by));
});
