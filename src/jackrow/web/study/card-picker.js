// Draws an editable row of cards: tap one to take it out, or open the whole pack to choose.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { playingCard } from "../ui/card.js";
import { button, iconButton } from "../ui/controls.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { cardName, cardWord } from "../ui/words.js";
import { position, withoutOne } from "./position.js";

/** @import {Position} from "./position.js" */
/** @typedef {(changes: Partial<Position>) => void} Change */
/** @typedef {"hand" | "discards"} Pile */

const PACK = [..."A23456789TJQK"].flatMap((rank) => [..."SHCD"].map((suit) => rank + suit));

/** @param {Pile} pile @param {Change} change */
export function cardPicker(pile, change) {
  /** @param {string} card @param {number} index */
  const held = (card, index) => {
    const onclick = () => change({ [pile]: position[pile].filter((_, other) => other !== index) });
    const label = h("span.unseen", null, t("advice.take_out", { card: cardName(card) }));
    return h("button.bare", { type: "button", "data-card": card, onclick }, playingCard(card), label);
  };
  /** @param {string} card */
  const offered = (card) => {
    const isHeld = position[pile].includes(card);
    const toggle = () => change(isHeld ? { [pile]: withoutOne(position[pile], card) } : adding(pile, card));
    return button(cardWord(card), toggle, { "aria-pressed": isHeld, "aria-disabled": !isHeld && isInHandTwice(card) });
  };
  const second = () => {
    const card = lastOf(position[pile]);
    if (!card || copies(position[pile], card) > 1) return null;
    return button(rich("advice.second", { card: cardWord(card) }), () => change(adding(pile, card)), { icon: "plus" });
  };
  const row = () => h("div.card-row", null, position[pile].map(held));
  const done = button(t("done"), closeSheet, { look: "primary", key: "done" });
  const open = () =>
    openSheet(() => ({
      title: t(`advice.${pile}`),
      body: [
        h("div.pack", null, PACK.map(offered)),
        h("div.picked", null, row(), h("div.buttons", null, second(), done)),
      ],
    }));
  const label = t(`advice.add.${pile}`);
  const add = position[pile].length ? iconButton("plus", label, open) : button(label, open, { icon: "plus" });
  return h("div.picker", null, row(), add);
}

/** @param {Change} change */
export function askForDraw(change) {
  /** @param {string} card */
  const offered = (card) => {
    const draw = () => {
      change(adding("hand", card));
      closeSheet();
    };
    return button(cardWord(card), draw, { disabled: isInHandTwice(card), "data-once": true });
  };
  openSheet(() => ({ title: t("advice.drawn"), body: h("div.pack", null, PACK.map(offered)) }));
}

/**
 * Returns the changes that add a card to a pile. There are two of each card, so a third is taken from the discards,
 * which must have been reshuffled.
 * @param {Pile} pile @param {string} card
 */
function adding(pile, card) {
  if (isInHandTwice(card)) return {};
  const { hand, discards } = position;
  const piles = { hand, discards: copies([...hand, ...discards], card) > 1 ? withoutOne(discards, card) : discards };
  return { ...piles, [pile]: [...piles[pile], card] };
}

/** @param {string} card */
function isInHandTwice(card) {
  return copies(position.hand, card) > 1;
}

/** @param {string[]} cards @param {string} card */
function copies(cards, card) {
  return cards.filter((other) => other === card).length;
}
