// Draws the top bar and frame of every page but the game itself.

import { addressOf } from "../core/addresses.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { logo } from "./art.js";
import { iconButton } from "./controls.js";
import { languageSwitch, openSettings } from "./settings.js";

/** @import {Content} from "../core/dom.js" */

export function homeLink() {
  return h("a.home-link", { href: addressOf("/") }, logo());
}

/** @param {Content} start @param {Content} end */
export function topBar(start = homeLink(), end = iconButton("settings", t("settings"), openSettings)) {
  return h("header.top-bar", null, start, h("div.top-tools", null, languageSwitch(), end));
}

/** Draws a page with a heading and one thing to say. @param {Content} title @param {...Content} body */
export function plainPage(title, ...body) {
  return [topBar(), h("main.plain-page", null, h("h1", null, title), body)];
}
