// Draws the pictures in art/sprite.svg, which is put into the page so that it outlasts a dropped network.

import { fetchFile } from "../core/api.js";
import { h } from "../core/dom.js";

export async function loadArt() {
  const text = await (await fetchFile("art/sprite.svg")).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/** @param {string} id @param {string} kind Its class. @param {import("../core/dom.js").Props} [props] */
export function art(id, kind = "art", props) {
  return h(`svg.${kind}`, { "aria-hidden": true, ...props }, h("use", { href: `#${id}` }));
}

/** @param {string} name */
export function icon(name) {
  return art(`icon-${name}`, "icon");
}

/** @param {number} side @param {"ghost" | "taken" | "empty"} [state] */
export function chip(side, state) {
  const id = state === "taken" || state === "empty" ? `outline-${side}` : `chip-${side}`;
  return art(id, "chip", { key: `${side}${state}`, "data-side": side, "data-state": state });
}

export function logo() {
  return [art("wordmark", "wordmark"), h("span.unseen", null, "jackrow")];
}
