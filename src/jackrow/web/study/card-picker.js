// A row of cards to edit: tap one to take it out, or open the whole pack to add more.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { playingCard } from "../ui/card.js";
import { button } from "../ui/controls.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { cardName, cardWord } from "../ui/words.js";
import { position } from "./position.js";

/** @import {Position} from "./position.js" */

const PACK = [..."A23456789TJQK"].flatMap((rank) => [..."SHCD"].map((suit) => rank + suit));

/** @param {"hand" | "discards"} pile @param {(changes: Partial<Position>) => void} change */
export function cardPicker(pile, change) {
  /** @param {string} card @param {number} index */
  const held = (card, index) => {
    const onclick = () => change({ [pile]: position[pile].filter((_, other) => other !== index) });
    const label = h("span.unseen", null, t("advice.take_out", { card: cardName(card) }));
    return h("button.bare", { type: "button", "data-card": card, onclick }, playingCard(card), label);
  };
  /** @param {string} card */
  const offered = (card) => {
    const disabled = [...position.hand, ...position.discards].filter((other) => other === card).length > 1;
    const add = () => disabled || change({ [pile]: [...position[pile], card] });
    return button(cardWord(card), add, { "aria-disabled": disabled, "data-held": position[pile].includes(card) });
  };
  const row = () => h("div.card-row", null, position[pile].map(held));
  const open = () =>
    openSheet(() => ({
      title: t(`advice.${pile}`),
      body: [
        h("div.pack", null, PACK.map(offered)),
        h("div.picked", null, row(), button(t("done"), closeSheet, { look: "primary" })),
      ],
    }));
  return h("div.picker", null, row(), button(t(`advice.add.${pile}`), open, { icon: "plus" }));
}
