// Offers the next stronger bot after a few wins against one.

import { Refusal } from "../core/api.js";
import { t } from "../core/i18n.js";
import { ask, me } from "../core/players.js";
import { setPrefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { button } from "../ui/controls.js";
import { playBots } from "../ui/new-table.js";
import { botName, levelName } from "../ui/words.js";

/** @import {Totals} from "../api-types.js" */
/** @import {Session} from "../table/session.js" */

const LADDER = ["easy", "medium", "hard", "expert"];
const WINS_NEEDED = 3;

/** @type {{game: number, beaten: string, next: string, count: number} | null} */
let offer = null;

/** @param {Session} session */
export function watchForWins(session) {
  session.listen((before) => {
    const { is_over, winner, seats, game } = session.table;
    if (!is_over || (before?.is_over && before.game === game) || seats.length !== 2 || !me()) return;
    const beaten = seats.find(({ side }) => side !== winner)?.bot ?? "";
    const next = LADDER.includes(beaten) && LADDER[LADDER.indexOf(beaten) + 1];
    if (next && winner !== null && session.seats.includes(winner)) consider(game, beaten, next);
  });
}

/**
 * Makes the offer if the player has won often enough, and has never played the next bot.
 * @param {number} game @param {string} beaten @param {string} next
 */
async function consider(game, beaten, next) {
  try {
    /** @type {Totals} */
    const { totals } = await ask("GET", "/totals");
    const count = totals.find(({ bot }) => bot === beaten)?.won ?? 0;
    if (count >= WINS_NEEDED && totals.every(({ bot }) => bot !== next)) offer = { game, beaten, next, count };
    redraw();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** @param {Session} session @returns {import("./prompt.js").Prompt | null} */
export function nextLevelPrompt({ table }) {
  if (!table.is_over || offer?.game !== table.game) return null;
  const { beaten, next, count } = offer;
  const play = () => {
    setPrefs({ level: next });
    playBots({ seats: ["human", `bot:${next}`] });
  };
  const actions = button(t("ladder.try", { level: levelName(next) }), play);
  return { text: t("ladder.wins", { count, bot: botName(beaten) }), tone: "news", actions };
}
