// Draws the page. Every change of state ends in `redraw`, which draws the whole page again from that state.

import { find, focus, render, textOf } from "./dom.js";
import { watchBoxes } from "./measure.js";

/** @import {Content} from "./dom.js" */

/** @type {Map<Element, () => Content>} */
const roots = new Map();

// The focus is drawn for keys and remotes, and not for a finger or a mouse.
const showFocus = (/** @type {boolean} */ shown) => document.documentElement.toggleAttribute("data-keyboard", shown);
addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.altKey || showFocus(true), true);
addEventListener("pointerdown", () => showFocus(false), true);
showFocus(true);

/** @param {() => Content} view @param {Element} root */
export function mount(view, root = find("#page")) {
  roots.set(root, view);
  redraw();
}

export function redraw() {
  const focused = document.activeElement;
  for (const [root, view] of roots) render(root, view());
  watchBoxes();
  // Otherwise a keyboard would start again from the top whenever the button just pressed goes away.
  if (focused && !focused.isConnected) focus("dialog[open] button, [data-refocus]");
}

/** Says something to screen readers only. @param {Content} content */
export function announce(content) {
  const log = find("#spoken");
  log.append(Object.assign(document.createElement("p"), { textContent: textOf(content) }));
  if (log.children.length > 20) log.children[0].remove();
}

/** @param {...string} parts */
export function setTitle(...parts) {
  const title = [...parts, "jackrow"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}
