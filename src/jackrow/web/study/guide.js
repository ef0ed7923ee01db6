// Draws /guide, which teaches the rules one idea and one move at a time. It asks the server nothing.

import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { load, save } from "../core/storage.js";
import { jackKind } from "../ui/card.js";
import { button } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { withMove } from "../ui/explain.js";
import { topBar } from "../ui/frame.js";
import { playBots } from "../ui/new-table.js";
import { cardAt, fiveBetween, SPACES } from "../ui/spaces.js";
import { partsOf, sideWord } from "../ui/words.js";
import { STEPS } from "./guide-steps.js";
import { commentary, studyPage } from "./layout.js";
import { focusAction, MovePicker, primary } from "./move-picker.js";

/** @import {Board} from "../ui/board.js" */

export const styles = ["study", "hand", "guide"];

let number = 0;
/** The learner's latest move in this step. @type {string | null} */
let tried = null;
/** @type {MovePicker} */
let picker;

export function start() {
  number = Math.min(load("guideStep", 0), STEPS.length - 1);
  picker = newPicker();
  mount(view);
  ignoreDoubleTaps((pressed) => !pressed.matches("[data-once]"));
  addEventListener("keydown", (event) => picker.onKey(event));
}

const isRight = () => tried !== null && tried in STEPS[number].right;
const words = (/** @type {string} */ text = "") => text.split(" ").filter(Boolean);
const five = (/** @type {string} */ ends) => fiveBetween(ends.split("-")[0], ends.split("-")[1]);

/** @returns {Record<string, number>} */
function chips() {
  const { blue, green } = STEPS[number];
  return Object.fromEntries([blue, green].flatMap((spaces, side) => words(spaces).map((space) => [space, side])));
}

function newPicker() {
  const [hand, laid] = [words(STEPS[number].hand), chips()];
  const free = SPACES.filter((space) => cardAt(about.board, space) && !(space in laid));
  /** @param {string} card */
  const movesOf = (card) =>
    jackKind(card) === "remove"
      ? words(STEPS[number].green).map((space) => `${card}x${space}`)
      : free.flatMap((space) => (jackKind(card) || cardAt(about.board, space) === card ? `${card}@${space}` : []));
  const legal_moves = isRight() ? [] : hand.flatMap(movesOf);
  const left = isRight() ? hand.filter((card) => !tried?.startsWith(card)) : hand;
  return new MovePicker({ side: 0, hand: left, legal_moves, board: about.board, chips: laid }, play);
}

/** @param {string} move */
function play(move) {
  tried = move;
  picker = newPicker();
  if (number === STEPS.length - 1 && isRight()) leave();
  redraw();
  if (isRight()) focusAction();
}

/** Marks the guide as done, so that the start page stops offering it and another visit begins at the first step. */
function leave() {
  save("guide", true);
  save("guideStep", 0);
}

function next() {
  if (!isRight()) return;
  [number, tried] = [number + 1, null];
  save("guideStep", number);
  picker = newPicker();
  redraw();
}

function view() {
  setTitle(t("guide.title"));
  const { name } = STEPS[number];
  const isLast = number === STEPS.length - 1;
  const onward = isLast
    ? primary(t("home.play_bot"), () => playBots({ seats: ["human", "bot:easy"] }))
    : primary(t("quiz.next"), next);
  const said = isRight()
    ? { words: h("p", null, t(`guide.${name}.done`)), actions: onward }
    : { words: h("p", null, tried ? t("guide.again") : t(`guide.${name}.task`)) };
  const skip = button(t(isLast && isRight() ? "menu.home" : "guide.skip"), "/", {
    look: "quiet",
    icon: "back",
    onclick: leave,
  });
  const count = h("span.figure", null, `${number + 1} / ${STEPS.length}`);
  const desk = [
    h("div.caption", null, h("h1", null, t(`guide.${name}.title`)), count),
    commentary(picker.prompt() ?? said),
    picker.handView(t("hand.name", { side: sideWord(0) }), tried && !isRight() ? rightMoves()[0] : undefined),
  ];
  return [topBar(h("nav", { "aria-label": t("guide.title") }, skip)), studyPage("guide", board(), desk)];
}

function rightMoves() {
  return Object.keys(STEPS[number].right);
}

/** @returns {Board} */
function board() {
  const { right, made, stops } = STEPS[number];
  const plain = { cards: about.board, chips: chips(), lines: made ? [{ side: 0, spaces: five(made) }] : [] };
  if (tried && isRight()) {
    const { kind, space } = partsOf(tried);
    const { [space]: _, ...others } = plain.chips;
    return {
      ...plain,
      chips: kind === "place" ? { ...others, [space]: 0 } : others,
      taken: kind === "place" ? {} : { [space]: 1 },
      lines: [...plain.lines, ...(right[tried] && !stops ? [{ side: 0, spaces: five(right[tried]) }] : [])],
      marks: { last: [space] },
    };
  }
  const fives = [...new Set(Object.values(right))].filter(Boolean).map(five);
  const spaces = tried ? rightMoves().map((move) => partsOf(move).space) : [];
  const shown = { ...plain, sketches: [{ side: stops ? 1 : 0, fives, spaces }], marks: { playable: picker.playable } };
  return picker.board(plain, tried ? withMove(shown, 0, tried, "mistaken") : shown);
}
