// Looks up the page's wording. It all comes from messages/CODE/, which the server sends as one file.

import { about } from "./about.js";
import { fetchFile } from "./api.js";
import { textOf } from "./dom.js";
import { prefs } from "./prefs.js";

/** @import {Content} from "./dom.js" */
/** @typedef {Record<string, Content>} Values */

/** @type {Record<string, string>} */
const CLOSEST = { no: "nb", nn: "nb" };

/** @type {Record<string, string>} */
let messages = {};
export let language = "en";

export async function loadLanguage() {
  const wanted = [prefs.language, ...navigator.languages].flatMap((tag) => {
    const base = tag.split("-")[0];
    return [tag, base, CLOSEST[base]];
  });
  const code = wanted.find((tag) => tag in about.languages) ?? "en";
  messages = await (await fetchFile(`messages/${code}.json`)).json();
  language = code;
  document.documentElement.lang = code;
}

/** @param {string} key */
export function has(key) {
  return key in messages;
}

/**
 * Fills in a message with values that may be views. A `count` picks between KEY.one and KEY.other.
 * @param {string} key @param {Values} values @returns {Content[]}
 */
export function rich(key, values = {}) {
  const form = has(key) ? "" : new Intl.PluralRules(language).select(Number(values.count));
  const message = messages[key] ?? messages[`${key}.${form}`] ?? messages[`${key}.other`];
  if (message === undefined) console.error(`No message for ${key}`);
  return (message ?? key).split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
}

/** Fills in a message, and returns it as plain text. @param {string} key @param {Values} [values] */
export function t(key, values) {
  return textOf(rich(key, values));
}

/** @param {number} share From 0 to 1. @param {Intl.NumberFormatOptions} [options] */
export function percent(share, options) {
  return share.toLocaleString(language, { style: "percent", ...options }).replace("-", "−");
}

/**
 * Formats a time as the reader's own country does, if that country uses the page's language.
 * @param {number} seconds Since 1970. @param {Intl.DateTimeFormatOptions} options
 */
export function moment(seconds, options) {
  const regional = navigator.languages.find((tag) => tag.startsWith(`${language}-`));
  return new Date(seconds * 1000).toLocaleString(regional ?? language, options);
}
