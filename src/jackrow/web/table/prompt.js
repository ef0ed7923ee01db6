// The row between board and hand. It says the one thing that matters most just now, and offers what to do about it.

import { h } from "../core/dom.js";
import { percent, rich, t } from "../core/i18n.js";
import { button, iconButton } from "../ui/controls.js";
import { explain, feedback } from "../ui/feedback.js";
import { cardWord, moveWord, reasonWords, rowName } from "../ui/words.js";
import { isPlayedByPerson, isYou, plyText, subject } from "./names.js";
import { currentTip, dismissTip } from "./tips.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Turn} from "./turn.js" */
/**
 * @typedef {object} Prompt
 * @property {Content} text
 * @property {Content} [actions]
 * @property {"warning" | "news" | "tip" | "idle"} [tone] Screen readers have already been told what is idle.
 */

/** Most pressing first. @type {((turn: Turn) => Prompt | null)[]} */
const PROMPTS = [connection, warning, sending, stagedMove, pickedCard, hint, duty, news, absence, tip];

/** @param {Turn} turn */
export function promptView(turn) {
  const prompt = PROMPTS.reduce((/** @type {Prompt | null} */ found, next) => found ?? next(turn), null) ?? idle(turn);
  return h(
    "div.prompt",
    { "data-tone": prompt.tone, "data-acting": Boolean(prompt.actions) },
    h("p", { role: "status" }, h("span", { "aria-hidden": prompt.tone === "idle" || null }, prompt.text)),
    prompt.actions && h("div.prompt-actions", null, prompt.actions),
  );
}

/** @param {Session} session @returns {{text: Content, tone: "warning"} | null} */
export function connectionTrouble({ connected, refusal }) {
  return connected ? null : { text: refusal ? explain(refusal) : t("link.lost"), tone: "warning" };
}

/** @param {string} label @param {() => unknown} action */
function primary(label, action) {
  return button(label, action, { look: "primary", key: label });
}

/** @param {Turn} turn */
function passButton(turn) {
  return turn.isLegal("pass") ? primary(t("prompt.pass"), () => turn.play("pass")) : null;
}

/** @param {Turn} turn */
function connection(turn) {
  return connectionTrouble(turn.session);
}

function warning() {
  return feedback()?.tone === "warning" ? feedback() : null;
}

function news() {
  return feedback();
}

/** @param {Turn} turn @returns {Prompt | null} */
function sending(turn) {
  return turn.sending ? { text: t("prompt.sending"), tone: "idle" } : null;
}

/** @param {Turn} turn @returns {Prompt | null} */
function stagedMove(turn) {
  const { ways, space } = turn;
  if (!space) return null;
  const cancel = iconButton("close", t("cancel"), () => turn.cancel());
  if (!ways.length) {
    const covered = space in turn.session.table.chips;
    return { text: t(covered ? "prompt.needs_remover" : "prompt.needs_wild", { space }), actions: cancel };
  }
  const play = primary(t("prompt.play"), () => turn.confirm());
  if (ways.length === 1) return { text: moveWord(ways[0].move), actions: [cancel, play] };
  const text = t("prompt.which_five", { fives: ways[0].fives.map(rowName).join(" + ") });
  return { text, actions: [cancel, button(t("prompt.other_five"), () => turn.nextWay()), play] };
}

/** @param {Turn} turn @returns {Prompt | null} */
function pickedCard(turn) {
  if (!turn.card) return null;
  const { card, kind, dead, targets } = turn.card;
  const values = { card: cardWord(card) };
  if (dead && turn.isLegal(`swap:${card}`)) {
    return { text: rich("prompt.dead", values), actions: primary(t("prompt.swap"), () => turn.play(`swap:${card}`)) };
  }
  const actions = passButton(turn);
  if (dead) return { text: rich(turn.canMove ? "prompt.dead_swapped" : "prompt.dead_waiting", values), actions };
  if (!targets.length) return { text: t(`prompt.no_target.${kind}`), actions };
  if (!turn.canMove) return feedback() ?? { text: rich("prompt.waiting", values) };
  return { text: rich(`prompt.picked.${kind}`, values) };
}

/** @param {Turn} turn @returns {Prompt | null} */
function hint(turn) {
  if (!turn.hints.length) return null;
  const { move, win_chance } = turn.hints[0];
  const reason = reasonWords(turn.hints[0]);
  return {
    text: rich("hint.advice", { move: moveWord(move), reason, chance: percent(win_chance) }),
    actions: [
      turn.hints.length > 1 && iconButton("next", t("hint.next"), () => turn.nextHint()),
      primary(t("prompt.play"), () => turn.play(move)),
    ],
  };
}

/** What this player has to do that no card offers. @param {Turn} turn @returns {Prompt | null} */
function duty(turn) {
  const { session } = turn;
  if (session.table.is_over) return null;
  const [seat] = session.seats;
  if (isYou(session, seat) && session.table.seats[seat].stand_in) {
    const takeBack = () => session.act("DELETE", `/seats/${seat}/stand-in`, { seat });
    return { text: t("prompt.stand_in"), actions: primary(t("seat.take_back"), takeBack) };
  }
  const actions = passButton(turn);
  return actions && { text: t("prompt.must_pass"), actions };
}

/** @param {Turn} turn @returns {Prompt | null} */
function absence({ session }) {
  const { seats, turn, is_over } = session.table;
  if (is_over || turn === null || !seats[turn].away || !isPlayedByPerson(seats[turn])) return null;
  const standIn = () => session.act("PUT", `/seats/${turn}/stand-in`);
  return {
    text: rich("prompt.away", { name: subject(session, turn) }),
    actions: session.isMember && primary(t("seat.stand_in"), standIn),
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
  const last = history.at(-1);
  const resigned = session.seats.length > 0 && session.seats.every((seat) => seats[seat].resigned);
  if (!is_over && session.lostSeat) return { text: t("prompt.lost_seat") };
  if (!is_over && resigned) return { text: t("error.resigned") };
  if (last) return { text: plyText(session, last), tone: "idle" };
  return { text: t(canMove ? "prompt.pick" : "prompt.dealt"), tone: "idle" };
}
