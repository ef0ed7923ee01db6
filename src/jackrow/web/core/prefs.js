// Holds the settings that are chosen for this browser, and applies its theme.

import { load, save } from "./storage.js";

const DEFAULTS = {
  language: "",
  theme: "auto",
  player: "",
  name: "",
  level: "easy",
  confirm: matchMedia("(pointer: coarse)").matches,
  fourColours: false,
  tips: true,
  warnings: true,
  sorted: false,
  sound: true,
  vibrate: true,
  title: true,
};

/** @typedef {typeof DEFAULTS} Prefs */

/** @type {Prefs} */
export const prefs = { ...DEFAULTS, ...load("prefs", {}) };

/** @param {Partial<Prefs>} changes */
export function setPrefs(changes) {
  Object.assign(prefs, changes);
  save("prefs", { ...load("prefs", {}), ...changes });
  applyLook();
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", applyLook);

export function applyLook() {
  const root = document.documentElement;
  root.dataset.theme = prefs.theme === "auto" ? (darkSystem.matches ? "dark" : "light") : prefs.theme;
  root.toggleAttribute("data-four-colours", prefs.fourColours);
}
