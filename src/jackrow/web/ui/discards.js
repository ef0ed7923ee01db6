// Lists the discarded cards. The jacks come first, since they matter most.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { bySuit, jackKind } from "./card.js";
import { cardWord } from "./words.js";

const JACKS_OF_A_KIND = 4;

/** @param {string[]} discards */
export function discardsView(discards) {
  const sorted = [...discards].sort(bySuit);
  /** @param {string} heading @param {string[]} cards */
  const group = (heading, cards) => [
    h("h3", null, heading),
    cards.length > 0 && h("p.discards", null, ...cards.map((card) => [cardWord(card), " "])),
  ];
  const jacks = ["wild", "remove"].map((kind) => {
    const gone = sorted.filter((card) => jackKind(card) === kind);
    return group(t(`discards.${kind}`, { gone: gone.length, all: JACKS_OF_A_KIND }), gone);
  });
  const others = sorted.filter((card) => !jackKind(card));
  return h("div.discard-list", null, jacks, others.length > 0 && group(t("discards.others"), others));
}
