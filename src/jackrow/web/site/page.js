// Starts the static site's page. It is the server's page, with notes on storage and on the engine's progress.

import "../main.js";
import { find, h } from "../core/dom.js";
import { has, percent, rich, t } from "../core/i18n.js";
import { me } from "../core/players.js";
import { mount, redraw } from "../core/screen.js";
import { site } from "../core/site.js";
import { button } from "../ui/controls.js";
import { flash } from "../ui/feedback.js";
import { openLobby } from "../ui/new-table.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { addressOf, shell } from "./addresses.js";
import { keepingView, mayBeCleared } from "./keeping.js";

const { engine } = shell;

site.keeping = keepingView;
site.footnote = () =>
  h(
    "div.site-notes",
    null,
    h("p", { role: "status" }, shell.isOffline && t("site.offline")),
    me() && mayBeCleared() && h("p", null, t("site.may_clear")),
    h(
      "p",
      null,
      h("a", { href: addressOf("/games") }, t(me() ? "site.save" : "site.bring_back")),
      h("a", { href: "licences.txt" }, t("site.licences")),
    ),
  );
site.explainFriends = () => {
  const together = () => {
    closeSheet();
    openLobby(2, "#together");
  };
  const body = [
    h("p", null, rich("site.friends", { link: h("a", { href: "jackrow.zip" }, "jackrow.zip") })),
    h("div.buttons", null, button(t("home.together"), together, { icon: "phone" })),
  ];
  openSheet(() => ({ title: t("home.friends"), body }));
};

if (shell.news) flash(shell.news, "news");
shell.news = "";
engine.onChange = redraw;
mount(statusView, document.body.insertBefore(document.createElement("aside"), find("#page")));

/** Draws the engine's fault, or a progress bar while it starts. The bar gets words once something waits for it. */
function statusView() {
  if (!has("site.starting")) return null;
  const { fault, progress, isAwaited, isKept } = engine;
  if (fault || !isKept) {
    const again = fault && fault !== "too_old" && button(t("site.again"), () => location.reload());
    return h("div.site-fault", { role: "alert" }, h("p", null, t(`site.${fault ?? "not_kept"}`)), again);
  }
  if (!progress) return null;
  const words = t(`site.${progress.stage}`, { share: percent(progress.share) });
  const now = Math.round(100 * progress.share);
  return h(
    "div.site-progress",
    {
      key: progress.stage,
      role: "progressbar",
      "aria-label": words,
      "aria-valuenow": now,
      vars: { share: progress.share },
    },
    isAwaited && h("span", null, words),
  );
}
