// What this server offers: bots, table sizes, languages. It is there before any page starts.

import { request } from "./api.js";

export const about = /** @type {import("../api-types.js").About} */ ({});

export async function loadAbout() {
  Object.assign(about, await request("GET", "/api/about"));
}
