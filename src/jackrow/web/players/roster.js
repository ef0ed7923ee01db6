// Draws /roster, where the owner sees all players and tables, and can make a link that signs anyone back in.

import { addressOf } from "../core/addresses.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isOwner } from "../core/owner.js";
import { mount, setTitle } from "../core/screen.js";
import { exposure } from "../sharing/exposure.js";
import { icon } from "../ui/art.js";
import { button, textForm } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, toast } from "../ui/feedback.js";
import { plainPage, topBar } from "../ui/frame.js";
import { backupsView, loadBackups } from "./backups.js";
import { dateText, whoIs } from "./game-list.js";
import { invitedView } from "./invited.js";
import { deviceLinkText, showLink } from "./links.js";

/** @import {ListedPlayer, ListedTable} from "../api-types.js" */

export const styles = ["players", "lobby", "network"];

const PAGE = 50;
const lists = { players: /** @type {ListedPlayer[]} */ ([]), tables: /** @type {ListedTable[]} */ ([]) };
const hasMore = { players: false, tables: false };
let wantedName = "";

export async function start() {
  setTitle(t("roster.title"));
  if (!(await isOwner())) return mount(() => plainPage(t("roster.title"), h("p", null, t("error.owner_only"))));
  exposure.load();
  await Promise.all([load("players"), load("tables"), loadBackups()]);
  mount(view);
  ignoreDoubleTaps();
}

/** @param {"players" | "tables"} kind */
function load(kind, skip = 0) {
  return attempt(kind, async () => {
    const query = `skip=${skip}&name=${encodeURIComponent(wantedName)}`;
    const found = (await request("GET", `/api/owner/${kind}?${query}`, { repeatable: true }))[kind];
    lists[kind] = [...lists[kind].slice(0, skip), ...found];
    hasMore[kind] = found.length === PAGE;
  });
}

function view() {
  /** @param {string} name */
  const search = (name) => {
    wantedName = name;
    load("players");
  };
  const input = { "aria-label": t("player.name"), placeholder: t("player.name"), required: false, maxlength: 40 };
  /** @param {"players" | "tables"} kind */
  const more = (kind) =>
    hasMore[kind] && button(t("games.more"), () => load(kind, lists[kind].length), { look: "quiet" });
  return [
    topBar(),
    h(
      "main.own-page",
      null,
      h("h1", { tabindex: -1, "data-refocus": true }, t("roster.title")),
      backupsView(),
      invitedView(),
      h("p", null, t("roster.how")),
      h(
        "section.panel",
        null,
        h("h2", null, t("menu.players")),
        textForm("search", input, t("roster.find"), search),
        h("ul.game-list", null, lists.players.map(playerLine)),
        more("players"),
      ),
      h(
        "section.panel",
        null,
        h("h2", null, t("roster.tables")),
        h("ul.game-list", null, lists.tables.map(tableLine)),
        more("tables"),
      ),
      toast(),
    ),
  ];
}

/**
 * Makes and shows a link that gives a player or a seat back to its person.
 * @param {string} name @param {string} path
 */
function giveBack(name, path) {
  attempt("link", async () => {
    const link = await request("POST", `/api/owner/${path}/links`, { makes: true });
    showLink(t("roster.give_back"), deviceLinkText(name, link), link, () => giveBack(name, path));
  });
}

/** @param {ListedPlayer} player */
function playerLine({ id, name, created_at, used_at }) {
  const when = t("roster.since", { since: dateText(created_at), date: dateText(used_at || created_at) });
  return h(
    "li",
    { key: id },
    h(
      "button.game-line",
      { type: "button", onclick: () => giveBack(name, `players/${id}`) },
      icon("person"),
      h("span.game-text", null, h("span.company", null, whoIs({ name, bot: null })), h("small", null, when)),
      icon("link"),
    ),
  );
}

/** @param {ListedTable} table */
function tableLine({ code, phase, changed_at, seats }) {
  const state = t(phase === "lobby" ? "games.in_lobby" : phase === "over" ? "games.over" : "games.running");
  const seated = seats.map((seat) =>
    seat.is_person
      ? button(whoIs(seat), () => giveBack(seat.name, `tables/${code}/seats/${seat.seat}`), {
          look: "quiet",
          icon: "link",
        })
      : h("span.note", null, whoIs(seat)),
  );
  return h(
    "li.roster-table",
    { key: code },
    h(
      "a.game-line",
      { href: addressOf(`/t/${code}`) },
      h("span.game-text", null, h("strong", null, code), h("small", null, dateText(changed_at))),
      h("span.tag", null, state),
    ),
    h("div.buttons", null, seated),
  );
}
