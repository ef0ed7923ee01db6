// Draws /learn: a player's mistakes to retry, their progress, and the lessons. With ?again, ?today or ?lesson=ID, it
// starts a round of questions.

import { addressOf, here } from "../core/addresses.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { ask, me } from "../core/players.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { icon } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { attempt, toast } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { nameWord } from "../ui/words.js";
import { solvedPuzzles, startLesson, startPuzzleOfTheDay, startTryAgain } from "./practice.js";
import { progressView } from "./progress.js";
import { today } from "./today.js";

/** @import {ListedLesson, MyProgress} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */

export const styles = ["study", "hand", "quiz", "players", "learn"];

/** @type {MyProgress | null} */
let mine = null;
/** @type {Content} */
let fault = null;
/** @type {ListedLesson[]} */
let lessons = [];
/** @type {string[]} */
let solved = [];

export function start() {
  const query = here().searchParams;
  const lesson = query.get("lesson");
  if (lesson) return startLesson(lesson);
  if (query.has("again")) return startTryAgain();
  if (query.has("today")) return startPuzzleOfTheDay();
  mount(view);
  load();
  addEventListener("pageshow", ({ persisted }) => persisted && load());
}

function load() {
  fault = null;
  attempt("lessons", async () => {
    [{ lessons }, solved] = await Promise.all([request("GET", "/api/lessons", { repeatable: true }), solvedPuzzles()]);
  });
  const catchUp = async () => {
    do {
      mine = await ask("POST", `/progress?today=${today()}`, { timeout: 60_000 });
      redraw();
    } while (mine?.games_left);
  };
  if (me()) attempt("progress", catchUp, (text) => (fault = text));
}

function view() {
  setTitle(t("learn.title"));
  const name = me()?.name;
  return [
    topBar(),
    h(
      "main.own-page.learn",
      null,
      h(
        "div.own-head",
        null,
        h("h1", null, t("learn.title")),
        name && button(nameWord(name), "/me", { look: "quiet", icon: "person" }),
      ),
      mine && mine.questions_due + mine.questions_later > 0 && panel("again.title", tryAgain(mine)),
      panel("progress.title", ownProgress()),
      panel("learn.puzzles", h("ol.game-list", null, lessons.map(lessonLine))),
      h(
        "div.buttons",
        null,
        me() && button(t("games.title"), "/games", { look: "quiet", icon: "graph" }),
        button(t("guide.title"), "/guide", { look: "quiet", icon: "flag" }),
        button(t("review.open"), "/review", { look: "quiet", icon: "file" }),
      ),
      toast(),
    ),
  ];
}

/** @param {string} heading @param {Content} body */
function panel(heading, body) {
  return h("section.panel", { key: heading }, h("h2", null, t(heading)), body);
}

/** @param {MyProgress} progress */
function tryAgain({ questions_due: due, questions_later: later }) {
  return [
    due > 0 && button(t("again.due", { count: due }), "/learn?again", { look: "primary", icon: "again" }),
    later > 0 && h("p", null, t("again.later", { count: later })),
  ];
}

function ownProgress() {
  if (fault) return h("p.fault", { role: "alert" }, fault);
  if (!me()) return h("p", null, t("progress.none"));
  const count = mine?.games_left;
  return [
    h("p.note", { role: "status" }, count ? t("progress.catching_up", { count }) : !mine && t("progress.loading")),
    mine && (mine.progress.games > 0 || !count) && progressView(mine.progress),
  ];
}

/** @param {ListedLesson} lesson */
function lessonLine({ id, puzzles }) {
  // A solved puzzle still counts after it has left the lesson.
  const done = solved.filter((puzzle) => puzzle.startsWith(`${id}-`));
  const count = new Set([...puzzles, ...done]).size;
  const words = [
    h("strong", null, t(`lesson.${id}.title`)),
    h("small", null, t("learn.solved", { done: done.length, count })),
  ];
  return h(
    "li",
    null,
    h("a.game-line", { href: addressOf(`/learn?lesson=${id}`) }, h("span.game-text", null, words), icon("next")),
  );
}
