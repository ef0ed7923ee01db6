// Holds what this server offers: bots, table sizes and languages. It is loaded before any page starts.

import { request } from "./api.js";
import { prefs } from "./prefs.js";

export const about = /** @type {import("../api-types.js").About} */ ({});

/** Returns the level last chosen if it is on offer, and else easy. The random bot is too weak to count. */
export function preferredLevel() {
  return about.bots.includes(prefs.level) && prefs.level !== "random" ? prefs.level : "easy";
}

export async function loadAbout() {
  Object.assign(about, await request("GET", "/api/about"));
}
