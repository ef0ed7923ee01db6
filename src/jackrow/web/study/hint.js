// /hint: advice for someone at a real board.

import { about } from "../core/about.js";
import { Refusal, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { percent, t } from "../core/i18n.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { chip } from "../ui/art.js";
import { boardView } from "../ui/board.js";
import { button, field, segments, select, toggle } from "../ui/controls.js";
import { attempt, toast } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { askFirst } from "../ui/sheet.js";
import { sizeSelect } from "../ui/table-sizes.js";
import { moveWord, partsOf, reasonWords, SIDES, sideName } from "../ui/words.js";
import { brush, chooseBrush, firstEnd, paint } from "./brush.js";
import { cardPicker } from "./card-picker.js";
import { choice } from "./choice.js";
import { changePosition, position, positionText } from "./position.js";

/** @import {HintView} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Position} from "./position.js" */

export const styles = ["study", "hint"];

const SWITCHES = ["nine_is_two", "breakable", "play_on"];

/** @type {HintView[]} */
let hints = [];
let shown = 0;
/** @type {Content} */
let fault = null;

export function start() {
  mount(view);
}

/** @param {Partial<Position>} changes */
function change(changes) {
  changePosition(changes);
  [hints, fault] = [[], null];
  if (brush >= position.sides) chooseBrush(0);
  redraw();
}

function ask() {
  const text = positionText();
  const fetchHints = async () => {
    try {
      const { moves } = await request("POST", "/api/hint", { body: { position: text }, timeout: 60_000 });
      if (text === positionText()) [hints, shown, fault] = [moves, 0, null];
    } catch (error) {
      // The line is of a text that the player never saw.
      if (error instanceof Refusal) delete error.details.line;
      throw error;
    }
  };
  if (!position.hand.length) fault = t("advice.no_hand");
  else attempt("hint", fetchHints, (words) => (fault = words));
  redraw();
}

function view() {
  setTitle(t("advice.title"));
  /** @type {[number, Content][]} */
  const sides = SIDES.slice(0, position.sides).map((_, side) => [side, [chip(side), sideName(side)]]);
  const clear = () => change({ chips: {}, sequences: [], hand: [], discards: [] });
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
          h(
            "p.note",
            { role: "status" },
            t(brush >= 0 ? "advice.paint" : firstEnd ? "advice.other_end" : "advice.first_end"),
          ),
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
          cardPicker("hand", change),
          button(t("advice.ask"), ask, { look: "primary", icon: "hint" }),
          h("div.answer", { role: "status" }, fault ? h("p.fault", null, fault) : hints.length > 0 && hintList()),
        ),
        h(
          "section.panel",
          null,
          field(
            t("advice.me"),
            select(
              sides.map(([side]) => [side, sideName(side)]),
              position.me,
              (me) => change({ me }),
            ),
          ),
          field(t("size.name"), sizeSelect(position.players, position.sides, 0, change)),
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

/** @returns {import("../ui/board.js").Board} */
function board() {
  const advice = hints.length ? partsOf(hints[shown].move) : null;
  return {
    cards: about.board,
    chips: position.chips,
    lines: position.sequences,
    marks: { advised: advice ? [advice.space] : [], chosen: firstEnd ? [firstEnd] : [] },
    ghosts: advice?.kind === "place" ? { [advice.space]: position.me } : {},
    onPick: (space) => change(paint(space)),
  };
}

function hintList() {
  /** @param {HintView} hint @param {number} index */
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
  return [h("ol.choices", null, hints.map(item)), h("p.note", null, t("advice.chances"))];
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
