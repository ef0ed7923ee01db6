// Lets the left and right arrows step through a recorded game.

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
/** The keys that bring the focus onto the board or move it there, apart from left and right. */
const REACHES_BOARD = /^(Tab|Arrow(Up|Down)|Page(Up|Down)|Home|End|[nN1-7])$/;

/**
 * Listens for the arrows. The board keeps them for its cursor if it was reached by keyboard, which has no other way to
 * a space. A click also puts the focus on the board, but then they go on stepping.
 * @param {(by: number) => void} step @param {() => boolean} canStep Whether a recorded game is on show.
 */
export function stepWithArrows(step, canStep = () => true) {
  let wasClicked = false;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (REACHES_BOARD.test(key)) wasClicked = false;
    if (!(key in STEPS) || !canStep()) return;
    const usesArrows = wasClicked ? "input, select, dialog" : "input, select, dialog, [role=grid]";
    if (target instanceof Element && target.closest(usesArrows)) return;
    event.stopPropagation(); // Otherwise the board would move its cursor too.
    step(STEPS[key]);
  };
  addEventListener("pointerdown", () => (wasClicked = true), true);
  addEventListener("keydown", onKey, true);
}
