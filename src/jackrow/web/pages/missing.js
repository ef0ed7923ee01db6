// Draws the page for an address that leads nowhere.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { followRemote } from "../core/remote.js";
import { mount, setTitle } from "../core/screen.js";
import { button } from "../ui/controls.js";
import { plainPage } from "../ui/frame.js";

/** @type {string[]} */
export const styles = [];

export function start() {
  followRemote();
  mount(() => {
    setTitle(t("missing.title"));
    const home = button(t("menu.home"), "/", { look: "primary" });
    return plainPage(t("missing.title"), h("p", null, t("missing.advice")), home);
  });
}
