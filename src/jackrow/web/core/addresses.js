// Turns routes into the browser's addresses, and is the only module that does. The others speak of routes, such as
// /review?table=CODE#deal, and of files by their paths within web/. On a server, a route is the address.

/** Returns the current route as a URL. */
export function here() {
  return new URL(location.href);
}

/** Returns the values after the route's #, where links keep their secrets. */
export function fragment() {
  return new URLSearchParams(here().hash.slice(1));
}

/** Returns the `href` that leads to a route. @param {string} route */
export function addressOf(route) {
  return route;
}

/** @param {string} name As in art/icon.svg. */
export function fileAddress(name) {
  return new URL(`../${name}`, import.meta.url).href;
}

/**
 * Opens a route.
 * @param {string} route @param {"assign" | "replace"} how With "replace", Back skips the page on show.
 */
export function goTo(route, how = "assign") {
  location[how](addressOf(route));
}

/** Adds an entry to the history without loading anything. @param {object} state @param {string} route */
export function pushHistory(state, route = here().pathname + here().search) {
  history.pushState(state, "", addressOf(route));
}

/** Replaces the current entry in the history. @param {object} state @param {string} route */
export function keepInHistory(state, route = here().pathname + here().search + here().hash) {
  history.replaceState(state, "", addressOf(route));
}

export function dropFragment() {
  history.replaceState(history.state, "", addressOf(here().pathname + here().search));
}

/**
 * Reloads the page when a link with this name after its # is pasted into the tab. A browser loads nothing by itself
 * when only that part changes.
 * @param {string} name In its fragment.
 */
export function reloadOnLink(name) {
  addEventListener("hashchange", () => fragment().has(name) && location.reload());
}
