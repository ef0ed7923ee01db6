// Shows a player's level in words, their mistakes as their reviews count them, and their trend among the bots' levels.

import { h } from "../core/dom.js";
import { percent, t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { botName, levelName } from "../ui/words.js";

/** @import {Progress} from "../api-types.js" */

/** The lesson that is nearest to each kind of mistake. @type {Record<string, string>} */
const LESSONS = {
  win: "win",
  block: "block",
  defence: "block",
  attack: "double",
  sequence: "five",
  jack: "jack",
  placement: "double",
};

/** @param {Progress} progress */
export function progressView(progress) {
  const { error, margin, earlier, level, games, counted, mistakes, given_away } = progress;
  if (error === null) return h("p", null, t("progress.none"));
  const inGames = t("progress.games", { count: counted });
  const cost = percent(given_away / Math.max(1, mistakes));
  return [
    h("p.own-level", null, level ? t("progress.level", { bot: botName(level) }) : t("progress.too_few")),
    h(
      "p",
      null,
      mistakes ? t("progress.mistakes", { inGames, count: mistakes, cost }) : t("progress.clean", { inGames }),
      earlier !== null && [" ", t(trendKey(error, earlier, margin ?? 0))],
    ),
    commonest(progress),
    games > 1 && trend(progress),
    h("p.note", null, t("progress.note")),
  ];
}

/** @param {Progress} progress */
function commonest({ commonest: kind, commonest_count: count, mistakes }) {
  if (!kind) return null;
  const lesson = LESSONS[kind];
  const times = t("progress.times", { count, all: mistakes });
  return [
    h("p", null, t("progress.commonest"), " ", h("strong", null, t(`kind.${kind}`)), ` ${times}`),
    lesson
      ? button(t("progress.practise", { lesson: t(`lesson.${lesson}.title`) }), `/learn?lesson=${lesson}`)
      : button(t("rules.title"), "/rules"),
  ];
}

/**
 * Picks the message for better, worse or steady. Both figures have about that margin, so a small change may be chance.
 * @param {number} error @param {number} earlier @param {number} margin
 */
function trendKey(error, earlier, margin) {
  if (Math.abs(error - earlier) <= Math.SQRT2 * margin) return "progress.steady";
  return error < earlier ? "progress.better" : "progress.worse";
}

/**
 * Plots each game's error, with better upwards. The scale is a square root, since the levels crowd together near zero.
 * @param {Progress} progress
 */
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
      { "aria-hidden": true },
      shown.map(([level, error]) =>
        h("span.level-line", { vars: { y: down(error) } }, h("span", null, levelName(level))),
      ),
      h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, h("polyline", { points })),
      trend.map((error, index) => h("span.game-dot", { vars: { x: across(index), y: down(error) } })),
    ),
    h("figcaption.note", null, t("progress.trend", { count: trend.length })),
  );
}
