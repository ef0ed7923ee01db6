// Draws the player's cards, or on a shared device the cover over them.

import { focus, h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { seatName } from "../table/names.js";
import { chip } from "../ui/art.js";
import { cursorToMarked } from "../ui/board-keys.js";
import { cardBack, playingCard } from "../ui/card.js";
import { button } from "../ui/controls.js";
import { cardName, nameWord, sideName, sideWord } from "../ui/words.js";

/** @import {CardView} from "../api-types.js" */
/** @import {Turn} from "./turn.js" */

/** @param {Turn} turn */
export function handView(turn) {
  const { session, hand } = turn;
  const cards = hand?.cards.map((card, index) => cardButton(turn, card, index));
  const side = session.table.seats[hand?.seat ?? 0].side;
  // In a crowd, nothing else on a phone says which colour is yours.
  const colour =
    session.table.seats.length > 2 && h("span.own-side", { "aria-hidden": true }, chip(side), sideName(side));
  const label = hand ? t("hand.name", { side: sideWord(side) }) : t("hand.covered");
  return h(
    "div.hand",
    { role: "group", "aria-label": label, onkeydown: onHandKey },
    cards ? [colour, cards] : cover(turn),
  );
}

/** Picks a card, and moves the focus to where it can be played. @param {Turn} turn @param {number} index */
export function pickByKeyboard(turn, index) {
  turn.handle({ type: "card", card: index });
  if (turn.step.name === "staged" || turn.card?.dead) focus('.prompt [data-look="primary"]');
  else if (turn.card) cursorToMarked();
}

/** @param {Turn} turn @param {CardView} card @param {number} index */
function cardButton(turn, card, index) {
  const cards = turn.hand?.hand ?? [];
  const label = card.dead ? "dead" : card.kind === "plain" ? null : card.kind;
  const awaited = turn.step.name === "needsJack" && card.targets.includes(turn.step.space);
  const props = {
    type: "button",
    key: `${card.card}${cards.indexOf(card.card) === index}`,
    "data-card": card.card,
    "data-advised": awaited || turn.advice?.card === card.card,
    "aria-pressed": turn.picked === index,
    vars: { fan: index - (cards.length - 1) / 2 },
    // A click that no pointer made has a count of 0.
    onclick: (/** @type {MouseEvent} */ event) =>
      event.detail ? turn.handle({ type: "card", card: index }) : pickByKeyboard(turn, index),
  };
  const name = h("span.unseen", null, cardName(card.card), label && `, ${t(`label.${label}`)}`);
  return h("button.held", props, playingCard(card.card, card.dead), name);
}

/** @param {Turn} turn */
function cover(turn) {
  const { session } = turn;
  const seat = turn.seatToUncover;
  if (seat === undefined) return Array.from({ length: session.table.seats[0].cards }, cardBack);
  const label = rich("hand.uncover", { name: nameWord(seatName(session.table, seat)) });
  return button(label, () => turn.handle({ type: "uncover", seat }), { look: "primary", key: seat });
}

/** @param {KeyboardEvent & {target: HTMLElement}} event */
function onHandKey({ key, target }) {
  const next = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
}
