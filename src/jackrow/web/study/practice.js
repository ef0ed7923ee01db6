// Runs rounds of questions: a lesson's puzzles, the puzzle of the day, or the player's own mistakes that are due.

import { request } from "../core/api.js";
import { focus, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { ask, ensurePlayer, me } from "../core/players.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { button } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, toast } from "../ui/feedback.js";
import { plainPage } from "../ui/frame.js";
import { Quiz } from "./quiz.js";
import { quizView } from "./quiz-view.js";
import { notePuzzleOfTheDay, puzzleOfTheDay, reportAnswer, today } from "./today.js";

/** @import {DueQuestion, Lesson, Question} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */

const PUZZLES_IN_A_ROUND = 7;

/** @type {Quiz | null} */
let quiz = null;
/** @type {Content} */
let fault = null;

/** @returns {Promise<string[]>} */
export async function solvedPuzzles() {
  return me() ? (await ask("GET", "/puzzles")).solved : [];
}

/** @param {string} id */
export function startLesson(id) {
  /** @type {Lesson | null} */
  let lesson = null;
  /** The puzzles still to solve. A missed one goes to the end. @type {Question[]} */
  let queue = [];
  const advice = () => lesson && adviceOf(lesson);
  /** @param {Question} puzzle @param {boolean} right */
  const answered = (puzzle, right) => {
    queue = [...queue.filter((other) => other !== puzzle), ...(right ? [] : [puzzle])];
    if (right) noteSolved(puzzle);
  };
  const begin = () => {
    if (!queue.length) queue = lesson?.puzzles ?? [];
    quiz = new Quiz(queue.slice(0, PUZZLES_IN_A_ROUND), {
      title: `lesson.${id}.title`,
      task: `lesson.${id}.task`,
      advice,
      answered,
    });
    redraw();
    focus("[data-refocus]");
  };
  const go = (/** @type {string} */ label) =>
    button(label, begin, { look: "primary", icon: "play", "data-once": true });
  show(() => {
    if (quiz) return quizView(quiz, leave(), queue.length > 0 && go(t("quiz.more")));
    if (!lesson) return waiting(t("learn.puzzles"));
    const start = go(t(queue.length ? "learn.start" : "learn.once_more"));
    return plainPage(t(`lesson.${id}.title`), advice(), h("div.buttons", null, start, leave()));
  });
  const load = async () => {
    const [found, solved] = await Promise.all([fetchLesson(id), solvedPuzzles()]);
    lesson = found;
    queue = found.puzzles.filter((puzzle) => !solved.includes(puzzle.id));
  };
  attempt("lesson", load, (text) => (fault = text));
}

export function startPuzzleOfTheDay() {
  /** @param {Question} puzzle @param {boolean} right */
  const answered = (puzzle, right) => right && noteSolved(puzzle);
  const load = async () => {
    const chosen = puzzleOfTheDay((await request("GET", "/api/lessons", { repeatable: true })).lessons);
    const lesson = await fetchLesson(chosen.lesson);
    const round = { title: "today.puzzle_title", task: `lesson.${lesson.id}.task`, answered };
    const puzzles = lesson.puzzles.filter(({ id }) => id === chosen.puzzle);
    quiz = new Quiz(puzzles, { ...round, settled: notePuzzleOfTheDay, advice: () => adviceOf(lesson) });
  };
  const home = () => button(t("menu.home"), "/", { look: "primary" });
  show(() => (quiz ? quizView(quiz, leave(), home()) : waiting(t("today.puzzle_title"))));
  attempt("lesson", load, (text) => (fault = text));
}

export function startTryAgain() {
  /** @type {DueQuestion[] | null} */
  let due = null;
  /** @type {Promise<unknown>[]} */
  const reports = [];
  /** @param {Question} question @param {boolean} right */
  const answered = (question, right) => {
    const asked = due?.find((each) => each.question === question);
    // A second try that is right changes nothing: the question still comes back.
    if (asked && !(right && quiz?.tries[1])) reports.push(reportAnswer({ ...asked, id: question.id }, right));
  };
  const load = async () => {
    await Promise.all(reports);
    due = me() ? (await ask("GET", `/questions?today=${today()}`)).questions : [];
    const questions = due?.map(({ question }) => question) ?? [];
    quiz = questions.length
      ? new Quiz(questions, { title: "again.title", missNote: "again.comes_back", answered })
      : null;
  };
  const begin = () => attempt("questions", load, (text) => ([fault, quiz] = [text, null]));
  show(() => {
    if (quiz) return quizView(quiz, leave(), button(t("quiz.more"), begin, { look: "primary", "data-once": true }));
    return due && !fault
      ? plainPage(t("again.title"), h("p", null, t("again.none")), leave())
      : waiting(t("again.title"));
  });
  begin();
}

/** @param {string} id @returns {Promise<Lesson>} */
async function fetchLesson(id) {
  return (await request("GET", `/api/lessons/${encodeURIComponent(id)}`, { repeatable: true })).lesson;
}

/** @param {Lesson} lesson */
function adviceOf({ id, figures }) {
  return h("p.lesson-advice", null, t(`lesson.${id}.advice`, figures));
}

/** @param {Question} puzzle */
function noteSolved({ id }) {
  attempt(id, async () => (await ensurePlayer()) && ask("PUT", `/puzzles/${id}`));
}

/** @param {() => Content} view */
function show(view) {
  mount(() => {
    setTitle(t("learn.title"));
    return view();
  });
  ignoreDoubleTaps((pressed) => !pressed.matches("[data-once]"));
  addEventListener("keydown", (event) => quiz?.onKey(event));
}

function leave() {
  return button(t("learn.title"), "/learn", { look: "quiet", icon: "back" });
}

/** @param {string} title */
function waiting(title) {
  return plainPage(title, fault && [h("p.fault", { role: "alert" }, fault), leave()], toast());
}
