// Draws the host's controls in the lobby: the table's size, bots, and starting.

import { about, preferredLevel } from "../core/about.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasScore } from "../table/sides.js";
import { button, select } from "../ui/controls.js";
import { attempt } from "../ui/feedback.js";
import { askFirst } from "../ui/sheet.js";
import { sizeSelect } from "../ui/table-sizes.js";
import { botName } from "../ui/words.js";
import { friends } from "./friends.js";

/** @import {Session} from "../table/session.js" */

/** @param {Session} session */
export function resizeSelect(session) {
  const { seats, sides } = session.table;
  const people = seats.filter((seat) => seat.kind === "human").length;
  return sizeSelect(seats.length, sides, people, (size) => resize(session, size));
}

/**
 * Draws a button that makes the table one size larger, if there is such a size.
 * @param {Session} session @param {string} label @param {() => unknown} [then]
 */
export function growButton(session, label, then) {
  const [players] = about.tables.find(([players]) => players > session.table.seats.length) ?? [];
  return players && button(label, () => resize(session, { players }, then), { icon: "plus" });
}

/**
 * Changes the table's size. It asks first if the sides would change, since that resets their score.
 * @param {Session} session @param {{players: number, sides?: number}} size @param {() => unknown} [then]
 */
function resize(session, size, then) {
  const { table } = session;
  const keepsSides = size.sides ? size.sides === table.sides : size.players % table.sides === 0;
  const go = async () => (await session.act("PATCH", "", { body: size })) && then?.();
  if (keepsSides || !hasScore(table)) go();
  else askFirst(t("score.start_anew"), t("score.aside_warning", { sides: table.sides }), go);
}

/** @param {Session} session @param {number} number */
export function occupantSelect(session, number) {
  const { bot, invited } = session.table.seats[number];
  const seated = session.table.seats.map((seat) => seat.name);
  /** @type {[string, string][]} */
  const people = friends
    .filter(({ name }) => !seated.includes(name) && name !== invited)
    .map(({ player, name }) => [player, t("pace.invite", { name })]);
  if (invited) people.unshift(["kept", t("pace.kept_for", { name: invited })]);
  /** @type {[string, string][]} */
  const bots = about.bots.map((level) => [`bot:${level}`, botName(level)]);
  /** @param {string} occupant */
  const fill = (occupant) =>
    friends.some(({ player }) => player === occupant)
      ? session.act("PUT", `/seats/${number}/friend`, { body: { player: occupant }, repeatable: true })
      : session.act("PUT", `/seats/${number}`, { body: { occupant } });
  const label = t("seat.number", { number: number + 1 });
  const chosen = bot ? `bot:${bot}` : invited ? "kept" : "human";
  return select([["human", t("seat.open")], ...people, ...bots], chosen, fill, { "aria-label": label });
}

/** Draws the start button, or while seats are open, the ways to fill or remove them. @param {Session} session */
export function startControls(session) {
  const { seats } = session.table;
  const count = seats.filter((seat) => seat.kind !== "open" || seat.invited).length;
  if (count === seats.length) {
    if (seats.some((seat) => seat.invited)) return h("p", null, t("pace.invited"));
    return button(t("lobby.start"), () => session.act("POST", "/start"), { look: "primary", icon: "play" });
  }
  const [fitting] = about.tables.find(([players]) => players >= count) ?? [seats.length];
  const uneven = count > 1 && fitting > count;
  /** @param {string} label @param {number} players */
  const offer = (label, players) =>
    button(label, () => resize(session, { players }, () => attempt("fill", () => fillWithBots(session))), {
      key: label,
    });
  return [
    h("p", null, uneven ? t("lobby.uneven", { count }) : t("lobby.missing", { count: seats.length - count })),
    uneven && offer(t("lobby.add_bot", { players: fitting }), fitting),
    fitting === count && offer(t("lobby.shrink", { players: fitting }), fitting),
    !(uneven && fitting === seats.length) && offer(t("lobby.fill"), seats.length),
  ];
}

/** @param {Session} session */
async function fillWithBots(session) {
  const occupant = `bot:${preferredLevel()}`;
  for (const [number, seat] of session.table.seats.entries()) {
    if (seat.kind === "open" && !seat.invited) await session.send("PUT", `/seats/${number}`, { body: { occupant } });
  }
}
