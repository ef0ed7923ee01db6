// Handles a server that admits only those invited. It shows the owner the invitation link, and draws /invited, which
// that link opens.

import { fragment } from "../core/addresses.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { ask, ensurePlayer, players, tokenOf } from "../core/players.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { linkView } from "../sharing/link.js";
import { button } from "../ui/controls.js";
import { attempt, toast } from "../ui/feedback.js";
import { plainPage } from "../ui/frame.js";
import { askFirst } from "../ui/sheet.js";

/** @import {Invitation} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */

/** @type {string[]} */
export const styles = [];
/** @type {import("../ui/link-question.js").LinkKind[]} */
export const links = ["key"];

/** The link; null on a server that is open to all, and undefined until asked for. @type {Invitation | null | undefined} */
let link;

/**
 * Accepts the invitation for every player of this browser. The key stays in the address, so that a chat app's own
 * browser can pass it on to the real one.
 */
export async function start() {
  /** @type {Content} */
  let fault = null;
  const accept = async () => {
    const key = fragment().get("key")?.slice(0, 100) ?? "";
    if (!(await ensurePlayer())) fault = t("invited.no_cookies");
    for (const player of players) await ask("PUT", "/invitation", { token: tokenOf(player), body: { key } });
  };
  mount(() => toast());
  await attempt("invitation", accept, (text) => {
    fault = text;
  });
  mount(() => {
    const title = t(fault ? "invited.title" : "invited.welcome");
    setTitle(title);
    const home = button(t("menu.home"), "/", { look: "primary" });
    return plainPage(title, h("p", null, fault ?? t("invited.accepted")), home);
  });
}

/** Shows the owner the invitation link, if the server has one. */
export function invitedView() {
  const refresh = () => fetchLink("GET").then(redraw, () => {});
  if (link === undefined) {
    link = null;
    refresh();
  }
  if (!link) return null;
  const replace = () => attempt("invitation", () => fetchLink("POST"));
  const askToReplace = () => askFirst(t("invited.replace"), t("invited.replace_warning"), replace);
  return h(
    "section.panel",
    { key: "invited" },
    h("h2", null, t("invited.title")),
    h("p.note", null, t("invited.how")),
    h("div.invitation", null, linkView(link, refresh)),
    h("div.buttons", null, button(t("invited.replace"), askToReplace, { look: "quiet", icon: "again" })),
  );
}

/** @param {"GET" | "POST"} method */
async function fetchLink(method) {
  link = await request(method, "/api/owner/invitation", method === "GET" ? { repeatable: true } : { makes: true });
}
