// Offers the few fixed things that a player can say to the table.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { closeSheet, openSheet } from "../ui/sheet.js";

/** @import {Reaction} from "../api-types.js" */
/** @import {Session} from "./session.js" */

/** @type {Reaction[]} */
const REACTIONS = ["good_luck", "well_played", "wow", "oops", "thinking", "good_game"];

/** @param {Session} session @param {number} seat */
export function openReactions(session, seat) {
  /** @param {Reaction} reaction */
  const choice = (reaction) =>
    button(t(`reaction.${reaction}`), () => {
      closeSheet();
      session.act("POST", "/reactions", { seat, body: { reaction } });
    });
  openSheet(() => ({ title: t("reaction.title"), body: h("div.reactions", null, REACTIONS.map(choice)) }));
}
