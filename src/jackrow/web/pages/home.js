// Draws the start page.

import { about } from "../core/about.js";
import { addressOf, goTo } from "../core/addresses.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs, setPrefs } from "../core/prefs.js";
import { followRemote } from "../core/remote.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { site } from "../core/site.js";
import { ownerLinkNews } from "../players/owner-links.js";
import { topGames } from "../players/top-games.js";
import { todayLine } from "../study/today.js";
import { chip, icon, logo } from "../ui/art.js";
import { playingCard } from "../ui/card.js";
import { button, segments, textForm } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, toast } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { openLobby, playBots } from "../ui/new-table.js";
import { levelName } from "../ui/words.js";
import { openTvCode } from "./tv-code.js";

export const styles = ["home", "tv-code", "players"];

const FAN = ["7C", "QH", "AS", "KC", "JD"];

export function start() {
  const games = topGames();
  const news = ownerLinkNews();
  const today = todayLine();
  mount(() => view([news(), today(), games()]));
  followRemote();
  // A code may hold the same letter twice in a row.
  ignoreDoubleTaps((pressed) => pressed.matches(".keypad *"));
}

/** @param {import("../core/dom.js").Content} games */
function view(games) {
  setTitle();
  // The random bot is for measuring other bots against, and no opponent for a person.
  const bots = about.bots.filter((bot) => bot !== "random");
  const level = bots.includes(prefs.level) ? prefs.level : bots[0];
  /** @type {[string, string][]} */
  const levels = bots.map((bot) => [bot, levelName(bot)]);
  const code = { "aria-label": t("home.code"), placeholder: t("home.code"), autocapitalize: "characters" };
  return [
    topBar(
      h(
        "a.icon-button",
        { href: addressOf("/me"), "aria-label": t("player.title"), title: t("player.title") },
        icon("person"),
      ),
    ),
    h(
      "main.home",
      null,
      h("div.hero", null, fan(), h("h1", null, logo()), h("p", null, t("home.tagline"))),
      h(
        "div.ways",
        null,
        games,
        h(
          "div.panel",
          null,
          button(t("home.play_bot"), () => playBots({ seats: ["human", `bot:${level}`] }), {
            look: "primary",
            icon: "play",
          }),
          segments(t("home.level"), levels, level, chooseLevel),
        ),
        h(
          "div.panel",
          null,
          h(
            "div.buttons",
            null,
            button(t("home.friends"), () => (about.has_server ? openLobby(4) : site.explainFriends()), {
              icon: "people",
            }),
            button(t("home.together"), () => openLobby(2, "#together"), { icon: "phone" }),
          ),
          about.has_server && textForm("by-code", code, t("home.join"), join),
        ),
        h(
          "nav.buttons",
          null,
          button(t("rules.title"), "/rules", { look: "quiet", icon: "book" }),
          button(t("learn.title"), "/learn", { look: "quiet", icon: "graph" }),
          button(t("advice.title"), "/hint", { look: "quiet", icon: "hint" }),
          about.has_server && button(t("tv.title"), openTvCode, { look: "quiet", icon: "tv" }),
        ),
      ),
      toast(),
    ),
    h("footer.small-print", null, site.footnote(), t("home.trademark")),
  ];
}

function fan() {
  const cards = FAN.map((card, index) => h("span.fanned", { vars: { fan: index - 2 } }, playingCard(card)));
  const chips = [0, 1, 2].map((side) => chip(side));
  return h("div.fan", { "aria-hidden": true }, cards, h("span.fan-chips", null, chips));
}

/** @param {string} level */
function chooseLevel(level) {
  setPrefs({ level });
  redraw();
}

/** @param {string} typed A code as it was heard, or a whole link. */
function join(typed) {
  const code = encodeURIComponent((/\/t\/(\w+)/.exec(typed)?.[1] ?? typed).replace(/[\s./-]/g, "").toUpperCase());
  attempt("join", async () => {
    await request("GET", `/api/tables/${code || "-"}`);
    goTo(`/t/${code}`);
  });
}
