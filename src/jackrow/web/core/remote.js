// Lets a TV's remote, which has no Tab, steer the page: an arrow moves the focus to the nearest control that way.

/** @typedef {(box: DOMRect) => {from: number, to: number, low: number, high: number}} Bearing */

/** A box as seen along each arrow: where it starts and ends that way, and its two sides. @type {Record<string, Bearing>} */
const ARROWS = {
  ArrowDown: (box) => ({ from: box.top, to: box.bottom, low: box.left, high: box.right }),
  ArrowUp: (box) => ({ from: -box.bottom, to: -box.top, low: box.left, high: box.right }),
  ArrowRight: (box) => ({ from: box.left, to: box.right, low: box.top, high: box.bottom }),
  ArrowLeft: (box) => ({ from: -box.right, to: -box.left, low: box.top, high: box.bottom }),
};
const CONTROLS = "a[href], button:not([data-space]), input, select, summary";
/** How many times more a sideways distance counts than one straight ahead. */
const SIDEWAYS_COST = 4;

/** Whether the arrows seem to come from a remote. After a Tab or a click, they work inside a field or the board. */
let isRemote = true;

export function followRemote() {
  addEventListener("pointerdown", () => {
    isRemote = false;
  });
  addEventListener("keydown", onKey, true);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (key === "Tab") isRemote = false;
  if (!(target instanceof HTMLElement) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (key === "Enter" && isRemote && target.matches("[type=radio], [type=checkbox]")) target.click();
  if (!(key in ARROWS) || usesArrow(target, key)) return;
  const next = nearest(target, key);
  // With nowhere to go an arrow scrolls, but it never changes a field.
  if (next || target.matches("input, select")) event.preventDefault();
  if (!next) return;
  event.stopPropagation();
  isRemote = true;
  next.focus();
}

/** Whether the focused control needs this arrow for itself. @param {HTMLElement} focused @param {string} key */
function usesArrow(focused, key) {
  if (!isRemote) return focused.matches("input, select, [data-space]");
  if (!(focused instanceof HTMLInputElement && focused.type === "text")) return false;
  const caret = focused.selectionStart ?? 0;
  return (key === "ArrowLeft" && caret > 0) || (key === "ArrowRight" && caret < focused.value.length);
}

/** @param {HTMLElement} focused @param {string} arrow @returns {HTMLElement | undefined} */
function nearest(focused, arrow) {
  const scope = document.querySelector("#sheet[open]") ?? document;
  const all = /** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll(CONTROLS));
  const controls = [...all].filter((control) => control.offsetWidth > 1 && !control.matches(":disabled"));
  if (!controls.includes(focused)) {
    return controls.find((control) => control.matches("main *, .sheet-body *")) ?? controls[0];
  }
  const bearing = ARROWS[arrow];
  const staysInRow = arrow === "ArrowLeft" || arrow === "ArrowRight";
  const here = bearing(focused.getBoundingClientRect());
  const ahead = controls.flatMap((control) => {
    const { from, to, low, high } = bearing(control.getBoundingClientRect());
    if ((from + to) / 2 <= here.to || from <= here.from) return [];
    const aside = Math.max(0, low - here.high, here.low - high);
    if (aside && staysInRow) return [];
    const offCentre = Math.abs(low + high - here.low - here.high) / 2;
    return { control, distance: from - here.to + SIDEWAYS_COST * aside + offCentre / 100 };
  });
  return ahead.sort((one, other) => one.distance - other.distance)[0]?.control;
}
