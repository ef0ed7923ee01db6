// Shows a player's few most pressing games on the start page.

import { addressOf } from "../core/addresses.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { tablesToAdopt } from "../core/keyring.js";
import { me, players } from "../core/players.js";
import { icon } from "../ui/art.js";
import { nameWord } from "../ui/words.js";
import { GameList, gameLine } from "./game-list.js";

const LINES = 3;

/** Starts loading the games, and returns their view. Its size never changes, so no button moves when they arrive. */
export function topGames() {
  if (!me() && !tablesToAdopt([]).length) {
    // Back, from a first game, may bring this page up as it was left.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    return () => null;
  }
  const list = new GameList(LINES);
  list.load();
  return () =>
    h(
      "section.panel.top-games",
      null,
      h("h2", null, h("a", { href: addressOf("/games") }, t("games.title"), whose(), icon("next"))),
      list.status() || lines(list),
    );
}

/** Names the list's player on a shared device, so that nobody takes it for their own with games missing. */
function whose() {
  const name = me()?.name;
  return players.length > 1 && name && h("small", null, nameWord(name));
}

/** @param {GameList} list */
function lines({ shelves }) {
  if (!shelves) return null;
  const { your_turn, waiting, finished } = shelves;
  const others = [...waiting.games, ...finished.games];
  const urgent = others.filter((game) => game.is_news || game.is_invitation);
  // Each look into "Play with friends" leaves an empty lobby behind.
  const begun = others.filter((game) => game.others.length || game.pace === "slow");
  const games = [...new Set([...your_turn.games, ...urgent, ...begun, ...others])].slice(0, LINES);
  return games.length ? h("ul.game-list", null, games.map(gameLine)) : h("p.note", null, t("games.none"));
}
