// Ignores the second half of a double tap. A button often makes way for another, which that would press unseen. So for
// a moment after a press, its spot takes no other. The same goes for Enter and Space, pressed twice or held down.

const SETTLE_MS = 500;
/** How far apart the halves of a double tap may land. */
const REACH_PX = 24;

/** @param {(pressed: Element) => boolean} invitesSecond Whether pressing this again at once means something. */
export function ignoreDoubleTaps(invitesSecond = () => false) {
  const root = document.documentElement;
  /** @type {{x: number, y: number} | null} */
  let spot = null;
  let lastKey = "";
  let keyIsSpent = false;
  let timer = 0;

  /**
   * Has controls.css lay a patch over the spot, so that what comes under it neither lights up nor opens.
   * @param {typeof spot} place
   */
  const cover = (place) => {
    spot = place;
    root.toggleAttribute("data-settling", Boolean(place));
    if (!place) return;
    root.style.setProperty("--tap-left", `${place.x - REACH_PX}px`);
    root.style.setProperty("--tap-top", `${place.y - REACH_PX}px`);
    root.style.setProperty("--tap-size", `${2 * REACH_PX}px`);
  };

  /** @param {MouseEvent} event */
  const swallowSecondTap = (event) => {
    if (!spot || !event.detail) return;
    if (Math.max(Math.abs(event.clientX - spot.x), Math.abs(event.clientY - spot.y)) > REACH_PX) return;
    event.preventDefault();
    event.stopPropagation();
  };

  /** @param {KeyboardEvent} event */
  const swallowSecondKey = (event) => {
    const presses = ["Enter", " "].includes(event.key) && document.activeElement?.matches("button, a");
    keyIsSpent = keyIsSpent && event.key === lastKey;
    lastKey = event.key;
    if (presses && (event.repeat || keyIsSpent)) event.preventDefault();
  };

  /** @param {MouseEvent} event */
  const notePress = (event) => {
    // The path is from before the button's own handler, which may have taken it out of the page.
    const pressed = event.composedPath().find((node) => node instanceof HTMLButtonElement);
    if (!pressed || invitesSecond(pressed)) return;
    // A click that no pointer made has a count of 0.
    keyIsSpent = !event.detail;
    cover(event.detail ? { x: event.clientX, y: event.clientY } : null);
    clearTimeout(timer);
    timer = setTimeout(() => {
      keyIsSpent = false;
      cover(null);
    }, SETTLE_MS);
  };

  addEventListener("mousedown", swallowSecondTap, true);
  addEventListener("click", swallowSecondTap, true);
  addEventListener("keydown", swallowSecondKey, true);
  addEventListener("click", notePress);
}
