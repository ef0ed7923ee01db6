// Draws a player's tools: a hint, taking back, sorting, reactions, the fair deal, and the field for typing a move.

import { focus, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { openDeal } from "../table/deal.js";
import { openReactions } from "../table/reactions.js";
import { button, textForm } from "../ui/controls.js";

/** @import {Turn} from "./turn.js" */

/** @param {Turn} turn */
export function toolsView(turn) {
  const { session, hand } = turn;
  const { table } = session;
  const hasMoved = table.ply >= table.seats.length || table.history.some((ply) => ply.seat === hand?.seat);
  const hasCompany = table.seats.some((seat, number) => seat.kind === "human" && !session.seats.includes(number));
  /** @param {string} icon @param {string} label @param {() => unknown} action */
  const tool = (icon, label, action, enabled = true) =>
    button(label, () => enabled && action(), { icon, key: icon, title: label, "aria-disabled": !enabled });
  return h(
    "div.tools",
    null,
    hand &&
      table.hints_allowed &&
      tool("hint", t("hint.ask"), () => turn.handle({ type: "hint" }), turn.canMove && !turn.isBusy),
    hand?.can_undo && tool("undo", t("undo"), () => turn.handle({ type: "undo" }), !turn.isBusy),
    hand &&
      button(t("hand.sort"), () => turn.toggleSorting(), { icon: "sort", key: "sort", "aria-pressed": prefs.sorted }),
    hand && hasCompany && tool("smile", t("reaction.title"), () => openReactions(session, hand.seat)),
    table.seed_hash && !hasMoved && tool("seal", t("deal.title"), () => openDeal(session)),
  );
}

/** @param {Turn} turn */
export function typedMove(turn) {
  const input = { "aria-label": t("typed.label"), placeholder: t("typed.placeholder"), autocapitalize: "off" };
  return (
    turn.hand &&
    textForm("typed", { ...input, maxlength: 100 }, t("typed.send"), async (text, box) => {
      if (turn.isBusy) return;
      const handled = turn.handle({ type: "typed", text });
      if (turn.step.name === "staged") focus('.prompt [data-look="primary"]');
      if (await handled) box.value = "";
      else box.select();
    })
  );
}
