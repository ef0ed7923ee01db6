// Whether this browser belongs to whoever started the server.

import { request } from "./api.js";

/** Trades the secret in the launcher's link for a cookie, and takes it out of the address bar. */
export async function claimOwnership() {
  const secret = /^#owner=(.*)/.exec(location.hash)?.[1];
  if (secret === undefined) return;
  history.replaceState(null, "", location.pathname + location.search);
  // With an outdated link the page works as it does for a guest, and the lobby says where the right one is.
  await request("POST", "/api/owner", { body: { secret }, repeatable: true }).catch(() => {});
}

// A link pasted into a tab that is on the same page loads nothing by itself.
addEventListener("hashchange", () => {
  if (location.hash.startsWith("#owner=")) location.reload();
});

/** @returns {Promise<boolean>} */
export async function isOwner() {
  return (await request("GET", "/api/owner", { repeatable: true })).is_owner;
}
