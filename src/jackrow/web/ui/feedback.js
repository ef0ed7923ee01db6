// Shows one short message at a time: why something was refused, or what just happened.

import { holdUp, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { has, rich } from "../core/i18n.js";
import { redraw } from "../core/screen.js";
import { wordDetails } from "./words.js";

/** @import {Content} from "../core/dom.js" */
/** @typedef {{text: Content, tone: "warning" | "news"}} Feedback */

const SHOWN_MS = 6000;

/** @type {Feedback | null} */
let latest = null;
let timer = 0;
const running = new Set();

/** @param {Content} text @param {Feedback["tone"]} tone */
export function flash(text, tone = "warning") {
  latest = { text, tone };
  clearTimeout(timer);
  timer = setTimeout(() => {
    latest = null;
    redraw();
  }, SHOWN_MS);
  redraw();
}

export function clearWarning() {
  if (latest?.tone === "warning") latest = null;
}

/**
 * Returns the message to show. A request that is being held up goes before the latest `flash`.
 * @returns {Feedback | null}
 */
export function feedback() {
  const refusal = holdUp();
  if (!refusal) return latest;
  return { text: refusal.reason === "offline" ? rich("link.sending") : explain(refusal), tone: "warning" };
}

/** Words a refusal in the reader's language, or else as the server did. @param {Refusal} refusal @returns {Content} */
export function explain({ reason, details, message }) {
  const values = wordDetails(details);
  const fileFault = [`file.${details.code}`, `error.${details.code}`].find(has);
  if (fileFault) {
    const cause = rich(fileFault, values);
    values.cause = details.line ? rich("file.line", { line: details.line, cause }) : cause;
  }
  return has(`error.${reason}`) ? rich(`error.${reason}`, values) : message;
}

/**
 * Runs what a button does, and shows its refusal. A second press meanwhile does nothing.
 * @param {string} name @param {() => Promise<unknown>} action @param {(text: Content) => void} show
 * @returns {Promise<boolean>} Whether it worked.
 */
export async function attempt(name, action, show = flash) {
  if (running.has(name)) return false;
  running.add(name);
  clearWarning();
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show(explain(error));
    return false;
  } finally {
    running.delete(name);
    redraw();
  }
}

/** @param {Feedback | null} shown */
export function toast(shown = feedback()) {
  return h("div.toasts", { role: "status" }, shown && h("p.toast", { "data-tone": shown.tone }, shown.text));
}
