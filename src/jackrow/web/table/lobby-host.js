// The host's part of the lobby: the table's size, bots, and starting.

import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { button, select } from "../ui/controls.js";
import { attempt } from "../ui/feedback.js";
import { sizeSelect } from "../ui/table-sizes.js";
import { botName } from "../ui/words.js";

/** @import {PublicView} from "../api-types.js" */
/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function resizeSelect(session) {
  const { seats, sides } = session.table;
  const people = seats.filter((seat) => seat.kind === "human").length;
  return sizeSelect(seats.length, sides, people, (body) => session.act("PATCH", "", { body }));
}

/** @param {Session} session @param {number} number */
export function occupantSelect(session, number) {
  const { bot } = session.table.seats[number];
  /** @type {[string, string][]} */
  const bots = about.bots.map((level) => [`bot:${level}`, botName(level)]);
  const fill = (/** @type {string} */ occupant) => session.act("PUT", `/seats/${number}`, { body: { occupant } });
  const label = t("seat.number", { number: number + 1 });
  return select([["human", t("seat.open")], ...bots], bot ? `bot:${bot}` : "human", fill, { "aria-label": label });
}

/** Start, or the ways to a full table. @param {Session} session */
export function startControls(session) {
  const { seats } = session.table;
  const count = seats.filter((seat) => seat.kind !== "open").length;
  if (count === seats.length) {
    return button(t("lobby.start"), () => session.act("POST", "/start"), { look: "primary", icon: "play" });
  }
  const [fitting] = about.tables.find(([players]) => players >= count) ?? [seats.length];
  const uneven = count > 1 && fitting > count;
  /** @param {string} label @param {number} players */
  const offer = (label, players) =>
    button(label, () => attempt("fill", () => fillTable(session, players)), { key: label });
  return [
    h("p", null, uneven ? t("lobby.uneven", { count }) : t("lobby.missing", { count: seats.length - count })),
    uneven && offer(t("lobby.add_bot", { players: fitting }), fitting),
    fitting === count && offer(t("lobby.shrink", { players: fitting }), fitting),
    !(uneven && fitting === seats.length) && offer(t("lobby.fill"), seats.length),
  ];
}

/** Makes the table this size, with a bot in each seat left over. @param {Session} session @param {number} players */
async function fillTable(session, players) {
  /** @type {PublicView} */
  const { seats } = await session.send("PATCH", "", { body: { players } });
  const occupant = `bot:${about.bots.includes(prefs.level) ? prefs.level : "medium"}`;
  for (const [number, seat] of seats.entries()) {
    if (seat.kind === "open") await session.send("PUT", `/seats/${number}`, { body: { occupant } });
  }
}
