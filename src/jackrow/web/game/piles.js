// The draw pile and the discard.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardBack, playingCard } from "../ui/card.js";
import { cardName } from "../ui/words.js";

/** @param {import("../api-types.js").PublicView} table */
export function pilesView({ pile_size, discard }) {
  const left = t("pile.size", { count: pile_size });
  const top = discard ? t("pile.discard", { card: cardName(discard) }) : t("pile.no_discard");
  return h(
    "div.piles",
    null,
    h("div.pile", { role: "img", "aria-label": left, title: left }, cardBack(), h("span.pile-size", null, pile_size)),
    h("div.discard", { role: "img", "aria-label": top, title: top, key: discard }, discard && playingCard(discard)),
  );
}
