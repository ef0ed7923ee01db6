// Draws buttons and fields, all of them the browser's own underneath.

import { addressOf } from "../core/addresses.js";
import { h } from "../core/dom.js";
import { icon } from "./art.js";

/** @import {Content, Props} from "../core/dom.js" */
/** @typedef {Props & {look?: "primary" | "quiet" | "danger" | "row", icon?: string}} ButtonOptions */

/**
 * Draws a button, or a link that looks like one if `action` is a route.
 * @param {Content} label @param {string | (() => unknown)} action @param {ButtonOptions} options
 */
export function button(label, action, { look, icon: name, ...props } = {}) {
  const content = [name && icon(name), label && h("span.label", null, label)];
  return typeof action === "string"
    ? h("a.button", { href: addressOf(action), "data-look": look, ...props }, content)
    : h("button.button", { type: "button", onclick: () => action(), "data-look": look, ...props }, content);
}

/** @param {string} name @param {string} label @param {() => unknown} action @param {Props} [props] */
export function iconButton(name, label, action, props) {
  const all = { type: "button", key: name, "aria-label": label, title: label, onclick: () => action(), ...props };
  return h("button.icon-button", all, icon(name));
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} change @param {string} [note] */
export function toggle(label, checked, change, note) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ event) => change(event.target.checked);
  return h(
    "label.field",
    null,
    h("span", null, label, note && h("small", null, note)),
    h("input.switch", { type: "checkbox", role: "switch", checked, onchange }),
  );
}

/**
 * @template T
 * @param {[T, string][]} options Values and their names. @param {T} value @param {(value: T) => unknown} change
 * @param {Props} [props]
 */
export function select(options, value, change, props) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => change(options[event.target.selectedIndex][0]);
  const items = options.map(([option, name]) => h("option", { selected: option === value }, name));
  return h("select", { onchange, ...props }, items);
}

/** @param {string} label @param {Content} control */
export function field(label, control) {
  return h("label.field", null, h("span", null, label), control);
}

/**
 * Draws radio buttons in a row.
 * @template T
 * @param {string} label @param {[T, Content][]} options @param {T} value @param {(value: T) => unknown} change
 */
export function segments(label, options, value, change) {
  const items = options.map(([option, name]) =>
    h(
      "label.segment",
      null,
      h("input", { type: "radio", name: label, checked: option === value, onchange: () => change(option) }),
      h("span", null, name),
    ),
  );
  return h("div.segments", { role: "radiogroup", "aria-label": label }, items);
}

/**
 * Draws a form of one text field and its button.
 * @param {string} kind The form's class. @param {Props} input @param {Content} submit
 * @param {(text: string, input: HTMLInputElement) => unknown} send
 */
export function textForm(kind, input, submit, send) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const box = /** @type {HTMLInputElement} */ (event.target.elements[0]);
    send(box.value.trim(), box);
  };
  const props = { type: "text", required: true, autocomplete: "off", spellcheck: "false", enterkeyhint: "go" };
  return h(
    `form.text-form.${kind}`,
    { onsubmit },
    h("input", { ...props, ...input }),
    h("button.button", { "data-look": kind === "join" ? "primary" : null }, submit),
  );
}

/** @param {string} label @param {(file: File) => unknown} open @param {"primary"} [look] */
export function fileButton(label, open, look) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    if (target.files?.length) open(target.files[0]);
    target.value = "";
  };
  return h("label.button", { "data-look": look }, icon("file"), label, h("input.unseen", { type: "file", onchange }));
}
