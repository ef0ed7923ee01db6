// Finds out whether this browser belongs to the owner, who started the server.

import { about } from "./about.js";
import { dropFragment, here, reloadOnLink } from "./addresses.js";
import { request } from "./api.js";

/** Trades the secret in the launcher's link for a cookie, and takes it out of the address bar. */
export async function claimOwnership() {
  reloadOnLink("owner");
  const secret = /^#owner=(.*)/.exec(here().hash)?.[1];
  if (secret === undefined) return;
  dropFragment();
  // With an outdated link the page works as it does for a guest, and the lobby says where the right one is.
  await request("POST", "/api/owner", { body: { secret }, repeatable: true }).catch(() => {});
}

/** @returns {Promise<boolean>} */
export async function isOwner() {
  return about.has_server && (await request("GET", "/api/owner", { repeatable: true })).is_owner;
}
