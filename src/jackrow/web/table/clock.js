// Draws the turn clock, and counts it down between the server's messages.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/screen.js";
import { icon } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { deadlineParts, deadlineText } from "../ui/deadline.js";
import { isSlow } from "./pace.js";
import { isTurnOverdue } from "./stand-ins.js";

/** @import {Session} from "./session.js" */

const URGENT_SECONDS = 10;

/** Redraws whenever the passing of time alone changes the screen. @param {Session} session */
export function runClock(session) {
  let shown = "";
  setInterval(() => {
    const due = session.ready ? `${secondsLeft(session)} ${isTurnOverdue(session)}` : "";
    if (due === shown) return;
    shown = due;
    redraw();
  }, 250);
}

/** @param {Session} session */
export function clockView(session) {
  const { clock } = session.table;
  if (!clock || !session.connected) return null;
  const left = secondsLeft(session);
  if (isSlow(session.table) && !clock.paused) {
    const parts = deadlineParts(left).map((part) => h("span", null, part));
    return h(
      "span.clock.deadline",
      { role: "timer", "aria-label": deadlineText(left), title: deadlineText(left) },
      parts,
    );
  }
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const content = isSlow(session.table) ? t("clock.stands") : [clock.paused && icon("pause"), time];
  const props = { "data-urgent": left <= URGENT_SECONDS && !clock.paused };
  if (!canSwitchClock(session)) {
    const label = t(clock.paused ? "clock.paused" : "clock.name");
    return h("span.clock", { ...props, role: "timer", "aria-label": label }, content);
  }
  const label = t(clock.paused ? "clock.resume" : "clock.pause");
  const onclick = () => pauseClock(session, !clock.paused);
  return h("button.clock", { ...props, type: "button", title: label, onclick }, content, h("span.unseen", null, label));
}

/**
 * Whether this browser may pause or resume the clock. The host may. In a slow game any player may resume it, so that
 * nobody can keep the game paused.
 * @param {Session} session
 */
export function canSwitchClock({ table, isHost, seats }) {
  return isHost || Boolean(isSlow(table) && table.clock?.paused && seats.length);
}

/** @param {Session} session */
export function pausedPrompt(session) {
  if (!isSlow(session.table) || !session.table.clock?.paused) return null;
  const start = button(t("clock.start"), () => pauseClock(session, false), { look: "primary", key: "clock" });
  return { text: t("notice.clock_paused"), actions: canSwitchClock(session) && start };
}

/** @param {Session} session @param {boolean} paused */
export function pauseClock(session, paused) {
  return session.act("PUT", "/clock", { body: { paused }, repeatable: true });
}

/** @param {Session} session */
function secondsLeft({ table: { clock }, heardAt }) {
  if (!clock) return 0;
  return Math.max(0, Math.ceil(clock.seconds_left - (clock.paused ? 0 : (performance.now() - heardAt) / 1000)));
}
