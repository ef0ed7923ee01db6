// Draws /games: all of a player's games, and their totals.

import { h } from "../core/dom.js";
import { saveFile } from "../core/files.js";
import { t } from "../core/i18n.js";
import { ask, me } from "../core/players.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { site } from "../core/site.js";
import { button } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, toast } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { nameWord } from "../ui/words.js";
import { GameList, gameLine, whoIs } from "./game-list.js";

/** @import {TotalView} from "../api-types.js" */
/** @import {Shelf} from "./game-list.js" */

export const styles = ["players"];

const DOWNLOAD_MS = 600_000;
const list = new GameList(20, { withTotals: true });
let downloading = false;

export function start() {
  mount(view);
  ignoreDoubleTaps();
  list.load();
}

function view() {
  setTitle(t("games.title"));
  const { shelves } = list;
  const hasFinished = Boolean(shelves?.finished.games.length);
  return [
    topBar(),
    h(
      "main.own-page",
      null,
      h(
        "div.own-head",
        null,
        h("h1", { tabindex: -1, "data-refocus": true }, t("games.title")),
        button(nameWord(me()?.name || t("player.title")), "/me", { look: "quiet", icon: "person" }),
      ),
      list.status(),
      shelves && Object.values(shelves).every((shelf) => !shelf.games.length) && h("p", null, t("games.none")),
      section(t("games.playing"), ["your_turn", "waiting"]),
      section(t("games.finished"), ["finished"]),
      totalsView(),
      hasFinished &&
        button(t(downloading ? "games.downloading" : "games.download"), download, { look: "quiet", icon: "download" }),
      site.keeping(),
      toast(),
    ),
  ];
}

/** @param {string} title @param {Shelf[]} names */
function section(title, names) {
  const { shelves } = list;
  const games = names.flatMap((name) => shelves?.[name].games ?? []);
  const longer = names.find((name) => shelves?.[name].next);
  return (
    games.length > 0 &&
    h(
      "section.panel",
      { key: names[0] },
      h("h2", null, title),
      h("ul.game-list", null, games.map(gameLine)),
      longer && button(t("games.more"), () => attempt("more", () => list.more(longer)), { look: "quiet" }),
    )
  );
}

function totalsView() {
  const played = list.totals.filter(({ won, drawn, lost }) => won + drawn + lost > 0);
  const columns = /** @type {const} */ (["won", "drawn", "lost"]);
  /** @param {TotalView} total */
  const line = (total) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        whoIs(total),
        total.won_with_help > 0 && h("small", null, t("games.helped", { count: total.won_with_help })),
      ),
      columns.map((column) => h("td", null, total[column])),
    );
  const head = [t("games.against"), ...columns.map((column) => t(`games.outcome.${column}`))];
  return (
    played.length > 0 &&
    h(
      "section.panel",
      { key: "totals" },
      h("h2", null, t("games.totals")),
      h(
        "table.totals",
        null,
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            head.map((name) => h("th", { scope: "col" }, name)),
          ),
        ),
        h("tbody", null, played.map(line)),
      ),
    )
  );
}

function download() {
  attempt("download", async () => {
    downloading = true;
    redraw();
    const file = await ask("GET", "/records", { repeatable: false, timeout: DOWNLOAD_MS }).finally(() => {
      downloading = false;
    });
    saveFile("jackrow-games.zip", file);
  });
}
