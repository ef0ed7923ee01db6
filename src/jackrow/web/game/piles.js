// Draws the draw pile and the discard pile. A tap on the discards lists them all.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardBack, playingCard } from "../ui/card.js";
import { discardsView } from "../ui/discards.js";
import { attempt } from "../ui/feedback.js";
import { openSheet } from "../ui/sheet.js";
import { cardName } from "../ui/words.js";

/** @import {Session} from "../table/session.js" */

/** @param {Session} session */
export function pilesView(session) {
  const { pile_size, discard } = session.table;
  const left = t("pile.size", { count: pile_size });
  const top = discard ? t("pile.discard", { card: cardName(discard) }) : t("pile.no_discard");
  const onclick = () => openDiscards(session);
  return h(
    "div.piles",
    null,
    h("div.pile", { role: "img", "aria-label": left, title: left }, cardBack(), h("span.pile-size", null, pile_size)),
    h(
      "button.spread",
      { type: "button", "aria-label": top, title: top, onclick },
      h("span.discard", { key: discard }, discard && playingCard(discard)),
    ),
  );
}

/** Opens a sheet of the discards, which stays up to date while it is open. @param {Session} session */
function openDiscards(session) {
  /** @type {string[] | null} */
  let discards = null;
  let asked = -1;
  openSheet(() => {
    const { version, phase } = session.table;
    if (phase === "lobby") return null;
    if (asked !== version) {
      asked = version;
      attempt(`discards ${version}`, async () => {
        const answer = await request("GET", `/api/tables/${session.code}/discards`, { repeatable: true });
        if (asked === version) discards = answer.discards;
      });
    }
    return { title: t("advice.discards"), body: discards && discardsView(discards) };
  });
}
