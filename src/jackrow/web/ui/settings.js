// Draws the sheet of this browser's settings.

import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { language, loadLanguage, t } from "../core/i18n.js";
import { prefs, setPrefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { field, select, toggle } from "./controls.js";
import { flash } from "./feedback.js";
import { openSheet } from "./sheet.js";

export function openSettings() {
  openSheet(() => {
    /** @type {[string, string][]} */
    const themes = ["auto", "light", "dark"].map((theme) => [theme, t(`theme.${theme}`)]);
    const body = [
      field(t("settings.language"), languageSwitch()),
      field(
        t("settings.theme"),
        select(themes, prefs.theme, (theme) => change({ theme })),
      ),
      /** @type {const} */ (["fourColours", "confirm", "tips", "warnings"]).map(prefToggle),
      h("h3", null, t("settings.your_turn")),
      /** @type {const} */ (["sound", "vibrate", "title"]).map(prefToggle),
    ];
    return { title: t("settings"), body };
  });
}

export function languageSwitch() {
  /** @param {string} code */
  const choose = (code) => {
    setPrefs({ language: code });
    loadLanguage().then(redraw, () => flash(t("error.offline")));
  };
  return select(Object.entries(about.languages), language, choose, { "aria-label": t("settings.language") });
}

/** @param {"fourColours" | "confirm" | "tips" | "warnings" | "sound" | "vibrate" | "title"} name */
function prefToggle(name) {
  return toggle(t(`pref.${name}`), prefs[name], (on) => change({ [name]: on }));
}

/** @param {Partial<typeof prefs>} changes */
function change(changes) {
  setPrefs(changes);
  redraw();
}
