// Makes and shows the links that sign another browser in as a player.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { ask, tokenOf } from "../core/players.js";
import { linkView } from "../sharing/link.js";
import { attempt } from "../ui/feedback.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { nameWord } from "../ui/words.js";

/** @import {Devices, Player, PlayerLink} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */

const POLL_MS = 1500;

/** @param {string} title @param {Content} how @param {PlayerLink} link @param {() => unknown} renew */
export function showLink(title, how, link, renew) {
  openSheet(() => ({
    title,
    body: [h("p", null, how), h("div.invitation", { "data-link": link.link }, linkView(link, renew))],
  }));
}

/** @param {string} name @param {PlayerLink} link */
export function deviceLinkText(name, { seconds }) {
  return rich(name ? "player.link_how" : "player.link_how_nameless", {
    name: nameWord(name),
    count: Math.round(Number(seconds) / 60),
  });
}

/**
 * Shows a link for another device, and polls until it has been used or has expired.
 * @param {Player} player @param {() => unknown} added Called once the other device has used the link.
 * @param {string} [table] The code of a table for it to open.
 */
export function offerDevice(player, added, table) {
  const token = tokenOf(player);
  /** @returns {Promise<string[]>} */
  const deviceIds = async () =>
    /** @type {Devices} */ (await ask("GET", "/devices", { token })).devices.map(({ id }) => id);
  attempt("link", async () => {
    const known = await deviceIds();
    /** @type {PlayerLink} */
    const link = await ask("POST", "/links", { token, body: { table }, makes: true });
    showLink(t("player.add_device"), deviceLinkText(player.name, link), link, () => offerDevice(player, added, table));
    const until = Date.now() + 1000 * Number(link.seconds);
    const watch = async () => {
      if ((await deviceIds()).some((id) => !known.includes(id))) {
        if (document.querySelector(`[data-link="${link.link}"]`)) closeSheet();
        added();
      } else if (Date.now() < until) later();
    };
    const later = () => setTimeout(() => watch().catch(() => {}), POLL_MS);
    later();
  });
}
