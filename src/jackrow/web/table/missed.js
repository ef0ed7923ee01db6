// Tells what happened at a table while this browser was not looking. Each item is kept until it has been shown once.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { announce, redraw } from "../core/screen.js";
import { load, save } from "../core/storage.js";
import { button, iconButton } from "../ui/controls.js";
import { openSheet } from "../ui/sheet.js";
import { nameList, sideName } from "../ui/words.js";
import { isYou, noticeText, seatAbout, seatName } from "./names.js";

/** @import {LastGameView, NoticeView, PublicView} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */
/** @typedef {{code: string, notice: number, game: number}} Mark The latest notice, and the latest game to have ended. */

const TABLES_KEPT = 200;

/** The marks between which things were missed, or null if nothing was. @type {{from: Mark, to: Mark} | null} */
let gap = null;

/** @param {Session} session */
export function watchForMissed(session) {
  /** The number of losses when the page last heard the table as one of its own people. */
  let heardAt = -1;
  let firstNotice = -1;
  // Back may bring the page up as it was left, with a new socket.
  addEventListener("pagehide", () => (heardAt = -1));
  const isOwnTable = () => !session.isTv && (session.isMember || session.lostSeat);
  const noteSeen = () => {
    if (hasMissed(session)) return;
    gap = null;
    if (!document.hidden) keep(markOf(session.table));
  };
  document.addEventListener("visibilitychange", () => {
    if (isOwnTable()) noteSeen();
    redraw();
  });
  session.listen((before) => {
    const now = markOf(session.table);
    if (!before) firstNotice = now.notice;
    if (!isOwnTable()) return;
    const isBack = heardAt !== session.losses || document.hidden;
    heardAt = session.losses;
    if (isBack) gap = { from: gap?.from ?? lastSeen(now) ?? guessSeen(session, firstNotice), to: now };
    else if (before && hasMoved(session, before.ply)) gap = null;
    noteSeen();
    if (gap && isBack && session.table.phase === "lobby") announce(missedLines(session));
  });
}

/** Whether this notice is told here, and so not as news. @param {Session} session @param {NoticeView} notice */
export function wasMissed(session, notice) {
  return Boolean(gap && notice.id <= gap.to.notice && stillMatters(session, notice));
}

/** @param {Session} session */
export function hasMissed(session) {
  return missedLines(session).length > 0;
}

/** Shows the first missed item in a game's prompt, with a button for the rest. @param {Session} session */
export function missedPrompt(session) {
  const lines = linesToShow(session);
  if (!lines.length) return null;
  const showAll = () => {
    gap = null;
    openSheet(() => ({ title: t("missed.title"), body: listView(lines) }));
  };
  return {
    text: lines[0],
    tone: /** @type {const} */ ("tip"),
    actions:
      lines.length > 1
        ? button(t("missed.more", { count: lines.length - 1 }), showAll, { key: "missed" })
        : iconButton("close", t("tip.dismiss"), dismiss),
  };
}

/** Lists all the missed items, for the lobby. @param {Session} session */
export function missedView(session) {
  const lines = linesToShow(session);
  const text = h("div", null, h("h2", null, t("missed.title")), listView(lines));
  return lines.length > 0 && h("div.aside", { key: "missed" }, text, button(t("tip.dismiss"), dismiss));
}

function dismiss() {
  gap = null;
  redraw();
}

/** @param {Content[]} lines */
function listView(lines) {
  return h("ul.missed", null, ...lines.map((line) => h("li", null, line)));
}

/** Returns the missed items, and marks them as seen if the page is visible. @param {Session} session */
function linesToShow(session) {
  const lines = missedLines(session);
  if (lines.length && !document.hidden) keep(markOf(session.table));
  return lines;
}

/**
 * Words the missed items: the player's own missed turn, then the last game's result, then the rest, newest first.
 * @param {Session} session @returns {Content[]}
 */
