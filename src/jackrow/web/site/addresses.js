// Takes the place of core/addresses.js in the static site. A static host knows one page, so the route follows a #.

/** @type {import("./shell.js").Shell} */
export const shell = Reflect.get(self, "jackrowShell");

export function here() {
  return new URL(location.hash.slice(1).replace(/^[/\\]*/, "/"), "http://site");
}

/** What a link gives there is for a server: a seat, a player or the owner's rights. */
export function fragment() {
  return new URLSearchParams();
}

/** @param {string} route */
export function addressOf(route) {
  return `#${route}`;
}

/** @param {string} name */
export function fileAddress(name) {
  return shell.folder + name;
}

/** @param {string} route @param {"assign" | "replace"} how */
export function goTo(route, how = "assign") {
  history[how === "assign" ? "pushState" : "replaceState"](null, "", addressOf(route));
  shell.visit();
}

/** @param {object} state @param {string} route */
export function pushHistory(state, route = here().pathname + here().search) {
  history.pushState({ ...state, visitId: shell.visitId }, "", addressOf(route));
}

/** @param {object} state @param {string} route */
export function keepInHistory(state, route = here().pathname + here().search + here().hash) {
  history.replaceState({ ...state, visitId: shell.visitId }, "", addressOf(route));
}

export function dropFragment() {
  history.replaceState(history.state, "", addressOf(here().pathname + here().search));
}

/** Any change of the address is a new visit here, so there is nothing to do. */
export function reloadOnLink() {}
