// Draws the owner's controls under an invitation: letting phones in, and what to try when they can't get in.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/screen.js";
import { button, select } from "../ui/controls.js";
import { askFirst } from "../ui/sheet.js";
import { exposure } from "./exposure.js";

/** @import {Network} from "../api-types.js" */

let wantsAdvice = false;

/**
 * Says why no other device can open the link, and offers the owner to let phones in.
 * @param {() => unknown} [opened]
 */
export function unreachableView(opened) {
  const { network } = exposure;
  if (!network) return h("p.caution", null, t("network.ask_owner"));
  if (network.is_open) return h("p.caution", null, t("network.none"));
  if (!network.can_change) return h("p.caution", null, t("network.fixed"));
  const open = async () => (await exposure.setOpen(true)) && opened?.();
  return h(
    "div.caution.network-closed",
    null,
    button(t("network.open"), open, { icon: "phone", look: "primary" }),
    h("p", null, t("network.closed")),
  );
}

export function openNetworkView() {
  const { network } = exposure;
  if (!network?.is_open || !network.can_change) return null;
  const hasLink = network.addresses.length > 0;
  const toggle = () => {
    wantsAdvice = !wantsAdvice;
    redraw();
  };
  // The nudge takes the room that this button has anyway, so that nothing moves unasked.
  const trouble = button(t(exposure.isOverdue ? "network.nobody" : "network.trouble"), toggle, {
    look: "quiet",
    key: "trouble",
    "aria-expanded": wantsAdvice,
    "aria-live": "polite",
    "data-overdue": exposure.isOverdue,
  });
  const close = () => askFirst(t("network.close"), t("network.close_warning"), () => exposure.setOpen(false));
  return h(
    "div.network",
    null,
    hasLink && [trouble, wantsAdvice && adviceView(network)],
    button(t("network.close"), close, { look: "quiet", key: "close" }),
  );
}

/** @param {Network} network */
function adviceView({ addresses }) {
  /** @type {[string, string][]} */
  const options = addresses.map(({ address, adapter }) => [address, `${address} (${adapter})`]);
  const picker = select([...options].sort(), options[0][0], (address) => exposure.pick(address));
  return h(
    "div.caution.network-advice",
    null,
    h(
      "ul",
      null,
      h("li", null, t("network.wifi")),
      h("li", null, t("network.firewall")),
      h("li", null, options.length > 1 ? h("label", null, t("network.other_address"), picker) : t("network.vpn")),
    ),
  );
}
