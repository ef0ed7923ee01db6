// Handles the game's keyboard shortcuts, wherever the focus is.

import { find, focus } from "../core/dom.js";
import { onBoardKey } from "../ui/board-keys.js";
import { pickByKeyboard } from "./hand.js";

/** @import {Turn} from "./turn.js" */

/** @param {Turn} turn */
export function listenForKeys(turn) {
  // A TV's arrows belong to its remote control.
  if (!turn.session.isTv) document.addEventListener("keydown", (event) => onKey(turn, event));
}

/** @param {Turn} turn @param {KeyboardEvent} event */
function onKey(turn, event) {
  const { key, target } = event;
  if (!find(".game") || find("#sheet[open]") || event.defaultPrevented) return;
  if (key === "Escape") {
    turn.handle({ type: "cancel" });
    focus("[data-refocus]");
  }
  if (target instanceof HTMLInputElement || event.altKey || event.ctrlKey || event.metaKey) return;
  const inHand = target instanceof Element && target.closest(".hand") && /^Arrow(Left|Right)$/.test(key);
  if (/^[1-7]$/.test(key)) pickByKeyboard(turn, Number(key) - 1);
  else if (key.toLowerCase() === "m") focus(".typed input");
  else return inHand || onBoardKey(event);
  event.preventDefault();
}
