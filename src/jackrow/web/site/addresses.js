// Takes the place of core/addresses.js in the static site. A static host knows one page, so the route follows a #.

/** @type {import("./shell.js").Shell} */
export const shell = Reflect.get(self, "jackrowShell");

export function here() {
  return new URL(location.hash.slice(1).replace(/^[/\\]*/, "/"), "http://site");
}

/** Returns no values, since the secrets that links carry (a seat, a player, the owner's rights) need a server. */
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

/** Does nothing, since any change of the address starts a new visit here. */
export function reloadOnLink() {}
