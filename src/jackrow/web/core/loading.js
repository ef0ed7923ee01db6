// Loads a part of the page: its scripts, and then the styles that they name.

import { fileAddress } from "./addresses.js";
import { fetchAssetHash } from "./api.js";

const RETRY_MS = 3000;

/** @template {{styles: string[]}} T @param {Promise<T>} imported */
export async function withStyles(imported) {
  const part = await imported;
  await Promise.all(part.styles.map(loadStyle));
  return part;
}

/**
 * Logs a failed load, and reloads the page once the server answers. A browser remembers a failed import, so only a
 * reload mends it. Reloading sooner would bring up the browser's own error page.
 * @param {unknown} error
 */
export function reloadWhenReachable(error) {
  console.error(error);
  const reload = () => location.reload();
  setInterval(() => fetchAssetHash().then(reload, () => {}), RETRY_MS);
}

export async function reloadIfUpgraded() {
  if ((await fetchAssetHash()) !== document.documentElement.dataset.assetHash) location.reload();
}

/** @param {string} name */
function loadStyle(name) {
  return new Promise((onload, onerror) => {
    const href = fileAddress(`styles/${name}.css`);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}
