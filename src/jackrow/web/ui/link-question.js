// Asks before following a link that gives a player, a seat or access. A mail scanner loads links too, and may run their
// scripts, so each waits for a tap.

import { fragment, reloadOnLink } from "../core/addresses.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { mount, setTitle } from "../core/screen.js";
import { button } from "./controls.js";
import { plainPage } from "./frame.js";

/** @typedef {"link" | "claim" | "key"} LinkKind Its name in the address: for a player, a seat, or this server. */

/**
 * Asks about each of these kinds of link that the address holds, and resolves once all are agreed to.
 * @param {LinkKind[]} kinds
 */
export async function askAboutLinks(kinds) {
  kinds.forEach(reloadOnLink);
  for (const kind of kinds.filter((kind) => fragment().get(kind))) {
    await new Promise((agree) => mount(() => questionView(kind, () => agree(true))));
  }
}

/** @param {LinkKind} kind @param {() => void} agree */
function questionView(kind, agree) {
  const title = t(`follow.${kind}.title`);
  setTitle(title);
  return plainPage(
    title,
    h("p", null, t(`follow.${kind}.effect`)),
    button(t(`follow.${kind}.yes`), agree, { look: "primary", key: kind }),
    button(t("follow.no"), "/", { look: "quiet" }),
  );
}
