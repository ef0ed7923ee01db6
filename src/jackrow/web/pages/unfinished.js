// The games that this browser has a seat in and has not seen the end of.

import { Refusal, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { noteVisit, unfinishedTables } from "../core/keyring.js";
import { redraw } from "../core/screen.js";
import { seatName } from "../table/names.js";
import { chip, icon } from "../ui/art.js";
import { nameWord } from "../ui/words.js";

/** @import {TableView} from "../api-types.js" */

const MOST = 12;

/** @type {TableView[]} */
let tables = [];

export async function loadUnfinished() {
  const found = await Promise.all(unfinishedTables().slice(0, MOST).map(look));
  tables = found.flatMap((table) => table ?? []);
  redraw();
}

/** @param {{code: string, tokens: string[]}} held @returns {Promise<TableView | null>} */
async function look({ code, tokens }) {
  for (const token of [...tokens].reverse()) {
    try {
      /** @type {TableView} */
      const table = await request("GET", `/api/tables/${code}`, { token });
      if (!table.is_over) return table;
      break;
    } catch (error) {
      if (!(error instanceof Refusal && ["no_table", "bad_token"].includes(error.reason))) return null;
    }
  }
  // The tokens stay: the same address may serve this table's database again another day.
  noteVisit(code, true);
  return null;
}

export function unfinishedView() {
  return (
    tables.length > 0 &&
    h("section.panel.unfinished", null, h("h2", null, t("home.unfinished")), h("ul", null, tables.map(item)))
  );
}

/** @param {TableView} table */
function item(table) {
  const others = table.seats.flatMap((seat, number) =>
    seat.kind === "open" || number === table.seat ? [] : seatName(table, number),
  );
  const mine = table.phase === "playing" && table.turn === table.seat;
  const state =
    table.phase === "lobby" ? t("home.in_lobby") : mine ? t("turn.yours") : t("home.moves", { count: table.ply });
  return h(
    "li",
    null,
    h(
      "a",
      { href: `/t/${table.code}` },
      chip(table.seats[table.seat ?? 0].side),
      h("strong", null, table.code),
      h("span.company", null, ...others.map((name, index) => [index > 0 && ", ", nameWord(name)])),
      h("span.tag", { "data-mine": mine }, state),
      icon("next"),
    ),
  );
}
