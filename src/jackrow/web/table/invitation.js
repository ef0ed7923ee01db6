// How others get to the table: a QR code, a code to say aloud, and a link.

import { find, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { flash } from "../ui/feedback.js";
import { closeSheet } from "../ui/sheet.js";
import { openNetworkView, unreachableView } from "./network.js";
import { Reach } from "./reach.js";

/** @import {Invitation} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */

const POLL_MS = 3000;

/** @type {Reach} */
let reach;

/** For a page that has links, but no table. */
export function watchReach() {
  reach = new Reach();
  reach.load();
}

/** Asks again with each new connection, since the server may have been restarted. @param {Session} session */
export function watchInvitation(session) {
  reach = new Reach(session.path);
  let asked = 0;
  session.listeners.push(async () => {
    if (asked === session.losses + 1) return;
    asked = session.losses + 1;
    const wasOpen = reach.network?.is_open;
    await reach.load();
    if (reach.network?.can_change && !reach.network.is_open && (wasOpen || waitsForOthers(session)) && !isOnShow()) {
      flash(t("network.shut_out", { menu: t("menu"), item: t("menu.share") }));
    }
  });
  setInterval(() => session.connected && reach.poll(isOnShow()), POLL_MS);
}

/** @param {Session} session */
export function invitationView({ code, isTv }) {
  const { invitation } = reach;
  const spoken = h("p.table-code", null, h("span", null, t("invite.code")), h("strong", null, code));
  const tv = !isTv && button(t("invite.tv"), `/t/${code}/tv`, { icon: "tv", target: "_blank" });
  return h(
    "div.invitation",
    null,
    invitation && [
      addressView(invitation, spoken, !isTv && [copyButton(invitation), tv]),
      !invitation.reachable && unreachableView(reach),
      !isTv && openNetworkView(reach),
    ],
  );
}

/** A link of another kind. @param {Invitation} link @param {() => unknown} renew Called once phones are let in. */
export function linkView(link, renew = closeSheet) {
  return [addressView(link, null, copyButton(link)), !link.reachable && unreachableView(reach, renew)];
}

function isOnShow() {
  return !document.hidden && Boolean(find(".invitation")?.getClientRects().length);
}

/** @param {Session} session */
function waitsForOthers({ table, seats, isTv }) {
  return !isTv && !table.is_over && table.seats.some((seat, number) => seat.away && !seats.includes(number));
}

/** @param {Invitation} link @param {Content} heading @param {Content} buttons */
function addressView({ url, qr, reachable }, heading, buttons) {
  return [
    reachable && h("img.qr", { src: qr, alt: t("invite.qr") }),
    h(
      "div.invitation-text",
      null,
      heading,
      h("p.address", null, ...url.split(/(?=\/t\/|#)/).map((part) => [part, h("wbr")])),
      h("div.buttons", null, buttons),
    ),
  ];
}

/** Over plain HTTP there is no `navigator.clipboard`, but a selection can still be copied. @param {Invitation} link */
function copyButton({ url }) {
  const copy = () => {
    const shown = [...document.querySelectorAll(".address")].filter((element) => element.textContent === url).pop();
    if (shown) getSelection()?.selectAllChildren(shown);
    flash(t(document.execCommand("copy") ? "invite.copied" : "invite.copy_yourself"), "news");
  };
  return button(t("invite.copy"), copy, { icon: "link" });
}
