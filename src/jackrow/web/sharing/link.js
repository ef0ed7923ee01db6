// Draws a link for another device: its QR code, its address, and a button that copies it.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { flash } from "../ui/feedback.js";
import { closeSheet } from "../ui/sheet.js";
import { unreachableView } from "./network.js";

/** @import {Invitation} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */

/** @param {Invitation} link @param {() => unknown} renew Called once phones are let in. */
export function linkView(link, renew = closeSheet) {
  return [addressView(link, null, copyButton(link)), !link.reachable && unreachableView(renew)];
}

/** @param {Invitation} link @param {Content} heading @param {Content} buttons */
export function addressView({ url, qr, reachable }, heading, buttons) {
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

/**
 * Draws a button that copies the link. It copies a selection, since plain HTTP has no `navigator.clipboard`.
 * @param {Invitation} link
 */
export function copyButton({ url }) {
  const copy = () => {
    const shown = [...document.querySelectorAll(".address")].filter((element) => element.textContent === url).pop();
    if (shown) getSelection()?.selectAllChildren(shown);
    flash(t(document.execCommand("copy") ? "invite.copied" : "invite.copy_yourself"), "news");
  };
  return button(t("invite.copy"), copy, { icon: "link" });
}
