// Draws the sheet in which a table's code is entered on a TV, letter by letter with its remote.

import { goTo } from "../core/addresses.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/screen.js";
import { awakeNote } from "../ui/awake.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/feedback.js";
import { openSheet } from "../ui/sheet.js";

/** The letters of a table's code, as in tables/tokens.py. */
const LETTERS = [..."BCFGHJKLMPQRSTWXZ"];
const LENGTH = 6;

let code = "";

export function openTvCode() {
  code = "";
  addEventListener("keydown", onKey);
  openSheet(() => {
    const slots = Array.from({ length: LENGTH }, (_, index) => h("span", null, code[index]));
    const keys = LETTERS.map((letter) => button(letter, () => add(letter)));
    const body = [
      h("p", null, t("tv.how")),
      h("p.code-slots", { role: "status", "aria-label": t("home.code") }, slots),
      h("div.keypad", null, keys, button("", erase, { icon: "back", "aria-label": t("tv.erase") })),
      awakeNote(true),
    ];
    return { title: t("tv.title"), body };
  });
}

/** Takes letters from a real keyboard, as on a laptop that is plugged into the TV. @param {KeyboardEvent} event */
function onKey({ key, altKey, ctrlKey, metaKey }) {
  if (!document.querySelector(".keypad") || altKey || ctrlKey || metaKey) return;
  if (key === "Backspace") erase();
  else if (LETTERS.includes(key.toUpperCase())) add(key.toUpperCase());
}

/**
 * Adds a letter, and opens the table once the code is full. Any further letter tries that code again.
 * @param {string} letter
 */
function add(letter) {
  code = (code + letter).slice(0, LENGTH);
  redraw();
  if (code.length < LENGTH) return;
  const table = code;
  attempt(`watch ${table}`, async () => {
    await request("GET", `/api/tables/${table}`);
    goTo(`/t/${table}/tv`);
  });
}

function erase() {
  code = code.slice(0, -1);
  redraw();
}
