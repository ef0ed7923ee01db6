// A player's error for each move: the figure, its trend among the bots' levels, and the commonest mistake.

import { h } from "../core/dom.js";
import { percent, t } from "../core/i18n.js";
import { levelName } from "../ui/words.js";

/** @import {Progress} from "../api-types.js" */

/** @param {number} error */
const figure = (error) => percent(error, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @param {Progress} progress */
export function progressView(progress) {
  const { error, margin, earlier, level, commonest, commonest_count: count, games } = progress;
  if (error === null) return h("p", null, t("progress.none"));
  return [
    h("p.error-rate", null, h("strong", null, figure(error)), " ", t("progress.per_move")),
    h(
      "p",
      null,
      level ? t("progress.level", { level: levelName(level) }) : t("progress.too_few"),
      earlier !== null && [" ", t(trendKey(error, earlier, margin ?? 0), { earlier: figure(earlier) })],
    ),
    games > 1 && trend(progress),
    commonest && h("p", null, t("progress.commonest"), " ", h("strong", null, t(`kind.${commonest}`)), ` (${count})`),
    h("p.note", null, margin !== null && [t("progress.margin", { margin: figure(margin) }), " "], t("progress.note")),
  ];
}

/** Both figures have about that margin, so a smaller change may be chance. @param {number} error @param {number} earlier @param {number} margin */
function trendKey(error, earlier, margin) {
  if (Math.abs(error - earlier) <= Math.SQRT2 * margin) return "progress.steady";
  return error < earlier ? "progress.better" : "progress.worse";
}

/** Better is up. The scale is a square root, since the levels crowd together near nothing. @param {Progress} progress */
function trend({ trend, levels }) {
  const shown = Object.entries(levels);
  const weakest = Math.max(...shown.map(([, error]) => error));
  // One dreadful game lies on the floor, and doesn't squeeze the others.
  const worst = Math.min(Math.max(...trend, 1.3 * weakest), 3 * weakest);
  const down = (/** @type {number} */ error) => Math.sqrt(Math.min(1, Math.max(0, error) / worst));
  const across = (/** @type {number} */ index) => index / (trend.length - 1);
  const points = trend.map((error, index) => `${across(index)},${down(error)}`).join(" ");
  return h(
    "figure.trend",
    null,
    h(
      "div.plot",
      { role: "img", "aria-label": trend.map(figure).join(", ") },
      shown.map(([level, error]) =>
        h("span.level-line", { vars: { y: down(error) } }, h("span", null, levelName(level))),
      ),
      h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, h("polyline", { points })),
      trend.map((error, index) => h("span.game-dot", { vars: { x: across(index), y: down(error) } })),
    ),
    h("figcaption.note", null, t("progress.trend", { count: trend.length })),
  );
}
