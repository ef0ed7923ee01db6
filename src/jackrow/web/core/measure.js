// Tells the styles how large things are. The browsers of TVs and older iPhones can't work that out in CSS.

/** @typedef {(width: number, height: number) => Record<string, boolean>} Traits From a size in rem. */

/** The boxes to measure, the outer ones first, and the data attributes that their size earns them. @type {[string, Traits][]} */
const BOXES = [
  [".board-area", (width, height) => ({ roomy: width >= 30 && height >= 24 })],
  // On an upright phone, a line more of words under the board must not turn every space round.
  [
    ".board",
    (width, height) => ({
      wide: width > (innerWidth > innerHeight ? 1.04 : 1.2) * height,
      large: width >= 36 && height >= 26,
    }),
  ],
  [".diagram", () => ({})],
];

const root = document.documentElement;
const observer = new ResizeObserver(measure);

/** @type {Set<Element>} */
const watched = new Set();

/** Starts measuring the boxes that have come onto the page, and stops for those that have left. */
export function watchBoxes() {
  for (const box of watched) {
    if (box.isConnected) continue;
    watched.delete(box);
    observer.unobserve(box);
  }
  const boxes = document.querySelectorAll(BOXES.map(([selector]) => selector).join());
  const added = [...boxes].filter((box) => !watched.has(box));
  for (const box of added) {
    watched.add(box);
    observer.observe(box);
  }
  if (added.length) measure();
}

function measure() {
  const rem = Number.parseFloat(getComputedStyle(root).fontSize);
  for (const [selector, traits] of BOXES) {
    for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))) {
      const { width, height } = box.getBoundingClientRect();
      box.style.setProperty("--box-width", `${width}px`);
      box.style.setProperty("--box-height", `${height}px`);
      for (const [name, holds] of Object.entries(traits(width / rem, height / rem))) {
        box.toggleAttribute(`data-${name}`, holds);
      }
    }
  }
}

if (!CSS.supports("height", "1dvh")) {
  // Not `vh`, which on an iPhone reaches under the browser's bars, nor `innerHeight`, which shrinks with a pinch.
  const measureWindow = () => root.style.setProperty("--dvh", `${root.clientHeight / 100}px`);
  addEventListener("resize", measureWindow);
  measureWindow();
}
