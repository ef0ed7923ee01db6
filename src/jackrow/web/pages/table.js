// Draws /t/CODE and /t/CODE/tv: the lobby or the game, whichever the table is at.

import { dropFragment, fragment, here } from "../core/addresses.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { tokensFor } from "../core/keyring.js";
import { reloadIfUpgraded, reloadWhenReachable, withStyles } from "../core/loading.js";
import { ensurePlayer, followLink, noteName, tokenOf } from "../core/players.js";
import { followRemote } from "../core/remote.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { tabTitle, watchForAlerts } from "../table/alerts.js";
import { watchDeal } from "../table/deal.js";
import { watchForMissed } from "../table/missed.js";
import { watchForNews } from "../table/news.js";
import { isSlow } from "../table/pace.js";
import { Session } from "../table/session.js";
import { watchTableLink } from "../table/table-link.js";
import { keepAwake } from "../ui/awake.js";
import { button } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, explain, toast } from "../ui/feedback.js";
import { plainPage } from "../ui/frame.js";
import { closeSheet } from "../ui/sheet.js";

/** @typedef {{view: () => import("../core/dom.js").Content, invitesSecondTap?: (pressed: Element) => boolean}} Part */

export const styles = ["sides", "lobby", "network"];
/** @type {import("../ui/link-question.js").LinkKind[]} */
export const links = ["link", "claim"];

const PARTS = { lobby: () => import("../lobby/lobby.js"), game: () => import("../game/game.js") };

/**
 * The lobby and the game, once loaded. Each is null while it loads.
 * @type {Partial<Record<keyof typeof PARTS, Part | null>>}
 */
const parts = {};

export function start() {
  const [, , code, screen] = here().pathname.split("/");
  const session = new Session(code.toUpperCase(), screen === "tv");
  session.listen(() => fetchParts(session));
  session.listen((before) => before && before.phase !== session.table.phase && closeSheet());
  watchDeal(session);
  watchForMissed(session);
  watchForNews(session);
  watchForAlerts(session);
  watchTableLink(session);
  ignoreDoubleTaps((pressed) => Boolean(parts.game?.invitesSecondTap?.(pressed)));
  mount(() => view(session));
  session.connect();
  if (session.isTv) followRemote();
  arrive(session);
}

/**
 * Loads the lobby or the game, whichever is on show, and the other once it is likely to be next. That keeps a first
 * load small.
 * @param {Session} session
 */
function fetchParts(session) {
  const { phase } = session.table;
  if (phase !== "lobby" || session.isMember || session.waiter || session.isTv) fetchPart(session, "game");
  if (phase !== "playing") fetchPart(session, "lobby");
}

/** @param {Session} session @param {keyof typeof PARTS} name */
async function fetchPart(session, name) {
  if (name in parts) return;
  // After an upgrade, it would not fit the scripts that are already here.
  if (Object.values(parts).some(Boolean)) reloadIfUpgraded().catch(() => {});
  parts[name] = null;
  /** @type {Promise<{styles: string[], open: (session: Session) => Part}>} */
  const imported = PARTS[name]();
  parts[name] = (await withStyles(imported).then(({ open }) => open(session), reloadWhenReachable)) ?? null;
  redraw();
}

/** @param {Session} session */
function view(session) {
  keepAwake(
    session.ready && !session.closed && (session.isTv || (session.table.phase === "playing" && !isSlow(session.table))),
  );
  setTitle(tabTitle(session), session.code);
  if (session.closed && session.refusal) {
    const home = button(t("menu.home"), "/", { look: "primary" });
    const wasHere = session.refusal.reason === "no_table" && !session.isTv && tokensFor(session.code).length > 0;
    const text = wasHere ? t("table.deleted") : explain(session.refusal);
    return plainPage(t("table.closed"), h("p", null, text), wasHere && button(t("games.title"), "/games"), home);
  }
  const part = session.ready && parts[session.table.phase === "lobby" ? "lobby" : "game"];
  if (!part) {
    return plainPage(t("link.connecting"), session.refusal && h("p", null, explain(session.refusal)), toast());
  }
  return part.view();
}

/** Follows the link in the address, if it brings a player or a seat to this device. @param {Session} session */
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
    // Someone who had no name has got the seat's.
    if (player && !player.name) noteName(player, session.table.seats[seat].name);
  });
}
