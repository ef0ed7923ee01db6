// Runs /review, which opens a table's finished game or a record file. The address holds the move, and the history's
// state holds the file.

import { here, keepInHistory, pushHistory } from "../core/addresses.js";
import { h } from "../core/dom.js";
import { checkSize } from "../core/files.js";
import { rich, t } from "../core/i18n.js";
import { playerBehind } from "../core/players.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { art } from "../ui/art.js";
import { button, fileButton } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, feedback } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { stepWithArrows } from "../ui/step-keys.js";
import { openReviewedDeal } from "./keepsakes.js";
import { Quiz } from "./quiz.js";
import { quizView } from "./quiz-view.js";
import { Replay } from "./replay.js";
import { reviewView } from "./review-view.js";
import { fileSource, tableSource } from "./sources.js";
import { reportAnswer } from "./today.js";
import { stayAtTable, wayBack } from "./way-back.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Source} from "./sources.js" */
/** @typedef {{record?: string, seat?: number, quiz?: boolean}} Kept */

export const styles = ["study", "review", "hand", "quiz"];

/** How long to wait before noting the move in the address. Safari refuses more than three changes a second. */
const KEEP_AFTER_MS = 400;

/** @type {Replay | null} */
let replay = null;
/** @type {Quiz | null} */
let quiz = null;
let opening = false;
/**
 * Why the last game could not be opened. It stays until the next try, since it may name a line to mend.
 * @type {Content}
 */
let fault = null;
let keeping = 0;

export function start() {
  const code = here().searchParams.get("table");
  if (code) stayAtTable(code);
  mount(view);
  followHistory();
  ignoreDoubleTaps((pressed) => !pressed.matches("[data-once]"));
  addEventListener("popstate", followHistory);
  addEventListener("keydown", (event) => (quiz ?? replay?.picker)?.onKey(event));
  stepWithArrows(
    (by) => replay?.go(replay.index + by),
    () => !quiz,
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) openFile(event.dataTransfer.files[0]);
  });
}

/** @returns {Kept} */
function kept() {
  return history.state ?? {};
}

/** Shows the game or quiz that the current entry in the history describes. */
async function followHistory() {
  const query = here().searchParams;
  const [code, { record }] = [query.get("table")?.toUpperCase(), kept()];
  clearTimeout(keeping);
  quiz = null;
  if (!replay || replay.source.code !== code || (!code && replay.game.record !== record)) {
    replay = null;
    if (code) await open(() => tableSource(code, query.get("game")));
    else if (record) await open(() => fileSource(new Blob([record])));
  }
  if (replay && kept().quiz) quiz = quizOn(replay);
  if (replay && here().hash === "#deal") openReviewedDeal(replay);
  redraw();
}

/** @param {File} file */
function openFile(file) {
  const remember = (/** @type {string} */ record) => pushHistory({ record }, here().pathname);
  open(() => fileSource(checkSize(file)), remember);
}

/**
 * Opens a game, and starts waiting for its verdicts. What is on show stays until the new game has been read.
 * @param {() => Source} getSource @param {(record: string) => void} [remember]
 */
function open(getSource, remember) {
  const read = async () => {
    [opening, fault] = [true, null];
    redraw();
    const source = getSource();
    const game = await source.outline();
    clearTimeout(keeping);
    remember?.(game.record);
    const move = Math.trunc(Number(here().searchParams.get("move")));
    [replay, quiz] = [new Replay(source, game, { ...kept(), move }, keepPlaceSoon), null];
    scrollTo(0, 0);
    awaitVerdicts(replay);
  };
  return attempt("open", read, (text) => (fault = text)).finally(() => {
    opening = false;
    redraw();
  });
}

/** @param {Replay} shown */
function awaitVerdicts(shown) {
  const poll = async () => {
    shown.fault = null;
    while (replay === shown && !shown.questions) shown.hear(await shown.source.verdicts(shown.game));
    if (replay === shown && kept().quiz) quiz = quizOn(shown);
  };
  attempt(`verdicts ${performance.now()}`, poll, (text) => (shown.fault = text));
}

function keepPlaceSoon() {
  clearTimeout(keeping);
  keeping = setTimeout(keepPlace, KEEP_AFTER_MS);
}

function keepPlace() {
  const { pathname, searchParams } = here();
  if (replay?.played) searchParams.set("move", String(replay.played.ply));
  else searchParams.delete("move");
  keepInHistory({ ...kept(), seat: replay?.seat }, `${pathname}?${searchParams}`.replace(/\?$/, ""));
}

/** @param {Replay} shown */
function quizOn({ questions, seat, source, game }) {
  if (!questions?.[seat].length) return null;
  const { code, token } = source;
  const isMine = code && seat === game.seat && playerBehind(token);
  return new Quiz(questions[seat], {
    title: "again.title",
    answered: ({ id }, right) =>
      isMine && !(right && quiz?.tries[1]) && reportAnswer({ code, game: game.game ?? 0, id }, right, token),
    missNote: isMine ? "again.comes_back" : undefined,
  });
}

function tryAgain() {
  keepPlace();
  pushHistory({ ...kept(), quiz: true });
  followHistory();
  scrollTo(0, 0);
}

function view() {
  setTitle(t("review.title"));
  const faultLine = fault && h("p.fault", { role: "alert" }, fault);
  const shown = replay;
  if (quiz)
    return quizView(
      quiz,
      button(t("again.to_review"), () => history.back(), { icon: "back", "data-once": true, look: "quiet" }),
    );
  if (shown) {
    const openAnother = [fileButton(t("review.open_another"), openFile), faultLine];
    return [topBar(wayBack()), reviewView(shown, { openAnother, tryAgain, retry: () => awaitVerdicts(shown) })];
  }
  const body = opening
    ? [art("rosette", "spinner"), h("p", { role: "status" }, feedback()?.text ?? t("review.opening"))]
    : [
        h("p", null, rich("review.how", { link: h("strong", null, t("result.review")) })),
        fileButton(t("review.open"), openFile, "primary"),
        faultLine,
      ];
  return [topBar(wayBack()), h("main.plain-page", null, h("h1", null, t("review.title")), body)];
}
