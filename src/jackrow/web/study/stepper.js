// What stands with the review's board, so that a phone shows both: whose move this is, the verdict, and the steps.

import { h } from "../core/dom.js";
import { percent, rich, t } from "../core/i18n.js";
import { chip } from "../ui/art.js";
import { button, iconButton } from "../ui/controls.js";
import { cardWord, moveWord, reasonWords, sideName } from "../ui/words.js";

/** @import {Replay} from "./replay.js" */

/** Nothing for a loss that rounds to none, as when a win was missed in a game that is won anyway. @param {number} loss */
export function lossFigure(loss) {
  return loss >= 0.005 ? percent(-loss) : "";
}

/** @param {Replay} replay @param {() => void} retry */
export function caption(replay, retry) {
  const { mistake, own, seat, review, ahead, done } = replay;
  if (replay.fault) {
    return h("p.caption", { role: "alert" }, replay.fault, button(t("review.retry"), retry, { look: "quiet" }));
  }
  if (!replay.questions) {
    const words = ahead ? t("review.ahead", { count: ahead }) : t(done ? "review.working" : "review.warming_up");
    return h("label.caption", null, words, h("progress", { value: done || null }));
  }
  if (!mistake) {
    const words = rich(own.length ? "review.count" : "review.clean", { name: replay.nameOf(seat), count: own.length });
    return h("p.caption", null, chip(seat % review.sides), h("span", null, words));
  }
  const values = { name: replay.nameOf(mistake.seat, mistake.by), number: own.indexOf(mistake) + 1, count: own.length };
  const key = mistake === replay.worst ? "review.worst" : values.number ? "review.numbered" : "review.mistake";
  const figure = h("span.figure", null, lossFigure(mistake.loss));
  return h("p.caption", null, chip(mistake.side), h("span", null, rich(key, values)), figure);
}

/** @param {Replay} replay */
export function stepper(replay) {
  /** @param {string} name @param {number} to @param {boolean} atEnd */
  const go = (name, to, atEnd) => iconButton(name, t(`step.${name}`), () => replay.go(to), { "aria-disabled": atEnd });
  const { index, last, own } = replay;
  const next = own.find(({ ply }) => replay.indexBefore(ply) > index) ?? own[0];
  return h(
    "div.stepper",
    null,
    h("div.commentary", { role: "status" }, commentary(replay)),
    h(
      "div.steps",
      null,
      go("first", 0, index === 0),
      go("back", index - 1, index === 0),
      h("span", null, `${replay.step.ply} / ${replay.review.steps[last].ply}`),
      go("next", index + 1, index === last),
      go("last", last, index === last),
      go("flag", next ? replay.indexBefore(next.ply) : index, !next),
    ),
  );
}

/** @param {Replay} replay */
function commentary(replay) {
  const { mistake, step, review } = replay;
  if (mistake) {
    const played = {
      name: replay.nameOf(mistake.seat, mistake.by),
      move: moveWord(mistake.move),
      reason: reasonWords(mistake.reason),
    };
    const better = { move: moveWord(mistake.better), reason: reasonWords(mistake.better_reason) };
    return [h("p.played", null, rich("review.played", played)), h("p.better", null, rich("review.better", better))];
  }
  const resigned = (replay.index === replay.last ? review.resigned : []).map((side) =>
    h(
      "p",
      null,
      rich("review.resigned", { name: review.players > review.sides ? sideName(side) : replay.nameOf(side) }),
    ),
  );
  if (step.seat === null || !step.move) return [h("p", null, t("prompt.dealt")), resigned];
  const values = {
    name: replay.nameOf(step.seat, step.by),
    move: moveWord(step.move),
    card: step.drawn && cardWord(step.drawn),
  };
  return [h("p", null, rich(step.drawn ? "review.move_and_draw" : "review.move", values)), resigned];
}
