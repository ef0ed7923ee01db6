// Draws /home-screen. In Safari it says how to add jackrow to the home screen. In the installed app it is the first
// page, and signs in with the links that the manifest brought, since an iPhone gives an app storage of its own.

import { fileAddress, fragment, goTo } from "../core/addresses.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isInstalled } from "../core/installed.js";
import { loadPlayers, me, players, switchTo } from "../core/players.js";
import { mount, setTitle } from "../core/screen.js";
import { load, save } from "../core/storage.js";
import { button, textForm } from "../ui/controls.js";
import { attempt, toast } from "../ui/feedback.js";
import { plainPage } from "../ui/frame.js";

export const styles = ["home-screen"];

export async function start() {
  if (!isInstalled()) return mount(stepsView);
  // Some iPhones copy Safari's cookies, and following the links would then sign Safari out.
  if (players.length || load("home_screen_ready", false)) return goOn();
  mount(() => toast());
  for (const link of fragment().getAll("link")) {
    await attempt(
      "link",
      () => signIn(link),
      () => {},
    );
  }
  if (players.length) goOn();
  else mount(strangerView);
}

/** @param {string} link */
async function signIn(link) {
  await request("POST", "/api/devices", { body: { link, cookie: true }, makes: true });
  await loadPlayers();
}

function goOn() {
  const player = me();
  if (player) switchTo(player);
  save("home_screen_ready", true);
  goTo("/", "replace");
}

function stepsView() {
  setTitle(t("install.title"));
  const steps = [t("install.share"), t("install.add"), t("install.turn_on")].map((step) => h("li", null, step));
  return plainPage(
    t("install.title"),
    h("img.app-icon", { src: fileAddress("art/icon-192.png"), alt: "" }),
    h("p", null, t("push.home_screen")),
    h("ol.install-steps", null, steps),
    button(t("games.title"), "/games", { look: "quiet" }),
  );
}

function strangerView() {
  setTitle();
  const paste = (/** @type {string} */ text) =>
    attempt("link", () => signIn((/link=([\w.-]+)/.exec(text)?.[1] ?? text).slice(0, 100)).then(goOn));
  const input = { "aria-label": t("install.link"), placeholder: t("install.link"), autocapitalize: "none" };
  const names = { games: t("games.title"), add: t("player.add_device") };
  return plainPage(
    t("install.played_before"),
    h("p", null, t("install.bring_games", names)),
    textForm("paste-link", input, t("install.sign_in"), paste),
    button(t("install.new_here"), goOn, { look: "primary" }),
    toast(),
  );
}
