// Words the time at which a turn in a slow game runs out.

import { moment, t } from "../core/i18n.js";

const DAY = 86_400;

/** Returns the deadline's day and time of day, by the reader's own clock. @param {number} secondsLeft */
export function deadlineParts(secondsLeft) {
  const due = Date.now() / 1000 + secondsLeft;
  const day = moment(due, secondsLeft < 6 * DAY ? { weekday: "short" } : { day: "numeric", month: "short" });
  return [day, moment(due, { hour: "numeric", minute: "2-digit" })];
}

/** @param {number} secondsLeft */
export function deadlineText(secondsLeft) {
  return t("pace.deadline", { when: deadlineParts(secondsLeft).join(" ") });
}
