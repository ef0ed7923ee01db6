// Shows how others get to the table: a QR code, a code to say aloud, and a link.

import { about } from "../core/about.js";
import { find, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { exposure } from "../sharing/exposure.js";
import { addressView, copyButton } from "../sharing/link.js";
import { openNetworkView, unreachableView } from "../sharing/network.js";
import { button } from "../ui/controls.js";
import { flash } from "../ui/feedback.js";

/** @import {Session} from "./session.js" */

const POLL_MS = 3000;

/**
 * Keeps the table's link current, and warns the owner if phones are shut out. It asks again with each new connection,
 * since the server may have been restarted.
 * @param {Session} session
 */
export function watchTableLink(session) {
  if (!about.has_server) return;
  exposure.tablePath = session.path;
  let asked = 0;
  session.listen(async () => {
    if (asked === session.losses + 1) return;
    asked = session.losses + 1;
    const wasOpen = exposure.network?.is_open;
    await exposure.load();
    if (
      exposure.network?.can_change &&
      !exposure.network.is_open &&
      (wasOpen || waitsForOthers(session)) &&
      !isOnShow()
    ) {
      flash(t("network.shut_out", { menu: t("menu"), item: t("menu.share") }));
    }
  });
  setInterval(() => session.connected && exposure.poll(isOnShow()), POLL_MS);
}

/** @param {Session} session */
export function tableLinkView({ code, isTv }) {
  const { invitation } = exposure;
  const spoken = h("p.table-code", null, h("span", null, t("invite.code")), h("strong", null, code));
  const tv = !isTv && button(t("invite.tv"), `/t/${code}/tv`, { icon: "tv", target: "_blank" });
  return h(
    "div.invitation",
    null,
    invitation && [
      addressView(invitation, spoken, !isTv && [copyButton(invitation), tv]),
      !invitation.reachable && unreachableView(),
      !isTv && openNetworkView(),
    ],
  );
}

function isOnShow() {
  return !document.hidden && Boolean(find(".invitation")?.getClientRects().length);
}

/** @param {Session} session */
function waitsForOthers({ table, seats, isTv }) {
  return !isTv && !table.is_over && table.seats.some((seat, number) => seat.away && !seats.includes(number));
}