function missedLines(session) {
  if (!gap) return [];
  const { from, to } = gap;
  const { notices, last_game: last } = session.table;
  const missed = notices.filter((notice) => notice.id > from.notice && notice.id <= to.notice).reverse();
  const told = missed.filter(
    (notice) =>
      notice ===
        missed.find(({ kind, name, by }) => kind === notice.kind && name === notice.name && by === notice.by) &&
      stillMatters(session, notice),
  );
  const own = told.filter((notice) => notice.kind === "turn_missed" && isAboutMe(session, notice));
  const result = last && last.game > from.game && last.game <= to.game && lastGameText(session, last);
  const others = told.filter((notice) => !own.includes(notice));
  const line = (/** @type {NoticeView} */ notice) => noticeText(session, notice);
  return [...own.map(line), result, ...others.map(line)].filter(Boolean);
}

/** @param {Session} session @param {LastGameView} last */
function lastGameText(session, { ending, winner, winning_seats: seats }) {
  const names = nameList(seats.map((seat) => seatName(session.table, seat)));
  // Bots, and those who have left since, are known only by their side.
  const others = seats.length ? names : sideName(winner ?? 0);
  return rich(`missed.ended.${ending}`, { name: seats.some((seat) => isYou(session, seat)) ? t("you") : others });
}

/**
 * Whether a notice is worth telling late. Chatter is not, nor what has since been undone or the reader's own doing.
 * @param {Session} session @param {NoticeView} notice
 */
function stillMatters(session, notice) {
  const { table } = session;
  const seat = table.seats[seatAbout(table, notice)];
  const isMine = isAboutMe(session, notice);
  switch (notice.kind) {
    case "left":
    case "removed":
      return (!seat || seat.stand_in === "left") && !session.reclaimable.includes(seatAbout(table, notice));
    case "resigned":
    case "timed_out":
      return seat?.resigned && !table.is_over && !isMine;
    case "turn_missed":
      return seat?.missed_turns > 0 && !seat.resigned && !table.is_over;
    case "stand_in":
      return table.phase === "playing" && (isMine ? notice.by !== notice.name : Boolean(seat?.stand_in));
    case "new_host":
      return seat?.is_host;
    case "seat_offered":
      return !table.notices.some(({ id, kind, name }) => id > notice.id && kind !== "returned" && name === notice.name);
    case "seat_moved":
    case "seat_lent":
    case "seat_taken_over":
    case "pace_declined":
      return !isMine;
    case "now_live":
    case "now_slow":
      return notice.kind === `now_${table.settings.pace}`;
    case "invitation_declined":
    case "swap_declined":
      return table.phase === "lobby";
    default:
      return notice.kind === "owner_link";
  }
}

/** @param {Session} session @param {NoticeView} notice */
function isAboutMe({ table, seats }, notice) {
  return seats.includes(seatAbout(table, notice));
}

/** @param {Session} session @param {number} since A ply. */
function hasMoved({ table, seats }, since) {
  return table.history.some(({ ply, seat, by }) => ply >= since && by === "player" && seats.includes(seat));
}

/**
 * Guesses what the player has seen, for a browser that has never shown this table.
 * @param {Session} session @param {number} firstNotice @returns {Mark}
 */
function guessSeen(session, firstNotice) {
  const now = markOf(session.table);
  const arrivals = session.table.notices.filter(({ kind }) => kind === "joined" || kind === "seat_taken_over");
  const notice = lastOf(arrivals.filter((each) => isAboutMe(session, each)))?.id ?? 0;
  // They have sat down on this very page, and so were here for nothing earlier.
  if (notice > firstNotice) return now;
  return { ...now, notice, game: hasMoved(session, 0) ? now.game : 0 };
}

/** @param {PublicView} table @returns {Mark} */
function markOf({ code, notices, game, is_over, last_game }) {
  return { code, notice: lastOf(notices)?.id ?? 0, game: is_over ? game : (last_game?.game ?? 0) };
}

/** @returns {Mark[]} */
function marks() {
  return load("seen", []);
}

/**
 * Finds this table's stored mark. One that is ahead of the table is ignored, since it is from an earlier table with the
 * same code, or from before a restore.
 * @param {Mark} now
 */
function lastSeen(now) {
  return marks().find(({ code, notice, game }) => code === now.code && notice <= now.notice && game <= now.game);
}

/** @param {Mark} now */
function keep(now) {
  const seen = lastSeen(now);
  if (seen?.notice === now.notice && seen.game === now.game) return;
  save("seen", [...marks().filter(({ code }) => code !== now.code), now].slice(-TABLES_KEPT));
}
