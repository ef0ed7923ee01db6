// A reviewed game: the board at one step, and around it what there is to learn.

import { about, preferredLevel } from "../core/about.js";
import { h } from "../core/dom.js";
import { percent, rich, t } from "../core/i18n.js";
import { setPrefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { chip } from "../ui/art.js";
import { boardView } from "../ui/board.js";
import { playingCard } from "../ui/card.js";
import { button, iconButton, select } from "../ui/controls.js";
import { toast } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { playBots } from "../ui/new-table.js";
import { botName, cardName, cardWord, moveWord, reasonWords, sideWord } from "../ui/words.js";
import { choice } from "./choice.js";
import { graphView } from "./graph.js";
import { luckView } from "./luck.js";

/** @import {Mistake} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Replay} from "./replay.js" */

/** @param {Replay} replay @param {Content} openAnother */
export function reviewView(replay, openAnother) {
  const { review } = replay;
  const moments = review.mistakes.map((mistake) => moment(replay, mistake));
  return [
    topBar(),
    h(
      "main.study.review",
      null,
      h("div.study-board", null, h("div.board-area", null, boardView(replay.board)), stepper(replay)),
      h(
        "div.study-notes",
        null,
        h("section.panel", null, h("h1", null, title(replay)), graphView(replay), hands(replay), playOn(replay)),
        panel(
          "review.moments",
          moments.length ? h("ol.choices", null, moments) : h("p", null, t("review.no_mistakes")),
          h("p.note", null, t("review.judged", { noise: percent(review.noise) })),
        ),
        panel("luck.title", luckView(review)),
        h("p.note", null, t(replay.seedChecked ? "review.seed_checked" : "review.no_seed")),
        openAnother,
      ),
      toast(),
    ),
  ];
}

/** @param {Replay} replay @param {KeyboardEvent} event */
export function onReviewKey(replay, event) {
  const taken = event.target instanceof Element && event.target.closest("input, select, dialog, [role=grid]");
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !taken && !event.altKey && !event.metaKey) replay.go(replay.index + step);
}

/** @param {string} heading @param {...Content} body */
function panel(heading, ...body) {
  return h("section.panel", null, h("h2", null, t(heading)), body);
}

/** @param {Replay} replay */
function title(replay) {
  const { winner, players, sides, result } = replay.review;
  if (winner === null) return t(result === "draw" ? "result.draw" : "review.unfinished");
  if (players > sides) return t("review.team_won", { side: sideWord(winner) });
  return rich("review.won", { name: replay.nameOf(winner) });
}

/** @param {Replay} replay */
function stepper(replay) {
  /** @param {string} name @param {number} to @param {boolean} atEnd */
  const go = (name, to, atEnd) => iconButton(name, t(`step.${name}`), () => replay.go(to), { "aria-disabled": atEnd });
  const { index, last } = replay;
  return h(
    "div.stepper",
    null,
    h("div.commentary", { role: "status" }, commentary(replay)),
    h(
      "div.steps",
      null,
      go("first", 0, index === 0),
      go("back", index - 1, index === 0),
      h("span", null, `${replay.step.ply} / ${replay.review.steps[last].ply}`),
      go("next", index + 1, index === last),
      go("last", last, index === last),
    ),
  );
}

/** @param {Replay} replay */
function commentary(replay) {
  const { mistake, step } = replay;
  if (mistake) {
    const played = {
      name: replay.nameOf(mistake.seat),
      move: moveWord(mistake.move),
      reason: reasonWords(mistake.reason),
    };
    const better = { move: moveWord(mistake.better), reason: reasonWords(mistake.better_reason) };
    return [h("p.played", null, rich("review.played", played)), h("p.better", null, rich("review.better", better))];
  }
  if (step.seat === null || !step.move) return h("p", null, t("prompt.dealt"));
  const values = {
    name: replay.nameOf(step.seat),
    move: moveWord(step.move),
    card: step.drawn && cardWord(step.drawn),
  };
  return h("p", null, rich(step.drawn ? "review.move_and_draw" : "review.move", values));
}

/** @param {Replay} replay @param {Mistake} mistake */
function moment(replay, mistake) {
  return choice({
    mark: chip(mistake.side),
    move: [`${mistake.ply}. `, replay.nameOf(mistake.seat), ": ", moveWord(mistake.move)],
    reason: reasonWords(mistake.reason),
    figure: percent(-mistake.loss),
    chosen: mistake === replay.mistake,
    choose: () => replay.go(replay.indexBefore(mistake.ply)),
  });
}

/** @param {Replay} replay */
function hands(replay) {
  const { step, review } = replay;
  /** @param {string[]} cards @param {number} seat */
  const hand = (cards, seat) =>
    h(
      "li",
      { "aria-current": seat === step.turn && replay.index < replay.last ? "true" : null },
      h("span.holder", null, chip(seat % review.sides), replay.nameOf(seat)),
      h(
        "span.card-row",
        { role: "img", "aria-label": cards.map(cardName).join(", ") },
        ...cards.map((card) => playingCard(card)),
      ),
    );
  return h("ul.hands", { "aria-label": t("review.hands") }, step.hands.map(hand));
}

/** @param {Replay} replay */
function playOn(replay) {
  const { step, review, record } = replay;
  const level = preferredLevel();
  const seats = step.hands.map((_, seat) => (seat === step.turn ? "human" : `bot:${level}`));
  const play = () => playBots({ seats, sides: review.sides, opening: { record, ply: step.ply } });
  /** @type {[string, string][]} */
  const bots = about.bots.filter((bot) => bot !== "random").map((bot) => [bot, botName(bot)]);
  /** @param {string} bot */
  const choose = (bot) => {
    setPrefs({ level: bot });
    redraw();
  };
  const ended = replay.index === replay.last && (review.winner !== null || review.result === "draw");
  if (ended) return h("p.note", null, t("review.step_back"));
  return h(
    "div.buttons",
    null,
    button(t("review.play_on"), play, { look: "primary", icon: "play" }),
    select(bots, level, choose, { "aria-label": t("home.level") }),
  );
}
