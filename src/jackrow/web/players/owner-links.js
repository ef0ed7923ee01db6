// Tells a player that the server's owner has made a link that signs in as them.

import { h } from "../core/dom.js";
import { moment, rich, t } from "../core/i18n.js";
import { players } from "../core/players.js";
import { load, save } from "../core/storage.js";
import { button } from "../ui/controls.js";
import { nameWord } from "../ui/words.js";

/** @import {Player} from "../api-types.js" */

/** @param {Player} player */
export function ownerLinkText({ name, owner_link_at: at }) {
  const when = at && moment(at, { dateStyle: "medium", timeStyle: "short" });
  return when && rich(name ? "player.owner_link" : "player.owner_link_nameless", { name: nameWord(name), when });
}

/** Returns a view for the start page of the links that this browser has not yet told of, and marks them as told. */
export function ownerLinkNews() {
  /** @type {Record<string, number>} */
  const told = load("owner_links", {});
  const untold = players.filter(({ id, owner_link_at }) => owner_link_at && owner_link_at !== told[id]);
  if (untold.length) save("owner_links", Object.fromEntries(players.map((each) => [each.id, each.owner_link_at])));
  return () =>
    untold.map((player) =>
      h("div.aside", null, h("p", null, ownerLinkText(player)), button(t("player.devices"), "/me")),
    );
}
