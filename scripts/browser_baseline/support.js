// The oldest browsers that the page runs in, and what MDN's compatibility data says they lack.

import { createRequire } from "node:module";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */
/** @typedef {(line: number, name: string, feature: Feature | undefined, prefix?: string) => void} Use */

/** A TV of 2022, and an iPhone 7 that was never updated. */
const FLOOR = [
  { browser: "chrome", name: "Chromium", version: 85 },
  { browser: "safari_ios", name: "iOS", version: 15 },
];

/** @type {import("@mdn/browser-compat-data").CompatData} */
export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * The versions that a feature needs, of the browsers in which the baseline is too old for it.
 * @param {Feature | undefined} feature
 * @param {string} [prefix] A vendor's prefix that the feature is written with as well.
 * @returns {string[]}
 */
export function needs(feature, prefix) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return FLOOR.flatMap(({ browser, name, version }) => {
    const added = [support[browser] ?? []]
      .flat()
      .filter((way) => way.version_added && !way.flags && !way.alternative_name && (way.prefix ?? prefix) === prefix)
      .map((way) => Number.parseFloat(way.version_added.replace("≤", "")))
      .filter(Number.isFinite);
    if (!added.length) return `what no ${name} has`;
    return Math.min(...added) > version ? `${name} ${Math.min(...added)}` : [];
  });
}
