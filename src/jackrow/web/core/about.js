// What this server offers: bots, table sizes, languages. It is there before any page starts.

import { request } from "./api.js";
import { prefs } from "./prefs.js";

export const about = /** @type {import("../api-types.js").About} */ ({});

/** The level last chosen, if it is on offer. The random bot is no opponent for a person. */
export function preferredLevel() {
  return about.bots.includes(prefs.level) && prefs.level !== "random" ? prefs.level : "easy";
}

export async function loadAbout() {
  Object.assign(about, await request("GET", "/api/about"));
}
