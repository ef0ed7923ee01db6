// /hint: advice for someone at a real board.

import { about } from "../core/about.js";
import { Refusal, request } from "../core/api.js";
import { find, h } from "../core/dom.js";
import { percent, rich, t } from "../core/i18n.js";
import { me, tokenOf } from "../core/players.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { chip } from "../ui/art.js";
import { boardView } from "../ui/board.js";
import { button, field, segments, select, toggle } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, toast } from "../ui/feedback.js";
import { plainPage, topBar } from "../ui/frame.js";
import { askFirst } from "../ui/sheet.js";
import { sizeSelect } from "../ui/table-sizes.js";
import { moveWord, partsOf, reasonWords, SIDES, sideName, sideWord } from "../ui/words.js";
import { brush, chooseBrush, firstEnd, paint } from "./brush.js";
import { askForDraw, cardPicker } from "./card-picker.js";
import { choice } from "./choice.js";
import {
  afterPlaying,
  changePosition,
  followOtherTabs,
  inPlay,
  knowsSide,
  position,
  positionText,
} from "./position.js";

/** @import {Advice, AdvisedMove} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Position} from "./position.js" */

export const styles = ["study", "hint"];

const SWITCHES = ["nine_is_two", "breakable", "play_on"];

/** @type {Advice | null} */
let advice = null;
let shown = 0;
/** @type {Content} */
let fault = null;
/** The position before "I played this", until the chips change again. @type {Position | null} */
let beforeMove = null;

export function start() {
  mount(view);
  followOtherTabs(() => {
    beforeMove = null;
    forgetAdvice();
  });
  ignoreDoubleTaps((pressed) => !pressed.matches("[data-once]"));
}

/** @param {Partial<Position>} changes */
function change(changes) {
  changePosition(changes);
  if (changes.chips) beforeMove = null;
  forgetAdvice();
}

function forgetAdvice() {
  [advice, fault] = [null, null];
  if (brush >= position.sides) chooseBrush(0);
  redraw();
}

function ask() {
  const text = positionText();
  const fetchAdvice = async () => {
    try {
      const options = { token: tokenOf(me()), body: { position: text }, timeout: 60_000 };
      const answer = await request("POST", "/api/hint", options);
      if (text === positionText()) [advice, shown, fault] = [answer, 0, null];
    } catch (error) {
      // The line is of a text that the player never saw.
      if (error instanceof Refusal) delete error.details.line;
      throw error;
    }
  };
  if (!position.hand.length) fault = t("advice.no_hand");
  else attempt("hint", fetchAdvice, (words) => (fault = words));
  redraw();
}

/** Makes the move, asks what was drawn, and takes up the next side's chips. @param {AdvisedMove} advised */
function played(advised) {
  const before = { ...position };
  const { kind, card } = partsOf(advised.move);
  change(afterPlaying(advised));
  beforeMove = before;
  if (kind !== "swap") chooseBrush((position.me + 1) % position.sides);
  find(".study-board").scrollIntoView({ block: "nearest" });
  if (card) askForDraw(change);
}

function view() {
  setTitle(t("advice.title"));
  if (!knowsSide()) return sideQuestion();
  /** @type {[number, Content][]} */
  const sides = SIDES.slice(0, position.sides).map((_, side) => [side, [chip(side), sideName(side)]]);
  const clear = () => change({ chips: {}, sequences: [], hand: [], discards: [], meChosen: false });
  const setAside = Object.values(position.chips).some((side) => side >= position.sides);
  const undo = beforeMove;
  return [
    topBar(),
    h(
      "main.study.advice",
      null,
      h(
        "div.study-board",
        null,
        h("div.board-area", null, boardView(board())),
        h(
          "div.brushes",
          null,
          segments(t("advice.brush"), [...sides, [-1, t("advice.sequence")]], brush, chooseBrush),
          h("p.note", { role: "status" }, t(brushNote())),
        ),
      ),
      h(
        "div.study-notes",
        null,
        h(
          "section.panel",
          null,
          h("h1", null, t("advice.title")),
          h("p.note", null, t("advice.how")),
          field(
            t("advice.me"),
            select(
              sides.map(([side]) => [side, sideName(side)]),
              position.me,
              (me) => change({ me }),
            ),
          ),
          cardPicker("hand", change),
          button(t("advice.ask", { side: sideWord(position.me) }), ask, { look: "primary", icon: "hint" }),
          h("div.answer", { role: "status" }, fault ? h("p.fault", null, fault) : advice && adviceView(advice)),
          undo && button(t("advice.undo"), () => change(undo), { look: "quiet", icon: "undo" }),
        ),
        h(
          "section.panel",
          null,
          field(t("size.name"), sizeSelect(position.players, position.sides, 0, change)),
          setAside && h("p.note", null, t("advice.set_aside")),
          h(
            "details",
            null,
            h("summary", null, t("advice.discards")),
            h("p.note", null, t("advice.discards_note")),
            cardPicker("discards", change),
          ),
          h("details", null, h("summary", null, t("house.title")), houseRules()),
        ),
        button(t("advice.clear"), () => askFirst(t("advice.clear"), t("advice.clear_warning"), clear), {
          icon: "again",
        }),
      ),
      toast(),
    ),
  ];
}

function brushNote() {
  if (brush < 0) return firstEnd ? "advice.other_end" : "advice.first_end";
  return beforeMove ? "advice.their_moves" : "advice.paint";
}

function sideQuestion() {
  /** @param {string} _ @param {number} me */
  const answer = (_, me) => {
    const choose = () => {
      change({ me, meChosen: true, ...(me >= position.sides && { players: 3, sides: 3 }) });
      chooseBrush(me);
    };
    return button([chip(me), " ", sideName(me)], choose, { "data-once": true, "data-refocus": me === 0 });
  };
  return plainPage(
    t("advice.title"),
    h("p", { id: "which-side" }, t("advice.which_side")),
    h("div.buttons.which-side", { role: "group", "aria-labelledby": "which-side" }, SIDES.map(answer)),
  );
}

/** @returns {import("../ui/board.js").Board} */
function board() {
  const move = advice && partsOf(advice.moves[shown].move);
  const { chips, sequences } = inPlay();
  return {
    cards: about.board,
    chips,
    lines: sequences,
    marks: { advised: move ? [move.space] : [], chosen: firstEnd ? [firstEnd] : [] },
    ghosts: move?.kind === "place" ? { [move.space]: position.me } : {},
    onPick: (space) => change(paint(space)),
  };
}

/** @param {Advice} advice */
function adviceView({ moves, hand_size: size }) {
  const count = position.hand.length;
  /** @param {AdvisedMove} hint @param {number} index */
  const item = (hint, index) =>
    choice({
      move: moveWord(hint.move),
      reason: reasonWords(hint),
      figure: percent(hint.win_chance),
      chosen: index === shown,
      choose: () => {
        shown = index;
        redraw();
      },
    });
  const playedIt = rich("advice.played", { move: moveWord(moves[shown].move) });
  return [
    count < size && h("p.fault", null, t("advice.short_hand", { count, size })),
    h("ol.choices", null, moves.map(item)),
    h("p.note", null, t("advice.chances", { side: sideWord(position.me) })),
    button(playedIt, () => played(moves[shown]), { "data-once": true }),
  ];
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
