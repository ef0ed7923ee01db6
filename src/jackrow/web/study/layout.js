// Lays out every study page: a board and its desk (the words and controls beside it) on one screen, and then notes.

import { h } from "../core/dom.js";
import { percent, t } from "../core/i18n.js";
import { boardView } from "../ui/board.js";
import { toast } from "../ui/feedback.js";
import { cardWord, moveWord, partsOf } from "../ui/words.js";

/** @import {Content} from "../core/dom.js" */

/** @param {string} kind Its class. @param {import("../ui/board.js").Board} board @param {Content} desk @param {Content} [notes] */
export function studyPage(kind, board, desk, notes) {
  return h(
    `main.study.${kind}`,
    null,
    h("div.stage", null, h("div.board-area", null, boardView(board)), h("div.desk", null, desk)),
    notes && h("div.study-notes", null, notes),
    toast(),
  );
}

/** Draws the desk's words, with their buttons beside them. @param {{words: Content, actions?: Content}} said */
export function commentary({ words, actions }) {
  return h("div.saying", null, h("div.commentary", { role: "status" }, words), actions);
}

/**
 * Draws a row of moves with their win chances.
 * @template {{move: string, win_chance: number}} T
 * @param {string} label @param {T[]} options @param {T | undefined} shown @param {(option: T) => void} show
 * @param {string | null} [played]
 */
export function optionsView(label, options, shown, show, played) {
  /** @param {T} option */
  const item = (option) => {
    const { card, space, kind, fives } = partsOf(option.move);
    const hasTwin = options.some((other) => other !== option && other.move.split("=")[0] === option.move.split("=")[0]);
    const where = kind === "swap" ? t("review.swap") : hasTwin && fives.length ? fives[0].replace("-", "–") : space;
    const props = {
      type: "button",
      "aria-pressed": option === shown,
      "data-played": option.move === played,
      onclick: () => show(option),
    };
    const short = kind === "pass" ? moveWord(option.move) : [cardWord(card), " ", where];
    return h("button.option", props, h("span", null, short), " ", h("strong", null, percent(option.win_chance)));
  };
  return h("div.options", { role: "group", "aria-label": label }, options.map(item));
}
