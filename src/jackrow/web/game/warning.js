// Warns a player against Easy when the bot is one chip from a sequence. Each four is warned of for one turn.

import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { iconButton } from "../ui/controls.js";
import { sideName } from "../ui/words.js";

/** @import {Turn} from "./turn.js" */

/** The move at which each four was first shown; -1 once dismissed. @type {Map<string, number>} */
const firstShown = new Map();

/** Lists the fours to warn of, and notes when each was first shown. @param {Turn} turn */
export function openFours({ hand, session: { table } }) {
  const fours = prefs.warnings && hand ? hand.open_fours : [];
  return fours.filter(({ side, space }) => {
    const key = `${table.game} ${side} ${space}`;
    if (!firstShown.has(key)) firstShown.set(key, table.ply);
    const since = firstShown.get(key) ?? -1;
    return since >= 0 && table.history.every((ply) => ply.ply < since || ply.kind === "swap");
  });
}

/** @param {Turn} turn @returns {import("./prompt.js").Prompt | null} */
export function warningPrompt(turn) {
  const fours = openFours(turn);
  if (!fours.length) return null;
  const dismiss = () => {
    for (const { side, space } of fours) firstShown.set(`${turn.session.table.game} ${side} ${space}`, -1);
    redraw();
  };
  const [{ side }] = fours;
  const space = fours.flatMap((four) => (four.side === side ? four.space : [])).join(t("warning.or"));
  const text = t("warning.four", { side: sideName(side), space });
  return { text, tone: "tip", actions: iconButton("close", t("tip.dismiss"), dismiss) };
}
