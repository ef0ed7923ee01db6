// Stores values in localStorage as JSON. Where a browser forbids that, they last until the page is left.

export const PREFIX = "jackrow.";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function load(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key)) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value null removes it. */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Whether what is saved will still be there on the next page. */
export function canSave() {
  save("trial", true);
  const isKept = !unsaved.has("trial");
  save("trial", null);
  return isKept;
}

/** Lists the keys that begin with `start`, with that beginning cut off. @param {string} start */
export function keysAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}
