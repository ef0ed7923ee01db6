// How others get to the table: a QR code, a code to say aloud, and a link.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { redraw } from "../core/screen.js";
import { button } from "../ui/controls.js";
import { flash } from "../ui/feedback.js";

/** @import {Invitation} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */

/** @type {Invitation | null} */
let invitation = null;

/** Asks again with each new connection, since the server may be back with --lan. @param {Session} session */
export function watchInvitation(session) {
  let asked = 0;
  session.listeners.push(async () => {
    if (asked === session.losses + 1) return;
    asked = session.losses + 1;
    invitation = await request("GET", `${session.path}/invitation`, { repeatable: true }).catch(() => invitation);
    redraw();
  });
}

/** @param {Session} session */
export function invitationView({ code, isTv }) {
  const spoken = h("p.table-code", null, h("span", null, t("invite.code")), h("strong", null, code));
  const tv = !isTv && button(t("invite.tv"), `/t/${code}/tv`, { icon: "tv", target: "_blank" });
  return h("div.invitation", null, invitation && linkView(invitation, spoken, tv, !isTv));
}

/** @param {Invitation} link @param {Content} [heading] @param {Content} [extra] */
export function linkView({ url, qr, reachable }, heading, extra, canCopy = true) {
  return [
    reachable && h("img.qr", { src: qr, alt: t("invite.qr") }),
    h(
      "div.invitation-text",
      null,
      heading,
      h("p.address", null, ...url.split(/(?=\/t\/|#)/).map((part) => [part, h("wbr")])),
      h("div.buttons", null, canCopy && button(t("invite.copy"), () => copy(url), { icon: "link" }), extra),
    ),
    !reachable && h("p.caution", null, rich("invite.loopback", { command: h("code", null, "jackrow --lan") })),
  ];
}

/** Over plain HTTP there is no `navigator.clipboard`, but a selection can still be copied. @param {string} url */
function copy(url) {
  const shown = [...document.querySelectorAll(".address")].findLast((element) => element.textContent === url);
  if (shown) getSelection()?.selectAllChildren(shown);
  flash(t(document.execCommand("copy") ? "invite.copied" : "invite.copy_yourself"), "news");
}
