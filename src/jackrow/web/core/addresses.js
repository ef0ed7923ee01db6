// The one module that knows how the page's addresses are spelt. The others speak of routes, such as
// /review?table=CODE#deal, and of files by their names in this folder's parent. On a server, a route is the address.

/** The route on show. */
export function here() {
  return new URL(location.href);
}

/** The values after the route's #, where links keep their secrets. */
export function fragment() {
  return new URLSearchParams(here().hash.slice(1));
}

/** For an `href`. @param {string} route */
export function addressOf(route) {
  return route;
}

/** @param {string} name As in art/icon.svg. */
export function fileAddress(name) {
  return new URL(`../${name}`, import.meta.url).href;
}

/** @param {string} route @param {"assign" | "replace"} how With "replace", Back skips the page on show. */
export function goTo(route, how = "assign") {
  location[how](addressOf(route));
}

/** Adds to the history, and loads nothing. @param {object} state @param {string} route */
export function pushHistory(state, route = here().pathname + here().search) {
  history.pushState(state, "", addressOf(route));
}

/** @param {object} state @param {string} route */
export function keepInHistory(state, route = here().pathname + here().search + here().hash) {
  history.replaceState(state, "", addressOf(route));
}

export function dropFragment() {
  history.replaceState(history.state, "", addressOf(here().pathname + here().search));
}

/** A link pasted into a tab that is on the same page loads nothing by itself. @param {string} name In its fragment. */
export function reloadOnLink(name) {
  addEventListener("hashchange", () => fragment().has(name) && location.reload());
}
