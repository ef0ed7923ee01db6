// Draws a reviewed game: the board at one step, and the panels of mistakes, hands, luck and the deal.

import { about, preferredLevel } from "../core/about.js";
import { h } from "../core/dom.js";
import { percent, rich, t } from "../core/i18n.js";
import { setPrefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { chip } from "../ui/art.js";
import { playingCard } from "../ui/card.js";
import { button, field, select } from "../ui/controls.js";
import { playBots } from "../ui/new-table.js";
import { botName, cardName, cardWord, moveWord, reasonWords, sideWord } from "../ui/words.js";
import { analysisBoard, analysisDesk, lossFigure } from "./analysis.js";
import { choice } from "./choice.js";
import { graphView } from "./graph.js";
import { keepsakes } from "./keepsakes.js";
import { studyPage } from "./layout.js";
import { luckView } from "./luck.js";
import { title } from "./story.js";

/** @import {Mistake} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Replay} from "./replay.js" */

/** @param {Replay} replay @param {{openAnother: Content, tryAgain: () => void, retry: () => void}} actions */
export function reviewView(replay, { openAnother, tryAgain, retry }) {
  const { review, questions } = replay;
  return studyPage("review", analysisBoard(replay), analysisDesk(replay, retry), [
    h(
      "section.panel",
      { key: "story" },
      h("h1", { tabindex: -1 }, title(replay)),
      whose(replay),
      questions && [mistakes(replay, tryAgain), graphView(replay)],
    ),
    panel("review.hands", hands(replay), playOn(replay)),
    questions && panel("luck.title", luckView(review), draws(replay)),
    panel("review.the_deal", keepsakes(replay)),
    openAnother,
  ]);
}

/** @param {string} heading @param {...Content} body */
function panel(heading, ...body) {
  return h("section.panel", { key: heading }, h("h2", null, t(heading)), body);
}

/** @param {Replay} replay */
function whose(replay) {
  /** @type {[number, string][]} */
  const seats = replay.review.names.map((_, seat) => [seat, replay.plainName(seat)]);
  return field(
    t("review.whose"),
    select(seats, replay.seat, (seat) => replay.follow(seat)),
  );
}

/** @param {Replay} replay @param {() => void} tryAgain */
function mistakes(replay, tryAgain) {
  const { review, own } = replay;
  const others = review.mistakes.filter((mistake) => !own.includes(mistake));
  const list = (/** @type {Mistake[]} */ listed) =>
    h(
      "ol.choices",
      null,
      listed.map((mistake) => moment(replay, mistake)),
    );
  return [
    own.length > 0 ? list(own) : h("p", null, rich("review.clean", { name: replay.nameOf(replay.seat) })),
    Boolean(replay.questions?.[replay.seat].length) &&
      button(t("again.these"), tryAgain, { look: "primary", icon: "again", "data-once": true }),
    others.length > 0 &&
      h("details", null, h("summary", null, t("review.others", { count: others.length })), list(others)),
    h("p.note", null, t("review.judged", { noise: percent(review.noise) })),
  ];
}

/** @param {Replay} replay @param {Mistake} mistake */
function moment(replay, mistake) {
  return choice({
    mark: chip(mistake.side),
    move: [`${mistake.ply}. `, replay.nameOf(mistake.seat, mistake.by), ": ", moveWord(mistake.move)],
    reason: reasonWords(mistake.reason),
    figure: lossFigure(mistake.loss),
    chosen: mistake === replay.mistake,
    choose: () => replay.go(replay.indexBefore(mistake.ply)),
  });
}

/** @param {Replay} replay */
function draws(replay) {
  const { review } = replay;
  /** @param {import("../api-types.js").Draw} draw */
  const item = ({ ply, seat, card, luck }) => {
    const index = replay.indexBefore(ply);
    return choice({
      mark: chip(seat % review.sides),
      move: [
        `${ply}. `,
        rich("luck.drew", { name: replay.nameOf(seat, review.steps[index + 1].by), card: cardWord(card) }),
      ],
      figure: percent(luck, { signDisplay: "exceptZero" }),
      chosen: index === replay.index,
      choose: () => replay.go(index),
    });
  };
  return review.draws.length > 0 && [h("h3", null, t("luck.draws")), h("ol.choices", null, review.draws.map(item))];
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
  return h("ul.hands", null, step.hands.map(hand));
}

/** @param {Replay} replay */
function playOn(replay) {
  const { step, review, game } = replay;
  const level = preferredLevel();
  const seats = step.hands.map((_, seat) => (seat === replay.seat ? "human" : `bot:${level}`));
  const play = () => playBots({ seats, sides: review.sides, opening: { record: game.record, ply: step.ply } });
  /** @type {[string, string][]} */
  const bots = about.bots.filter((bot) => bot !== "random").map((bot) => [bot, botName(bot)]);
  /** @param {string} bot */
  const choose = (bot) => {
    setPrefs({ level: bot });
    redraw();
  };
  const ended = replay.index === replay.last && (review.winner !== null || review.result === "draw");
  if (ended) return h("p.note", null, t("review.step_back"));
  const values = { side: sideWord(replay.seat % review.sides) };
  return [
    h(
      "div.buttons",
      null,
      button(t("review.play_on"), play, { icon: "play", "aria-describedby": "own-seat" }),
      select(bots, level, choose, { "aria-label": t("home.level") }),
    ),
    h("p.note", { id: "own-seat" }, rich(step.turn === replay.seat ? "review.you_move" : "review.bot_moves", values)),
  ];
}
