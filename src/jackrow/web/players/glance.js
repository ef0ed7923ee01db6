// On the start page: the few games that matter most.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { tablesToAdopt } from "../core/keyring.js";
import { me } from "../core/players.js";
import { icon } from "../ui/art.js";
import { GameList, gameLine } from "./game-list.js";

const LINES = 3;

/** Its room is there from the first drawing and never changes, so no button moves when the games arrive. */
export function glanceAtGames() {
  if (!me() && !tablesToAdopt([]).length) {
    // Back, from a first game, may bring this page up as it was left.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    return () => null;
  }
  const list = new GameList(LINES);
  list.load();
  return () =>
    h(
      "section.panel.glance",
      null,
      h("h2", null, h("a", { href: "/games" }, t("games.title"), icon("next"))),
      list.status() || lines(list),
    );
}

/** @param {GameList} list */
function lines({ shelves }) {
  if (!shelves) return null;
  const { your_turn, waiting, finished } = shelves;
  const others = [...waiting.games, ...finished.games];
  const urgent = others.filter((game) => game.is_news || game.is_invitation);
  const games = [...new Set([...your_turn.games, ...urgent, ...others])].slice(0, LINES);
  return games.length ? h("ul.game-list", null, games.map(gameLine)) : h("p.note", null, t("games.none"));
}
