// Shows a beginner each tip the first time that it matters, and then never again.

import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { load, save } from "../core/storage.js";
import { rowName } from "../ui/words.js";

/** @import {Row} from "../api-types.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Turn} from "./turn.js" */

/** @type {Set<string>} */
const learnt = new Set(load("tips", []));
/** The move at which each uncounted nine was first seen; -1 once dismissed. @type {Map<string, number>} */
const nines = new Map();
/** @type {string | undefined} */
let onShow;

/** Marks the tip on show as learnt once its reader moves, and notes each new row of nine. @param {Turn} turn */
export function watchForTips({ session }) {
  session.listen((before) => {
    const { table } = session;
    const moved = table.history.some(
      (ply) => ply.ply >= (before?.ply ?? table.ply) && session.seats.includes(ply.seat),
    );
    if (moved) learn();
    for (const row of table.uncounted_nines) {
      if (!nines.has(nineKey(session, row))) nines.set(nineKey(session, row), table.ply);
    }
  });
}

/**
 * Finds a row of nine that does not count as two sequences. Players tend to dispute that, so it is explained for two
 * rounds, even with tips off.
 * @param {Session} session
 */
function nineOnShow(session) {
  const { uncounted_nines, ply, seats, is_over } = session.table;
  return uncounted_nines.find((row) => {
    const seen = nines.get(nineKey(session, row)) ?? -1;
    return !is_over && seen >= 0 && ply - seen < 2 * seats.length;
  });
}

/** @param {Turn} turn */
function unlearntTip({ session: { table }, hand }) {
  if (table.is_over || !prefs.tips || !hand) return undefined;
  const due = [
    table.sequences.length > 0 && (table.settings.breakable ? "breakable" : "sequence"),
    "start",
    hand.cards.some((card) => card.dead) && "dead",
    ...hand.cards.map((card) => card.kind !== "plain" && card.kind),
  ];
  return due.find((name) => name && !learnt.has(name)) || undefined;
}

/** Whether a tip is due, even if something more pressing is shown in its place. @param {Turn} turn */
export function isTipDue(turn) {
  return Boolean(nineOnShow(turn.session) ?? unlearntTip(turn));
}

/** @param {Turn} turn */
export function currentTip(turn) {
  const nine = nineOnShow(turn.session);
  if (nine) return { text: t("tip.nine", { row: rowName(nine.spaces) }) };
  onShow = unlearntTip(turn);
  return onShow ? { text: t(`tip.${onShow}`) } : null;
}

/** @param {Turn} turn */
export function dismissTip({ session }) {
  const nine = nineOnShow(session);
  if (nine) nines.set(nineKey(session, nine), -1);
  else learn();
  redraw();
}

function learn() {
  if (!onShow) return;
  learnt.add(onShow);
  save("tips", [...learnt]);
  onShow = undefined;
}

/** @param {Session} session @param {Row} row */
function nineKey({ table }, row) {
  return `${table.game} ${row.spaces}`;
}
