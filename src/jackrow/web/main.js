// Loads what every page needs, then the one page that the address names.

import { loadAbout } from "./core/about.js";
import { fileAddress, here } from "./core/addresses.js";
import { fetchEdition, moveCookies } from "./core/api.js";
import { loadLanguage } from "./core/i18n.js";
import { startApp } from "./core/installed.js";
import { claimOwnership } from "./core/owner.js";
import { loadPlayers } from "./core/players.js";
import { applyLook } from "./core/prefs.js";
import { keepPushCurrent } from "./players/push.js";
import { loadArt } from "./ui/art.js";
import { askAboutLinks } from "./ui/link-question.js";

/** @import {LinkKind} from "./ui/link-question.js" */

/** @returns {Promise<{styles: string[], links?: LinkKind[], start: () => void}>} `links` are those that `start` follows. */
function importPage() {
  const path = here().pathname;
  if (path === "/") return import("./pages/home.js");
  if (/^\/t\/[^/]+(\/|\/tv)?$/.test(path)) return import("./pages/table.js");
  if (path === "/games") return import("./players/games.js");
  if (path === "/me") return import("./players/player.js");
  if (path === "/roster") return import("./players/roster.js");
  if (path === "/invited") return import("./players/invited.js");
  if (path === "/home-screen") return import("./players/home-screen.js");
  if (path === "/rules") return import("./pages/rules.js");
  if (path === "/review") return import("./study/review.js");
  if (path === "/learn") return import("./study/learn.js");
  if (path === "/hint") return import("./study/hint.js");
  return import("./pages/missing.js");
}

/** @param {string} name */
function loadStyle(name) {
  return new Promise((onload, onerror) => {
    const href = fileAddress(`styles/${name}.css`);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}

async function loadPage() {
  const page = await importPage();
  await Promise.all(page.styles.map(loadStyle));
  return page;
}

applyLook();
Promise.all([
  loadPage(),
  loadArt(),
  loadAbout().then(loadLanguage),
  claimOwnership(),
  moveCookies().then(loadPlayers),
]).then(
  async ([page]) => {
    await askAboutLinks(page.links ?? []);
    page.start();
    startApp();
    keepPushCurrent();
  },
  (error) => {
    // The network dropped half way. A browser remembers a failed import, so only a fresh load mends it,
    // and that has to wait for the server, or the browser's own error page takes over.
    console.error(error);
    setInterval(
      () =>
        fetchEdition().then(
          () => location.reload(),
          () => {},
        ),
      3000,
    );
  },
);
