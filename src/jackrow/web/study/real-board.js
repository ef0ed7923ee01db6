// Draws /hint, which advises someone who plays at a real board.

import { about } from "../core/about.js";
import { Refusal, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me, tokenOf } from "../core/players.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { chip } from "../ui/art.js";
import { button, field, iconButton, segments, select, toggle } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { explainMove, withMove } from "../ui/explain.js";
import { attempt } from "../ui/feedback.js";
import { plainPage, topBar } from "../ui/frame.js";
import { askFirst } from "../ui/sheet.js";
import { sizeSelect } from "../ui/table-sizes.js";
import { partsOf, sideName, sideWord } from "../ui/words.js";
import { brush, chooseBrush, firstEnd, paint } from "./brush.js";
import { askForDraw, cardPicker } from "./card-picker.js";
import { commentary, optionsView, studyPage } from "./layout.js";
import { primary } from "./move-picker.js";
import { afterPlaying, changePosition, colours, followOtherTabs, inPlay, knowsSide, position } from "./position.js";
import { positionText } from "./position-text.js";

/** @import {Advice, AdvisedMove} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Position} from "./position.js" */

export const styles = ["study", "real-board"];

const SWITCHES = ["nine_is_two", "breakable", "play_on"];
const MOVES_SHOWN = 3;

/** @type {Advice | null} */
let advice = null;
/** @type {AdvisedMove | undefined} */
let shown;
/** @type {Content} */
let fault = null;
let isOver = false;
/** What each change started from, the latest last. @type {{before: Position, brush: number}[]} */
let changes = [];
/** The player's own colour, while the others' are being asked for. @type {number | null} */
let ownColour = null;

export function start() {
  mount(view);
  followOtherTabs(() => {
    changes = [];
    forgetAdvice();
  });
  forgetAdvice();
  ignoreDoubleTaps((pressed) => !pressed.matches("[data-once]"));
}

/**
 * Changes the position as one step that can be undone. A chip that comes or goes ends the turn.
 * @param {Partial<Position>} changed
 */
function change(changed) {
  if (Object.keys(changed).length) changes.push({ before: { ...position }, brush });
  amend(changed.chips ? { swapped: false, won: false, ...changed } : changed);
}

/**
 * Changes the position as a part of the last step, so that one undo takes back both.
 * @param {Partial<Position>} changed
 */
function amend(changed) {
  changePosition(changed);
  forgetAdvice();
}

function undo() {
  const last = changes.pop();
  if (!last) return;
  amend(last.before);
  chooseBrush(last.brush);
}

function forgetAdvice() {
  [advice, shown, fault, isOver] = [null, undefined, null, false];
  if (brush >= 0 && !colours().includes(brush)) chooseBrush(colours()[0]);
  redraw();
}

function ask() {
  const asked = () => ({ position: positionText(inPlay()), swapped: position.swapped });
  const body = asked();
  const fetchAdvice = async () => {
    try {
      const answer = await request("POST", "/api/hint", { token: tokenOf(me()), body, timeout: 60_000 });
      if (JSON.stringify(body) === JSON.stringify(asked())) [advice, shown, fault] = [answer, answer.moves[0], null];
    } catch (error) {
      // The line is of a text that the player never saw.
      if (error instanceof Refusal) delete error.details.line;
      isOver = error instanceof Refusal && error.reason === "game_over";
      throw error;
    }
  };
  if (!position.hand.length) fault = t("advice.no_hand");
  else attempt("hint", fetchAdvice, (words) => (fault = words));
  redraw();
}

/** Makes the move, switches the brush to the next side, and asks what was drawn. @param {AdvisedMove} advised */
function played(advised) {
  const { kind, card } = partsOf(advised.move);
  change(afterPlaying(advised));
  if (position.won) return;
  const atTable = colours();
  if (kind !== "swap") chooseBrush(atTable[(atTable.indexOf(position.me) + 1) % atTable.length]);
  if (card) askForDraw(amend);
}

function clear() {
  change({ chips: {}, sequences: [], hand: [], discards: [], meChosen: false });
}

function view() {
  setTitle(t("advice.title"));
  if (!knowsSide()) return ownColour === null ? ownColourQuestion() : othersQuestion(ownColour);
  /** @type {[number, Content][]} */
  const brushes = colours().map((side) => [side, [chip(side), sideName(side)]]);
  /** @param {AdvisedMove} option */
  const show = (option) => {
    shown = option;
    redraw();
  };
  const chances = t("advice.chances", { side: sideWord(position.me) });
  const desk = [
    h(
      "div.brushes",
      null,
      segments(t("advice.brush"), [...brushes, [-1, t("advice.sequence")]], brush, chooseBrush),
      iconButton("undo", t("advice.undo"), undo, { "aria-disabled": !changes.length }),
    ),
    commentary(said()),
    optionsView(chances, advice?.moves.slice(0, MOVES_SHOWN) ?? [], shown, show),
    cardPicker("hand", change),
  ];
  return [topBar(), studyPage("advice", board(), desk, settings())];
}

