// Works out what is due today by the player's own calendar: their mistakes, and the puzzle of the day.

import { addressOf } from "../core/addresses.js";
import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { ask, me } from "../core/players.js";
import { redraw } from "../core/screen.js";
import { load, save } from "../core/storage.js";
import { icon } from "../ui/art.js";
import { attempt } from "../ui/feedback.js";

export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** @param {{code: string, game: number, id: string}} question @param {boolean} right @param {string} [token] */
export function reportAnswer({ code, game, id }, right, token) {
  const body = { code, game, ply: Number(id), right, today: today() };
  return attempt(JSON.stringify(body), () => ask("POST", "/answers", { body, ...(token && { token }) }));
}

/**
 * Picks today's puzzle, which is the same for everyone. The lessons take turns.
 * @param {import("../api-types.js").ListedLesson[]} lessons
 */
export function puzzleOfTheDay(lessons) {
  const day = Date.parse(today()) / 86_400_000;
  const { id, puzzles } = lessons[day % lessons.length];
  return { lesson: id, puzzle: puzzles[Math.floor(day / lessons.length) % puzzles.length] };
}

export function notePuzzleOfTheDay() {
  save("puzzleDay", today());
}

/** Returns a view of what is due today, for the start page. A newcomer is offered the guide instead. */
export function todayLine() {
  let due = 0;
  const refresh = async () => {
    try {
      if (me()) due = (await ask("GET", `/today?today=${today()}`)).questions_due;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    redraw();
  };
  refresh();
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  const link = (/** @type {string} */ route, /** @type {string} */ words) => h("a", { href: addressOf(route) }, words);
  return () => {
    if (!me() && !load("guide", false)) return h("p.today", null, icon("flag"), link("/guide", t("guide.offer")));
    const links = [
      due > 0 && link("/learn?again", t("today.mistakes", { count: due })),
      load("puzzleDay", "") !== today() && link("/learn?today", t("today.puzzle")),
    ].filter(Boolean);
    if (!links.length) return h("p.today", null, t("today.done"));
    return h("p.today", null, t("today.title"), links[0], links[1] && h("span", null, "·"), links[1]);
  };
}
