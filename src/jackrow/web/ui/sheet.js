// Shows sheets in the page's one dialog, which only ever opens because someone asked for it.

import { find, focus, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { mount, redraw } from "../core/screen.js";
import { button, iconButton } from "./controls.js";
import { toast } from "./feedback.js";

/** @import {Content} from "../core/dom.js" */
/** @typedef {() => {title: Content, body: Content} | null} Sheet Null once it has nothing left to show. */

const dialog = /** @type {HTMLDialogElement} */ (find("#sheet"));

/** @type {Sheet | null} */
let current = null;

/** Whether the browser has dialogs of its own, which iOS lacks before 15.4. */
const isNative = typeof dialog.showModal === "function";

/** @type {Element | null} */
let opener = null;

if (!isNative) imitateDialog();
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
dialog.addEventListener("close", () => dialog.open || closeSheet());

/** @param {Sheet} sheet */
export function openSheet(sheet) {
  current = sheet;
  mount(view, dialog);
  if (!current) return;
  if (!dialog.hasAttribute("open")) show();
  focus("#sheet-title");
}

export function closeSheet() {
  current = null;
  hide();
  redraw();
}

/**
 * Asks before something that can't be undone.
 * @param {string} action @param {Content} warning @param {() => unknown} go
 * @param {() => boolean} holds Whether the question still means what it did; if not, it is withdrawn.
 */
export function askFirst(action, warning, go, holds = () => true) {
  const agree = () => {
    closeSheet();
    go();
  };
  const buttons = [button(t("cancel"), closeSheet), button(action, agree, { look: "danger" })];
  const body = [h("p", null, warning), h("div.buttons", null, buttons)];
  openSheet(() => (holds() ? { title: action, body } : null));
}

function show() {
  document.body.dataset.sheet = isNative ? "native" : "imitated";
  if (isNative) return dialog.showModal();
  opener = document.activeElement;
  dialog.setAttribute("open", "");
  find("#page").setAttribute("aria-hidden", "true");
}

function hide() {
  delete document.body.dataset.sheet;
  if (isNative) return dialog.close();
  dialog.removeAttribute("open");
  find("#page").removeAttribute("aria-hidden");
  if (opener instanceof HTMLElement) opener.focus();
  opener = null;
}

/** Stands in for a native dialog: Escape and a tap beside it close it, and the focus stays inside. */
function imitateDialog() {
  const page = find("#page");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  addEventListener("keydown", (event) => current && event.key === "Escape" && closeSheet());
  page.addEventListener("click", (event) => current && event.target === page && closeSheet());
  page.addEventListener("focusin", () => current && focus("#sheet-title"));
}

function view() {
  const sheet = current?.();
  if (!sheet) {
    current = null;
    hide();
    return null;
  }
  return [
    h(
      "div.sheet-head",
      null,
      h("h2", { id: "sheet-title", tabindex: -1 }, sheet.title),
      iconButton("close", t("close"), closeSheet),
    ),
    h("div.sheet-body", { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" }, sheet.body),
    toast(),
  ];
}
