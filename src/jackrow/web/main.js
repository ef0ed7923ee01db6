// Loads what every page needs, then the one page that the address names.

import { about, loadAbout } from "./core/about.js";
import { here } from "./core/addresses.js";
import { moveCookies } from "./core/api.js";
import { loadLanguage } from "./core/i18n.js";
import { startApp } from "./core/installed.js";
import { reloadWhenReachable, withStyles } from "./core/loading.js";
import { claimOwnership } from "./core/owner.js";
import { loadPlayers } from "./core/players.js";
import { applyLook } from "./core/prefs.js";
import { keepPushCurrent } from "./players/push.js";
import { loadArt } from "./ui/art.js";
import { askAboutLinks } from "./ui/link-question.js";

/** @import {LinkKind} from "./ui/link-question.js" */

/**
 * Imports the module of the page that the address names.
 * @returns {Promise<{styles: string[], links?: LinkKind[], start: () => void}>} `links` are those that `start` follows.
 */
async function importPage() {
  const path = here().pathname;
  if (path === "/") return import("./pages/home.js");
  if (/^\/t\/[^/]+(\/|\/tv)?$/.test(path)) return import("./pages/table.js");
  if (path === "/games") return import("./players/games.js");
  if (path === "/me") return import("./players/player.js");
  if (path === "/rules") return import("./pages/rules.js");
  if (path === "/review") return import("./study/review.js");
  if (path === "/learn") return import("./study/learn.js");
  if (path === "/hint") return import("./study/real-board.js");
  if (path === "/guide") return import("./study/guide.js");
  await known;
  if (about.has_server && path === "/roster") return import("./players/roster.js");
  if (about.has_server && path === "/invited") return import("./players/invited.js");
  if (about.has_server && path === "/home-screen") return import("./players/home-screen.js");
  return import("./pages/missing.js");
}

applyLook();
const known = loadAbout();
Promise.all([
  withStyles(importPage()),
  loadArt(),
  known.then(loadLanguage),
  claimOwnership(),
  moveCookies().then(loadPlayers),
]).then(async ([page]) => {
  await askAboutLinks(page.links ?? []);
  page.start();
  if (!about.has_server) return;
  startApp();
  keepPushCurrent();
}, reloadWhenReachable);