/** @returns {{words: Content, actions: Content}} */
function said() {
  if (position.won || isOver) {
    return { words: h("p", null, fault ?? t("result.you")), actions: primary(t("advice.new_game"), clear) };
  }
  const option = shown;
  if (advice && option) {
    const [count, size] = [position.hand.length, advice.hand_size];
    const words = [
      h("p", null, explainMove(option.move, option)),
      count < size && h("p.note", null, t("advice.short_hand", { count, size })),
    ];
    return { words, actions: primary(t("advice.played"), () => played(option)) };
  }
  const note = brush < 0 ? (firstEnd ? "advice.other_end" : "advice.first_end") : "advice.paint";
  return { words: fault ? h("p.refused", null, fault) : h("p", null, t(note)), actions: primary(t("advice.ask"), ask) };
}

function settings() {
  const setAside = Object.values(position.chips).some((side) => !colours().includes(side));
  return [
    h(
      "section.panel",
      null,
      h("h1", null, t("advice.title")),
      h("p.note", null, t("advice.how", { side: sideWord(position.me) })),
      field(t("size.name"), sizeSelect(position.players, position.sides, 0, change)),
      setAside && h("p.note", null, t("advice.set_aside", { side: sideName(position.unused) })),
      h(
        "details",
        null,
        h("summary", null, t("advice.discards")),
        h("p.note", null, t("advice.discards_note")),
        cardPicker("discards", change),
      ),
      h("details", null, h("summary", null, t("house.title")), houseRules()),
    ),
    h(
      "div.buttons",
      null,
      button(t("advice.colours"), () => change({ meChosen: false }), { icon: "swap", "data-once": true }),
      button(t("advice.clear"), () => askFirst(t("advice.clear"), t("advice.clear_warning"), clear), { icon: "again" }),
    ),
  ];
}

/** @param {string} question @param {[Content, () => void][]} answers */
function questionPage(question, answers) {
  const buttons = answers.map(([label, choose], index) =>
    button(label, choose, { key: question, "data-once": true, "data-refocus": index === 0 }),
  );
  return plainPage(
    t("advice.title"),
    h("p", { id: "which-side" }, t(question)),
    h("div.buttons.which-side", { role: "group", "aria-labelledby": "which-side" }, buttons),
  );
}

const colourLabel = (/** @type {number} */ side) => [chip(side), " ", sideName(side)];

function ownColourQuestion() {
  /** @param {number} side */
  const choose = (side) => {
    ownColour = side;
    redraw();
  };
  return questionPage(
    "advice.which_side",
    [0, 1, 2].map((side) => [colourLabel(side), () => choose(side)]),
  );
}

/** @param {number} own */
function othersQuestion(own) {
  const [one, other] = [0, 1, 2].filter((side) => side !== own);
  /** @param {number} sides @param {number} unused */
  const choose = (sides, unused) => {
    ownColour = null;
    change({ me: own, meChosen: true, unused, ...(sides !== position.sides && { players: sides, sides }) });
    chooseBrush(own);
  };
  return questionPage("advice.which_others", [
    [colourLabel(one), () => choose(2, other)],
    [colourLabel(other), () => choose(2, one)],
    [t("advice.both"), () => choose(3, other)],
  ]);
}

function board() {
  const { chips, sequences } = inPlay();
  const plain = {
    cards: about.board,
    chips,
    lines: sequences,
    marks: { chosen: firstEnd ? [firstEnd] : [] },
    onPick: (/** @type {string} */ space) => change(paint(space)),
  };
  return shown ? withMove(plain, position.me, shown.move, "advised", shown) : plain;
}

function houseRules() {
  const { rules } = position;
  /** @param {string} old @param {string} chosen */
  const replace = (old, chosen) => change({ rules: [...rules.filter((rule) => rule !== old), chosen].filter(Boolean) });
  const toWin = rules.find((rule) => rule.endsWith("to win")) ?? "";
  /** @type {[string, string][]} */
  const counts = [1, 2, 3].map((count) => [`${count} to win`, String(count)]);
  return [
    field(
      t("house.sequences"),
      select([["", t("house.usual")], ...counts], toWin, (chosen) => replace(toWin, chosen)),
    ),
    SWITCHES.map((name) => {
      const rule = name.replaceAll("_", " ");
      return toggle(t(`house.${name}`), rules.includes(rule), (on) => replace(rule, on ? rule : ""));
    }),
  ];
}
