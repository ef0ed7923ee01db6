// /t/CODE and /t/CODE/tv: the lobby or the game, whichever the table is at.

import { dropFragment, fragment, here } from "../core/addresses.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { ensurePlayer, followLink, rename, tokenOf } from "../core/players.js";
import { followRemote } from "../core/remote.js";
import { mount, setTitle } from "../core/screen.js";
import { gameView } from "../game/game.js";
import { listenForKeys } from "../game/keys.js";
import { watchOtherGames } from "../game/other-games.js";
import { watchForTips } from "../game/tips.js";
import { Turn } from "../game/turn.js";
import { watchFriends } from "../lobby/friends.js";
import { lobbyView } from "../lobby/lobby.js";
import { tabTitle, watchForAlerts } from "../table/alerts.js";
import { runClock } from "../table/clock.js";
import { watchDeal } from "../table/deal.js";
import { watchInvitation } from "../table/invitation.js";
import { watchForNews } from "../table/news.js";
import { isSlow } from "../table/pace.js";
import { Session } from "../table/session.js";
import { keepAwake } from "../ui/awake.js";
import { button } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, explain, toast } from "../ui/feedback.js";
import { plainPage } from "../ui/frame.js";
import { closeSheet } from "../ui/sheet.js";

export const styles = ["sides", "lobby", "game-layout", "game", "hand", "result", "network"];
/** @type {import("../ui/link-question.js").LinkKind[]} */
export const links = ["link", "claim"];

export function start() {
  const [, , code, screen] = here().pathname.split("/");
  const session = new Session(code.toUpperCase(), screen === "tv");
  const turn = new Turn(session);
  session.listeners.push((before) => before && before.phase !== session.table.phase && closeSheet());
  watchDeal(session);
  watchForNews(session);
  watchForAlerts(session);
  watchForTips(turn);
  watchInvitation(session);
  runClock(session);
  listenForKeys(turn);
  ignoreDoubleTaps(
    (pressed) => pressed.matches(".space") && turn.step.name === "staged" && turn.step.ways.length === 1,
  );
  mount(() => view(turn));
  session.connect();
  watchOtherGames(session);
  watchFriends(session);
  if (session.isTv) followRemote();
  arrive(session);
}

/** @param {Turn} turn */
function view(turn) {
  const { session } = turn;
  keepAwake(
    session.ready && !session.closed && (session.isTv || (session.table.phase === "playing" && !isSlow(session.table))),
  );
  setTitle(tabTitle(session), session.code);
  if (session.closed && session.refusal) {
    const home = button(t("menu.home"), "/", { look: "primary" });
    return plainPage(t("table.closed"), h("p", null, explain(session.refusal)), home);
  }
  if (!session.ready) {
    return plainPage(t("link.connecting"), session.refusal && h("p", null, explain(session.refusal)), toast());
  }
  return session.table.phase === "lobby" ? lobbyView(session) : gameView(turn);
}

/** By a link that brings a player or a seat to this device. @param {Session} session */
function arrive(session) {
  const key = fragment().get("claim");
  attempt("arrive", async () => {
    if (await followLink()) session.connect();
    if (!key) return;
    const player = await ensurePlayer();
    const claim = request("POST", `${session.path}/claims`, { token: tokenOf(player), body: { key }, makes: true });
    // The link stays in the address until it is answered, so that a reload meanwhile asks again.
    const { seat, token } = await claim.finally(() => dropFragment());
    await session.adopt(token);
    const { name } = session.table.seats[seat];
    if (player && !player.name && name) await rename(player, name);
  });
}
