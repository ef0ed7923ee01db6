// The draw pile, the discard, and the moves that led here.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { chip } from "../ui/art.js";
import { cardBack, playingCard } from "../ui/card.js";
import { cardName } from "../ui/words.js";
import { plyText } from "./names.js";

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

/** The latest first. @param {import("./session.js").Session} session @param {number} count */
export function logView(session, count) {
  const { history, seats } = session.table;
  const items = history
    .slice(-count)
    .reverse()
    .map((ply) => h("li", { key: ply.ply }, chip(seats[ply.seat].side), h("span", null, plyText(session, ply))));
  return items.length > 0 && h("ol.log", null, items);
}
