// Draws /me: a player's name and devices, and who else plays in this browser.

import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { dropToken } from "../core/keyring.js";
import { isOwner } from "../core/owner.js";
import { ask, followLink, loadPlayers, me, newPlayer, players, rename, switchTo, tokenOf } from "../core/players.js";
import { setPrefs } from "../core/prefs.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { site } from "../core/site.js";
import { exposure } from "../sharing/exposure.js";
import { icon } from "../ui/art.js";
import { button, textForm } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { attempt, flash, toast } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { askFirst, closeSheet, openSheet } from "../ui/sheet.js";
import { nameWord } from "../ui/words.js";
import { dateText } from "./game-list.js";
import { offerDevice, showLink } from "./links.js";
import { ownerLinkText } from "./owner-links.js";
import { pushView } from "./push.js";

/** @import {DeviceView, Player} from "../api-types.js" */

export const styles = ["players", "lobby", "network"];
/** @type {import("../ui/link-question.js").LinkKind[]} */
export const links = ["link"];

/** @type {DeviceView[]} */
let devices = [];
let owns = false;

export async function start() {
  mount(view);
  ignoreDoubleTaps();
  await arrive();
  owns = await isOwner();
  exposure.load();
  redraw();
}

async function arrive() {
  await attempt("link", async () => {
    const player = await followLink();
    if (!player) return;
    const { name } = player;
    flash(name ? rich("player.signed_in", { name: nameWord(name) }) : t("player.signed_in_nameless"), "news");
  });
  await refresh();
}

async function refresh() {
  await loadPlayers();
  const player = me();
  const listed = player ? (await ask("GET", "/devices")).devices : [];
  if (player === me()) devices = listed;
  redraw();
}

/** @param {string} name @param {() => Promise<unknown>} action */
function change(name, action) {
  return attempt(name, () => action().finally(refresh));
}

function view() {
  setTitle(t("player.title"));
  const player = me();
  return [
    topBar(),
    h(
      "main.own-page",
      null,
      h(
        "div.own-head",
        null,
        h("h1", { tabindex: -1, "data-refocus": true }, player?.name ? nameWord(player.name) : t("player.title")),
        player && button(t("games.title"), "/games", { icon: "next", look: "quiet" }),
      ),
      player
        ? [nameView(player), about.has_server && [pushView(), devicesView(player)], othersView(player)]
        : h(
            "section.panel",
            null,
            h("p", null, t("player.none")),
            about.has_server ? h("p.note", null, t("player.lost")) : site.keeping(),
          ),
      h(
        "div.buttons",
        null,
        owns && button(t("roster.title"), "/roster", { look: "quiet", icon: "people" }),
        player && button(t("player.forget"), () => forget(player), { look: "quiet", icon: "leave" }),
      ),
      toast(),
    ),
  ];
}

/** @param {string} label @param {string} value */
function nameInput(label, value) {
  return { "aria-label": label, placeholder: label, value, maxlength: about.name_length };
}

/** @param {Player} player */
function nameView(player) {
  /** @param {string} name */
  const save = async (name) => (await change("name", () => rename(player, name))) && flash(t("player.renamed"), "news");
  const form = textForm("rename", nameInput(t("lobby.your_name"), player.name), t("player.save"), save);
  return h("section.panel", { key: player.id }, h("h2", null, t("lobby.your_name")), form);
}

/** @param {Player} player */
function devicesView(player) {
  const added = () => refresh().then(() => flash(t("player.device_added"), "news"));
  return h(
    "section.panel",
    { key: "devices" },
    h("h2", null, t("player.devices")),
    player.owner_link_at &&
      h("p.aside", null, h("span", null, ownerLinkText(player), " ", t("player.owner_link_advice"))),
    h(
      "ul.game-list",
      null,
      devices.map((device) => deviceLine(player, device)),
    ),
    h(
      "div.buttons",
      null,
      button(t("player.add_device"), () => offerDevice(player, added), { icon: "phone" }),
      button(t("player.recovery"), askForRecovery, { icon: "link" }),
    ),
  );
}

