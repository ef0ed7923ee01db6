// Draws the board, for play, review and diagrams alike. It knows no rules: it is told what to mark.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { art, chip } from "./art.js";
import { cursor, moveCursor, onBoardKey } from "./board-keys.js";
import { cardFace } from "./card.js";
import { COLUMNS, cardAt, placeOf, ROWS } from "./spaces.js";
import { cardName, sideWord } from "./words.js";

/** @typedef {"playable" | "target" | "chosen" | "recent" | "last" | "advised" | "mistaken" | "won"} Mark */
/** @typedef {{side: number, spaces: string[], tentative?: boolean}} Line */
/** @typedef {{side: number, fives: string[][], spaces: string[]}} Sketch Fives to point out, and spaces to ring. */
/**
 * @typedef {object} Board
 * @property {(string | null)[]} cards
 * @property {Record<string, number>} chips
 * @property {Line[]} [lines]
 * @property {Sketch[]} [sketches]
 * @property {Partial<Record<Mark, string[]>>} [marks]
 * @property {Record<string, number>} [ghosts] Chips that are only proposed.
 * @property {Record<string, number>} [taken] Chips that were just removed.
 * @property {boolean} [dimmed] Whether unmarked spaces step back.
 * @property {(space: string) => void} [onPick]
 */

/** @param {Board} board */
export function boardView(board) {
  const rows = ROWS.map((row) =>
    h(
      "div.board-row",
      { role: "row" },
      COLUMNS.map((column) => h("div.cell", { role: "gridcell" }, spaceButton(board, column + row))),
    ),
  );
  return h(
    "div.mat",
    null,
    h("div.files", { "aria-hidden": true }, COLUMNS.map(edgeLabel)),
    h("div.ranks", { "aria-hidden": true }, ROWS.map(edgeLabel)),
    h(
      "div.board",
      { "data-dimmed": board.dimmed },
      h("div.spaces", { role: "grid", "aria-label": t("board.name"), onkeydown: onBoardKey }, rows),
      linesView(board, COLUMNS, ROWS),
    ),
  );
}

/**
 * Draws a part of the board as a picture.
 * @param {Board} board @param {string} area As in `b5-f6`. @param {string} label
 */
export function diagram(board, area, label) {
  const [from, to] = area.split("-").map(placeOf);
  const columns = COLUMNS.slice(from.column, to.column + 1);
  const rows = ROWS.slice(from.row, to.row + 1);
  /** @param {string} space */
  const cell = (space) => h("div.cell", null, h("span.space", spaceProps(board, space), spaceContent(board, space)));
  return h(
    "div.diagram",
    { role: "img", "aria-label": label, vars: { columns: columns.length, rows: rows.length } },
    h(
      "div.spaces",
      null,
      rows.map((row) => h("div.board-row", null, ...columns.map((column) => cell(column + row)))),
    ),
    linesView(board, columns, rows),
  );
}

/** @param {string | number} text */
function edgeLabel(text) {
  return h("span", null, text);
}

/** @param {Board} board @param {string} space */
function spaceButton(board, space) {
  const props = {
    ...spaceProps(board, space),
    type: "button",
    "data-space": space,
    "data-refocus": space === cursor,
    "aria-label": describe(board, space),
    tabindex: space === cursor ? 0 : -1,
    onclick: () => {
      moveCursor(space);
      board.onPick?.(space);
    },
  };
  const ring = ringOn(board, space);
  return h("button.space", props, spaceContent(board, space), ring && h("span.ring", { "data-side": ring.side }));
}

/** @param {Board} board @param {string} space */
function ringOn({ sketches }, space) {
  return sketches?.find(({ spaces }) => spaces.includes(space));
}

/** @param {Board} board @param {string} space */
function marksOn(board, space) {
  return Object.entries(board.marks ?? {}).flatMap(([mark, spaces]) => (spaces.includes(space) ? mark : []));
}

/** @param {Board} board @param {string} space */
function spaceProps(board, space) {
  return {
    "data-suit": cardAt(board.cards, space)?.[1] ?? "corner",
    "data-marks": marksOn(board, space).join(" ") || null,
    "data-chip": board.chips[space],
    "data-covered": [board.chips, board.ghosts, board.taken].some((chips) => chips && space in chips),
  };
}

/** @param {Board} board @param {string} space */
function spaceContent({ cards, chips, ghosts = {}, taken = {} }, space) {
  const card = cardAt(cards, space);
  if (!card) return art("rosette", "rosette");
  if (space in chips) return [cardFace(card), chip(chips[space])];
  if (space in ghosts) return [cardFace(card), chip(ghosts[space], "ghost")];
  return [cardFace(card), space in taken && chip(taken[space], "taken")];
}

/** Words a space for screen readers. @param {Board} board @param {string} space */
function describe(board, space) {
  const card = cardAt(board.cards, space);
  const ring = ringOn(board, space);
  const parts = [
    space,
    card ? cardName(card) : t("board.corner"),
    space in board.chips && t("board.chip", { side: sideWord(board.chips[space]) }),
    board.lines?.some((line) => !line.tentative && line.spaces.includes(space)) && t("board.in_sequence"),
    !(space in board.chips) && space in (board.taken ?? {}) && t("board.taken"),
    ring && t("board.finishes", { side: sideWord(ring.side) }),
    ...marksOn(board, space).map((mark) => t(`mark.${mark}`)),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Board} board @param {string[]} columns @param {number[]} rows */
function linesView({ lines = [], sketches = [] }, columns, rows) {
  /** @param {string} space */
  const centre = (space) => [
    `${(100 * (columns.indexOf(space[0]) + 0.5)) / columns.length}%`,
    `${(100 * (rows.indexOf(Number(space.slice(1))) + 0.5)) / rows.length}%`,
  ];
  /** @param {string[]} spaces */
  const endsOf = (spaces) => {
    const [[x1, y1], [x2, y2]] = [centre(spaces[0]), centre(spaces[spaces.length - 1])];
    return { x1, y1, x2, y2, pathLength: 1 };
  };
  const drawn = lines.map(({ side, spaces, tentative }) => {
    const props = { key: `${spaces}${tentative}`, "data-side": side, "data-tentative": tentative };
    return h("g.line", props, h("line.line-edge", endsOf(spaces)), h("line.line-core", endsOf(spaces)));
  });
  const pointedOut = sketches.flatMap(({ side, fives }) =>
    fives.map((five) => h("line", { "data-side": side, "data-five": `${five[0]}-${five[4]}`, ...endsOf(five) })),
  );
  return h("svg.lines", { "aria-hidden": true }, h("g.sketch", null, pointedOut), drawn);
}
