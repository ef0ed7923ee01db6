// Draws the prompt, the row between board and hand. It says the one thing that matters most, with buttons for it.

import { h } from "../core/dom.js";
import { percent, rich, t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { pausedPrompt } from "../table/clock.js";
import { hasMissed, missedPrompt } from "../table/missed.js";
import { hasTimedOut, isYou, plyText, subject } from "../table/names.js";
import { connectionTrouble } from "../table/news.js";
import { proposalPrompt } from "../table/pace.js";
import { pushPrompt } from "../table/push-offer.js";
import { seatRequest } from "../table/seat-requests.js";
import { needsStandIn, offerStandIn } from "../table/stand-ins.js";
import { button, iconButton } from "../ui/controls.js";
import { explainMove } from "../ui/explain.js";
import { feedback } from "../ui/feedback.js";
import { cardWord, moveWord, rowName } from "../ui/words.js";
import { nextLevelPrompt } from "./next-level.js";
import { meanwhileButton, nextGamePrompt } from "./other-games.js";
import { currentTip, dismissTip, isTipDue } from "./tips.js";
import { openFours, warningPrompt } from "./warning.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Turn} from "./turn.js" */
/**
 * @typedef {object} Prompt
 * @property {Content} text
 * @property {Content} [actions]
 * @property {"warning" | "news" | "tip" | "idle"} [tone] Screen readers have already been told what is idle.
 * @property {Content} [lastMove] Told above the text, where there is no list of moves to tell it.
 */

/** What shows while no move is in the making, most pressing first. @type {((turn: Turn) => Prompt | null)[]} */
const BETWEEN_MOVES = [duty, question, feedback, comingBack, absence, nextGame, warningPrompt, tip];

/** @param {Turn} turn */
export function promptView(turn) {
  /** @type {Prompt} */
  const prompt = connectionTrouble(turn.session) ?? currentPrompt(turn);
  return h(
    "div.prompt",
    {
      "data-tone": prompt.tone,
      "data-acting": Boolean(prompt.actions),
      "data-roomy": isTipDue(turn) || openFours(turn).length > 0 || hasMissed(turn.session),
    },
    h(
      "p",
      { role: "status" },
      prompt.lastMove && h("span.last-move", { "aria-hidden": true }, prompt.lastMove),
      h("span", { "aria-hidden": prompt.tone === "idle" || null }, prompt.text),
    ),
    prompt.actions && h("div.prompt-actions", null, prompt.actions),
  );
}

/** @param {Turn} turn @returns {Prompt} */
function currentPrompt(turn) {
  const own = stepPrompt(turn);
  const warning = feedback();
  // A warning borrows the words, and leaves the buttons where they are.
  if (warning?.tone === "warning") return { ...warning, actions: (own ?? duty(turn))?.actions };
  const other = BETWEEN_MOVES.reduce((found, next) => found ?? next(turn), own);
  return own ?? (other ? { ...other, lastMove: othersLastMove(turn) } : idle(turn));
}

/** @param {Turn} turn */
function othersLastMove({ session }) {
  const last = lastOf(session.table.history);
  return last && !isYou(session, last.seat) && plyText(session, last);
}

/** Returns the prompt for the move or hint under way, if there is one. @param {Turn} turn @returns {Prompt | null} */
function stepPrompt(turn) {
  const { step } = turn;
  const cancel = iconButton("close", t("cancel"), () => turn.handle({ type: "cancel" }));
  switch (step.name) {
    case "picked":
      return pickedCard(turn);
    case "needsJack": {
      const covered = step.space in turn.session.table.chips;
      return {
        text: t(covered ? "prompt.needs_remover" : "prompt.needs_wild", { space: step.space }),
        actions: cancel,
      };
    }
    case "staged": {
      const [{ move, fives }] = step.ways;
      const play = primary(t("prompt.play"), () => turn.handle({ type: "play" }));
      if (step.ways.length === 1) return { text: moveWord(move), actions: [cancel, play] };
      const text = rich("prompt.which_five", {
        fives: fives.map((five, index) => [index > 0 && " + ", h("span.five", null, rowName(five))]),
      });
      return { text, actions: [cancel, button(t("prompt.other_five"), () => turn.handle({ type: "next" })), play] };
    }
    case "asking":
      return { text: [h("span.thinking"), t("hint.thinking")], actions: hintActions(turn, cancel) };
    case "hinted": {
      const [hint] = step.hints;
      const text = [explainMove(hint.move, hint), " ", t("review.chance", { chance: percent(hint.win_chance) })];
      return { text, actions: hintActions(turn, cancel) };
    }
    case "sending":
      return { text: t("prompt.sending"), tone: "idle" };
    case "undoing":
      return { text: t("prompt.undoing"), tone: "idle" };
    default:
      return null;
  }
}

/**
 * Returns a hint's buttons. They are there before the hint comes too, so that none appears under a finger.
 * @param {Turn} turn @param {Content} cancel
 */
function hintActions(turn, cancel) {
  const count = turn.step.name === "hinted" ? turn.step.hints.length : 0;
  return [
    cancel,
    iconButton("next", t("hint.next"), () => turn.handle({ type: "next" }), { "aria-disabled": count < 2 }),
    button(t("prompt.play"), () => turn.handle({ type: "play" }), { look: "primary", "aria-disabled": !count }),
  ];
}

/** @param {string} label @param {() => unknown} action */
function primary(label, action) {
  return button(label, action, { look: "primary", key: label });
}

/** @param {Turn} turn */
function passButton(turn) {
  return turn.isLegal("pass") ? primary(t("prompt.pass"), () => turn.handle({ type: "pass" })) : null;
}

/** @param {Turn} turn @returns {Prompt | null} */
function pickedCard(turn) {
  if (!turn.card) return null;
  const { card, kind, dead, targets } = turn.card;
  const values = { card: cardWord(card) };
  if (dead && turn.isLegal(`swap:${card}`)) {
    return {
      text: rich("prompt.dead", values),
      actions: primary(t("prompt.swap"), () => turn.handle({ type: "swap" })),
    };
  }
  const actions = passButton(turn);
  if (dead) return { text: rich(turn.canMove ? "prompt.dead_swapped" : "prompt.dead_waiting", values), actions };
  if (!targets.length) return { text: t(`prompt.no_target.${kind}`), actions };
  if (!turn.canMove) return feedback() ?? { text: rich("prompt.waiting", values) };
  return { text: rich(`prompt.picked.${kind}`, values) };
}

/**
 * Prompts the player to take their seat back from a bot, or to pass when they must.
 * @param {Turn} turn @returns {Prompt | null}
 */
function duty(turn) {
  const { session } = turn;
  if (session.table.is_over) return null;
  const { seats, on_hold } = session.table;
  const seat = session.seats.find((seat) => seats[seat].stand_in && (on_hold || isYou(session, seat)));
  if (seat !== undefined) {
    const takeBack = () => session.act("DELETE", `/seats/${seat}/stand-in`, { seat });
    const text = t(on_hold ? "prompt.waits_for_you" : "prompt.stand_in");
    return { text, actions: primary(t("seat.take_back"), takeBack) };
  }
  const actions = passButton(turn);
  return actions && { text: t("prompt.must_pass"), actions };
}

/**
 * Prompts the player to answer a request for a seat or for another pace.
 * @param {Turn} turn @returns {Prompt | null}
 */
function question({ session }) {
  return seatRequest(session) ?? proposalPrompt(session);
}

/** @param {Turn} turn @returns {Prompt | null} */
function comingBack({ session }) {
  return missedPrompt(session) ?? pausedPrompt(session);
}

/** @param {Turn} turn @returns {Prompt | null} */
function nextGame({ session }) {
  return nextGamePrompt(session) ?? nextLevelPrompt(session) ?? pushPrompt(session);
}

/** @param {Turn} turn @returns {Prompt | null} */
function absence({ session }) {
  const { seats, turn, on_hold } = session.table;
  if (on_hold) return { text: t("prompt.on_hold") };
  if (turn === null || !needsStandIn(session, turn)) return null;
  return {
    text: rich(seats[turn].away ? "prompt.away" : "prompt.overdue", { name: subject(session, turn) }),
    actions: session.isMember && primary(t("seat.stand_in"), () => offerStandIn(session, turn)),
  };
}

/** @param {Turn} turn @returns {Prompt | null} */
function tip(turn) {
  const shown = currentTip(turn);
  if (!shown) return null;
  return { text: shown.text, tone: "tip", actions: iconButton("close", t("tip.dismiss"), () => dismissTip(turn)) };
}

/** @param {Turn} turn @returns {Prompt} */
function idle({ session, canMove }) {
  const { history, seats, is_over } = session.table;
  const last = lastOf(history);
  const resigned = session.seats.length > 0 && session.seats.every((seat) => seats[seat].resigned);
  if (!is_over && resigned)
    return { text: t(hasTimedOut(seats[session.seats[0]]) ? "notice.timed_out.you" : "error.resigned") };
  if (last) return { text: plyText(session, last), tone: "idle", actions: meanwhileButton(session) };
  return { text: t(canMove ? "prompt.pick" : "prompt.dealt"), tone: "idle" };
}
