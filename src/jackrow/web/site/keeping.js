// Tells how safe the games are in this browser, and saves them to a file or restores them from one.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { saveFile } from "../core/files.js";
import { t } from "../core/i18n.js";
import { me, tokenOf } from "../core/players.js";
import { keysAfter, load, save } from "../core/storage.js";
import { button, fileButton } from "../ui/controls.js";
import { attempt, flash } from "../ui/feedback.js";
import { shell } from "./addresses.js";

export function mayBeCleared() {
  return !shell.engine.isLasting;
}

export function keepingView() {
  return h(
    "section.panel",
    { key: "keeping" },
    h("h2", null, t("site.keeping")),
    h("p.note", null, t(mayBeCleared() ? "site.may_be_cleared" : "site.lasting")),
    h(
      "div.buttons",
      null,
      button(t("site.save"), saveEverything, { icon: "download" }),
      fileButton(t("site.bring_back"), bringBack),
    ),
  );
}

function saveEverything() {
  attempt("save everything", async () => {
    const body = Object.fromEntries(keysAfter("").map((key) => [key, JSON.stringify(load(key, null))]));
    const file = await request("POST", "/api/everything", { body });
    saveFile(
      `jackrow-${new Date().toLocaleDateString("sv")}.db`,
      new Blob([file], { type: "application/octet-stream" }),
    );
  });
}

/** Adds a saved file's games to those in this browser, and switches to the file's player. @param {File} file */
function bringBack(file) {
  attempt("bring back", async () => {
    flash(t("site.reading"), "news");
    const { games, page_storage, player, is_damaged } = await request("PUT", "/api/everything", {
      body: file,
      token: tokenOf(me()),
    });
    for (const [key, value] of Object.entries(page_storage)) if (load(key, null) === null) save(key, value);
    if (player) save("prefs", { ...load("prefs", {}), player });
    const isAnother = player && me() && player !== me()?.id;
    const news = [t("site.brought", { count: games }), is_damaged && t("site.damaged"), isAnother && t("site.another")];
    shell.news = news.filter(Boolean).join(" ");
    shell.visit();
  });
}