/** @param {Player} player @param {DeviceView} device */
function deviceLine(player, device) {
  const label = device.is_recovery ? t("player.recovery") : device.label || t("player.some_device");
  const action = t(device.is_recovery ? "player.end_link" : "player.sign_out");
  const end = async () => {
    const hadRecovery = hasRecovery();
    const ended = await change("device", async () => {
      await gone(ask("DELETE", `/devices/${device.id}`));
      if (device.is_this) leaveBrowser(player);
    });
    if (ended && hadRecovery && !hasRecovery() && !device.is_this && !device.is_recovery) offerRecovery();
  };
  const when = device.is_this ? t("player.this_device") : t("player.used", { date: dateText(device.used_at) });
  return h(
    "li.game-line",
    { key: device.id },
    icon(device.is_recovery ? "link" : "phone"),
    h("span.game-text", null, label, h("small", null, when)),
    button(action, () => askFirst(action, endWarning(device), end), {
      look: "quiet",
      "aria-label": `${action}: ${label}`,
    }),
  );
}

/** @param {DeviceView} device */
function endWarning({ is_recovery, is_this }) {
  if (is_recovery) return t("player.end_link_warning");
  if (devices.length === 1) return t("player.last_warning");
  // The last device leaves the link alone, since that is then the only way back.
  const endsLink = hasRecovery() && devices.length > 2;
  const link = t(is_this ? "player.ends_link_here" : "player.ends_link");
  return [t("player.sign_out_warning"), endsLink && ` ${link}`];
}

function hasRecovery() {
  return devices.some((device) => device.is_recovery);
}

function makeRecovery() {
  change("link", async () => {
    const link = await ask("POST", "/links", { body: { kind: "recovery" }, makes: true });
    showLink(t("player.recovery"), t("player.recovery_how"), link, makeRecovery);
  });
}

function askForRecovery() {
  if (hasRecovery()) askFirst(t("player.new_link"), t("player.new_link_warning"), makeRecovery);
  else makeRecovery();
}

function offerRecovery() {
  const buttons = [button(t("follow.no"), closeSheet), button(t("player.new_link"), makeRecovery, { look: "primary" })];
  const body = [h("p", null, t("player.link_ended")), h("div.buttons", null, buttons)];
  openSheet(() => ({ title: t("player.recovery"), body }));
}

/** @param {Player} current */
function othersView(current) {
  /** @param {Player} [player] */
  const become = async (player) => {
    if (player) switchTo(player);
    devices = [];
    closeSheet();
  };
  /** @param {Player} player */
  const switchButton = (player) =>
    button(rich("player.switch", { name: nameWord(player.name) }), () => change("switch", () => become(player)), {
      icon: "person",
    });
  /** @param {string} name */
  const add = (name) => change("add", () => newPlayer(name).then(become));
  const askName = () =>
    openSheet(() => ({
      title: t("player.add"),
      body: textForm("rename", nameInput(t("player.name"), ""), t("player.save"), add),
    }));
  return h(
    "section.panel",
    { key: "others" },
    h("h2", null, t("player.others")),
    h("p.note", null, t("player.others_note")),
    h(
      "div.buttons",
      null,
      players.filter((player) => player !== current).map(switchButton),
      button(t("player.add"), askName, { icon: "plus" }),
    ),
  );
}

/** @param {Player} player */
function forget(player) {
  const go = () =>
    change("forget", async () => {
      await gone(ask("DELETE", "", { token: tokenOf(player), timeout: 120_000 }));
      leaveBrowser(player);
      flash(t("player.forgotten"), "news");
    });
  askFirst(t("player.forget"), t("player.forget_warning"), go);
}

/**
 * Treats "signed out" as success. If a deletion's first answer was lost, its repeat finds the key already gone.
 * @param {Promise<unknown>} ending
 */
function gone(ending) {
  return ending.catch((error) => {
    if (error.reason !== "signed_out") throw error;
  });
}

/** @param {Player} player */
function leaveBrowser(player) {
  dropToken(`@${player.id}`);
  setPrefs({ player: "", name: "" });
}
