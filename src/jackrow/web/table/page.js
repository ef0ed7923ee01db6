// /t/CODE and /t/CODE/tv: the lobby or the game, whichever the table is at.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { followRemote } from "../core/remote.js";
import { mount, setTitle } from "../core/screen.js";
import { keepAwake } from "../ui/awake.js";
import { button } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, explain, toast } from "../ui/feedback.js";
import { plainPage } from "../ui/frame.js";
import { closeSheet } from "../ui/sheet.js";
import { tabTitle, watchForAlerts } from "./alerts.js";
import { runClock } from "./clock.js";
import { gameView } from "./game.js";
import { watchInvitation } from "./invitation.js";
import { listenForKeys } from "./keys.js";
import { lobbyView } from "./lobby.js";
import { watchForNews } from "./news.js";
import { Session } from "./session.js";
import { watchForTips } from "./tips.js";
import { Turn } from "./turn.js";

export const styles = ["sides", "lobby", "game-layout", "game", "hand", "result", "network"];

export function start() {
  const [, , code, screen] = location.pathname.split("/");
  const session = new Session(code.toUpperCase(), screen === "tv");
  const turn = new Turn(session);
  session.listeners.push((before) => before && before.phase !== session.table.phase && closeSheet());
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
  if (session.isTv) followRemote();
  claimSeat(session);
  addEventListener("hashchange", () => claimSeat(session));
}

/** @param {Turn} turn */
function view(turn) {
  const { session } = turn;
  keepAwake(session.ready && !session.closed && (session.isTv || session.table.phase === "playing"));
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

/** @param {Session} session */
function claimSeat(session) {
  const key = new URLSearchParams(location.hash.slice(1)).get("claim");
  if (!key) return;
  history.replaceState(null, "", location.pathname);
  attempt("claim", async () => {
    const { token } = await request("POST", `${session.path}/claims`, { body: { key } });
    await session.adopt(token);
  });
}
