// Names the people and bots at a table, and words their moves, notices and results.

import { has, rich, t } from "../core/i18n.js";
import { botName, cardWord, nameWord, sideWord } from "../ui/words.js";

/** @import {NoticeView, PlyView, PublicView, SeatView} from "../api-types.js" */
/** @import {Session} from "./session.js" */

const MISSES_TO_LOSE = 3;

/** @param {PublicView} table @param {number} number */
export function seatName({ seats }, number) {
  const { bot, name } = seats[number];
  if (!bot) return name || t("seat.unnamed", { number: number + 1 });
  const alike = seats.filter((seat) => seat.bot === bot);
  return alike.length > 1 ? `${botName(bot)} ${alike.indexOf(seats[number]) + 1}` : botName(bot);
}

/** Whether "you" can only mean this seat. @param {Session} session @param {number | null} seat */
export function isYou({ seats }, seat) {
  return seats.length === 1 && seats[0] === seat;
}

/** Returns a seat's name, or "You", for the start of a sentence. @param {Session} session @param {number} seat */
export function subject(session, seat) {
  return isYou(session, seat) ? t("you") : nameWord(seatName(session.table, seat));
}

/** @param {PublicView} table @param {number} side */
export function seatsOf(table, side) {
  return table.seats.flatMap((seat, number) => (seat.side === side ? number : []));
}

/** Whether a seat's own person is playing it. @param {SeatView} seat */
export function isPlayedByPerson(seat) {
  return seat.kind === "human" && !seat.stand_in && !seat.resigned;
}

/** @param {Session} session @param {PlyView} ply */
export function plyText(session, ply) {
  const values = {
    name: subject(session, ply.seat),
    card: ply.card && cardWord(ply.card),
    space: ply.space,
    side: ply.taken_from !== null && sideWord(ply.taken_from),
  };
  const stoodIn = ply.by === "bot" && session.table.seats[ply.seat].kind !== "bot";
  const notes = [
    ply.sequences > 0 && t("ply.sequences", { count: ply.sequences }),
    stoodIn && t("ply.stand_in"),
    ply.by === "clock" && t("ply.clock"),
    ply.reshuffled && t("ply.reshuffled"),
  ];
  return [rich(`ply.${ply.kind}`, values), notes.map((note) => note && ` ${note}`)];
}

/** @param {Session} session */
export function turnText(session) {
  const { turn } = session.table;
  if (turn === null) return "";
  return isYou(session, turn) ? t("turn.yours") : rich("turn.theirs", { name: subject(session, turn) });
}

/** @param {Session} session */
export function resultText(session) {
  const { winner, ending } = session.table;
  if (winner === null) return t(ending === "draw" ? "result.draw" : "result.abandoned");
  const winners = seatsOf(session.table, winner);
  const yours = winners.some((seat) => isYou(session, seat));
  if (winners.length > 1) return yours ? t("result.your_team") : t("result.team", { side: sideWord(winner) });
  return yours ? t("result.you") : rich("result.player", { name: subject(session, winners[0]) });
}

/**
 * Finds the seat that a notice is about, or -1. It goes by name, since people may have changed seats.
 * @param {PublicView} table @param {NoticeView} notice
 */
export function seatAbout({ seats }, notice) {
  return seats.findIndex(
    ({ kind, name }, number) => kind === "human" && name === notice.name && (name || number === notice.seat),
  );
}

/** @param {Session} session @param {NoticeView} notice */
export function noticeText(session, notice) {
  const { kind, name, by, seat, reaction } = notice;
  const number = seatAbout(session.table, notice);
  const isOwn = isYou(session, number) && has(`notice.${kind}.you`);
  return rich(isOwn ? `notice.${kind}.you` : `notice.${kind}`, {
    name: nameWord(name || t("seat.unnamed", { number: (seat ?? 0) + 1 })),
    // A host who has no seat has never been asked for a name.
    by: !by && ["removed", "seat_offered"].includes(kind) ? t("host.name") : nameWord(by ?? ""),
    reaction: reaction && t(`reaction.${reaction}`),
    warning: t("pace.misses_left", { count: MISSES_TO_LOSE - (session.table.seats[number]?.missed_turns ?? 0) }),
  });
}

/** @param {SeatView} seat */
export function hasTimedOut({ resigned, missed_turns }) {
  return resigned && missed_turns >= MISSES_TO_LOSE;
}
