// Draws each side's win chance through the game, as bands that add up to the whole. A slider lies over them.

import { h } from "../core/dom.js";
import { percent, t } from "../core/i18n.js";
import { chip } from "../ui/art.js";
import { sideName } from "../ui/words.js";

/** @import {Step} from "../api-types.js" */

/** @param {import("./replay.js").Replay} replay */
export function graphView(replay) {
  const { review, step, last } = replay;
  const width = Math.max(1, last);
  const chances = step.win_chances.map((chance, side) => `${sideName(side)} ${percent(chance)}`);
  const drawn = 1 - step.win_chances.reduce((sum, chance) => sum + chance);
  const marks = review.mistakes.map(({ ply, side }) => {
    const index = replay.indexBefore(ply);
    const [low, high] = band(review.steps[index], side);
    return h("span.graph-mark", { vars: { x: index / width, y: side ? low : high } }, chip(side));
  });
  const slider = {
    type: "range",
    min: 0,
    max: last,
    valueAsNumber: replay.index,
    "aria-label": t("graph.slider"),
    "aria-valuetext": `${replay.played ? t("graph.move", { number: replay.played.ply }) : t("review.end")}: ${chances.join(", ")}`,
    oninput: (/** @type {{target: HTMLInputElement}} */ event) => replay.go(event.target.valueAsNumber),
  };
  return [
    h("p.note.graph-title", null, t("graph.title")),
    h(
      "div.graph",
      null,
      h(
        "svg",
        { viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none", "aria-hidden": true },
        step.win_chances.map((_, side) => h("polygon", { "data-side": side, points: outline(review.steps, side) })),
      ),
      h("span.graph-cursor", { vars: { x: replay.index / width } }),
      marks,
      h("input", slider),
    ),
    h(
      "p.legend",
      null,
      chances.map((text, side) => h("span", null, chip(side), text)),
      drawn >= 0.005 && h("span", null, `${t("graph.draw")} ${percent(drawn)}`),
    ),
  ];
}

/**
 * Returns the bottom and top of a side's band. Blue grows from the bottom and the last side from the top; a draw is the
 * gap below that one.
 * @param {Step} step @param {number} side
 */
function band({ win_chances: chances }, side) {
  if (side === chances.length - 1) return [1 - chances[side], 1];
  const low = side ? chances[0] : 0;
  return [low, low + chances[side]];
}

/** @param {Step[]} steps @param {number} side */
function outline(steps, side) {
  /** @param {number} edge */
  const points = (edge) => steps.map((step, index) => `${index},${1 - band(step, side)[edge]}`);
  return [...points(1), ...points(0).reverse()].join(" ");
}
