// Draws the list of a game's moves.

import { h } from "../core/dom.js";
import { chip } from "../ui/art.js";
import { plyText } from "./names.js";

/**
 * Lists the last `count` moves, the latest first.
 * @param {import("./session.js").Session} session @param {number} count
 */
export function logView(session, count) {
  const { history, seats } = session.table;
  const items = history
    .slice(-count)
    .reverse()
    .map((ply) => h("li", { key: ply.ply }, chip(seats[ply.seat].side), h("span", null, plyText(session, ply))));
  return items.length > 0 && h("ol.log", null, items);
}
