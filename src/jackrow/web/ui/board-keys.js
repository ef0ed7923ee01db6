// Moves a cursor over the board with the keys. The whole board is one stop for Tab.

import { focus } from "../core/dom.js";
import { redraw } from "../core/screen.js";
import { placeOf, SPACES } from "./spaces.js";

export let cursor = "e5";

/** How many columns and rows each key moves the cursor. @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-9, 0],
  End: [9, 0],
  PageUp: [0, -9],
  PageDown: [0, 9],
};

/** @param {string} space */
export function moveCursor(space) {
  cursor = space;
  redraw();
  focus(`[data-space="${space}"]`);
}

/** Moves the cursor to the next space that can be played, or with -1 to the one before. */
export function cursorToMarked(direction = 1) {
  const marked = document.querySelectorAll('[data-marks~="playable"], [data-marks~="target"]');
  const spaces = [...marked].map((button) => button.getAttribute("data-space") ?? "");
  if (direction < 0) spaces.reverse();
  const next = spaces.find((space) => direction * (SPACES.indexOf(space) - SPACES.indexOf(cursor)) > 0) ?? spaces[0];
  if (next) moveCursor(next);
}

/** @param {KeyboardEvent} event */
export function onBoardKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in STEPS) {
    const [across, down] = STEPS[event.key];
    const { column, row } = placeOf(cursor);
    moveCursor(SPACES[10 * onBoard(row + down) + onBoard(column + across)]);
  } else if (event.key.toLowerCase() === "n") {
    cursorToMarked(event.shiftKey ? -1 : 1);
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {number} index */
function onBoard(index) {
  return Math.min(9, Math.max(0, index));
}
