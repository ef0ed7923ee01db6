// Draws who plays for each side, and how the side stands.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { chip, icon } from "../ui/art.js";
import { iconButton } from "../ui/controls.js";
import { nameWord, sideName } from "../ui/words.js";
import { hasTimedOut, isPlayedByPerson, isYou, seatName, seatsOf } from "./names.js";
import { reactionOf } from "./news.js";
import { hasSeatActions, openSeat } from "./seat-sheet.js";

/** @import {PublicView} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */

/** @param {Session} session @param {(seat: number) => Content} row */
export function sidesView(session, row = (seat) => seatRow(session, seat)) {
  const { table } = session;
  const sides = table.wins.map((wins, side) =>
    h(
      "div.side",
      { "data-side": side },
      h(
        "div.side-head",
        null,
        table.phase === "lobby" && chip(side),
        h("h2", null, sideName(side)),
        hasScore(table) && h("span.wins", null, t("score.wins", { count: wins })),
        table.phase !== "lobby" && progress(table, side),
      ),
      h("ul", null, seatsOf(table, side).map(row)),
    ),
  );
  return h("div.sides", { "data-crowded": table.seats.length > 6, vars: { sides: table.sides } }, sides);
}

/** @param {PublicView} table */
export function hasScore({ wins, draws }) {
  return draws > 0 || wins.some(Boolean);
}

/**
 * Draws a chip for each sequence that a side has made, and an outline for each one still needed.
 * @param {PublicView} table @param {number} side
 */
export function progress(table, side) {
  const made = table.sequences.filter((row) => row.side === side).length;
  const needed = table.sequences_to_win;
  const label = t("score.sequences", { side: sideName(side), made, count: needed });
  const marks = Array.from({ length: needed }, (_, index) => chip(side, index < made ? undefined : "empty"));
  return h("span.progress", { role: "img", "aria-label": label, title: label }, marks);
}

/** @param {Session} session @param {number} number @param {Content} [controls] */
export function seatRow(session, number, controls) {
  const { table } = session;
  const seat = table.seats[number];
  const name = seatName(table, number);
  const unnamedYou = isYou(session, number) && !seat.name;
  const tags = [
    session.seats.includes(number) && !unnamedYou && t(isYou(session, number) ? "tag.you" : "tag.here"),
    seat.is_host && table.phase === "lobby" && t("tag.host"),
    seat.lent_to && t("asking.tag_lent", { by: seat.lent_to }),
    seat.ready && t("tag.ready"),
    seat.resigned
      ? t(hasTimedOut(seat) ? "tag.timed_out" : "tag.resigned")
      : seat.stand_in
        ? t(`tag.stand_in.${seat.stand_in}`)
        : seat.away && t("tag.away"),
  ];
  const reaction = reactionOf(number);
  return h(
    "li.seat",
    { "aria-current": table.phase === "playing" && table.turn === number ? "true" : null },
    icon(isPlayedByPerson(seat) ? "person" : "bot"),
    nameWord(unnamedYou ? t("you") : name),
    tags.map((tag) => tag && h("span.tag", null, tag)),
    reaction && h("span.bubble", { key: reaction }, t(`reaction.${reaction}`)),
    controls,
    hasSeatActions(session, number) && iconButton("more", t("seat.options", { name }), () => openSeat(session, number)),
  );
}
