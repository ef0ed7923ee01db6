// Draws the switch for push notifications of a player's turn, and keeps this browser's subscription current. A browser
// has one subscription, which all its players share. The server knows whom it reaches, and the browser remembers who
// wants it, since the server forgets a subscription that its push service has dropped.

import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { isInstalled, serviceWorker } from "../core/installed.js";
import { ask, me, players, tokenOf } from "../core/players.js";
import { redraw } from "../core/screen.js";
import { load, save } from "../core/storage.js";
import { button, toggle } from "../ui/controls.js";
import { attempt, flash } from "../ui/feedback.js";

/** @import {Player, Push} from "../api-types.js" */

const SUBSCRIBE_MS = 20_000;
/** The cache entry that lists who wants notifications. worker.js reads it too, and has no localStorage. */
const WANTED = "/push-wanted";

/** What the server last said, by player. @type {Map<string, Push>} */
const known = new Map();
let isLoaded = false;
/** The state that the switch is changing to, or null while it is at rest. @type {boolean | null} */
let turningTo = null;
/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

export function pushView() {
  const player = me();
  return player && h("section.panel", { key: "push" }, h("h2", null, t("push.title")), switchView(player));
}

/** Draws the switch, or says why notifications can't work here. @param {Player} player */
function switchView(player) {
  const obstacle = obstacleText();
  if (!obstacle) {
    const change = (/** @type {boolean} */ on) => turn(player, on);
    return toggle(t("push.switch"), turningTo ?? isOn(player), change, t("push.note"));
  }
  const how = needsHomeScreen() && button(t("push.show_how"), "/home-screen", { icon: "phone" });
  return [h("p", null, obstacle), how && h("div.buttons", null, how)];
}

/**
 * Whether to offer notifications: they can work, are off, and the player has never declined or turned them off.
 * @param {Player} player
 */
export function isWorthOffering(player) {
  const isPossible = needsHomeScreen() || (!obstacleText() && (isLoaded || permission() !== "granted"));
  return isPossible && !isOn(player) && !decliners().includes(player.id);
}

/** @param {Player} player @param {string} label @param {string} [icon] */
export function acceptButton(player, label, icon) {
  const accept = async () => (await turn(player, true)) && flash(t("push.on"), "news");
  return button(label, needsHomeScreen() ? "/home-screen" : accept, { icon, key: "push" });
}

/**
 * Renews the subscription on each visit and change of language. A push service may drop the browser or give it a new
 * address.
 */
export function keepPushCurrent() {
  const tryToRenew = () => document.hidden || inTurn(renew).catch(() => {}); // The next visit tries again.
  new MutationObserver(tryToRenew).observe(document.documentElement, { attributeFilter: ["lang"] });
  // An app on the home screen is seldom loaded afresh.
  document.addEventListener("visibilitychange", tryToRenew);
  tryToRenew();
}

async function renew() {
  if (obstacleText() || permission() !== "granted") return;
  await loadKnown();
  redraw();
  const wanting = await whoWants();
  await noteWanting(wanting);
  // The browser may still hold the one that its service has dropped.
  if (!wanting.every(isOn)) await (await heldSubscription())?.unsubscribe?.();
  for (const player of wanting) await subscribe(player);
  redraw();
}

/**
 * Runs changes one at a time, so that a renewal can't turn on again what has just been turned off.
 * @param {() => Promise<unknown>} change
 */
function inTurn(change) {
  lastChange = lastChange.then(change, change);
  return lastChange;
}

async function whoWants() {
  const noted = await (await caches.match(WANTED))?.json();
  return players.filter((player) => isOn(player) || noted?.ids.includes(player.id));
}

/** Stores who wants notifications, with all that worker.js needs to subscribe them again. @param {Player[]} wanting */
async function noteWanting(wanting) {
  const note = { ids: wanting.map(({ id }) => id), key: known.get(wanting[0]?.id)?.key, language };
  await (await caches.open("jackrow-push")).put(WANTED, new Response(JSON.stringify(note)));
}

/** @param {Player} player */
function isOn(player) {
  return Boolean(known.get(player.id)?.endpoint);
}

function permission() {
  return "PushManager" in window ? window.Notification?.permission : undefined;
}

function needsHomeScreen() {
  return isSecureContext && !permission() && "standalone" in navigator && !isInstalled();
}

function obstacleText() {
  if (!isSecureContext) return t("push.plain_http");
  if (needsHomeScreen()) return t("push.home_screen");
  if (!permission()) return t("push.unsupported");
  return permission() === "denied" ? t("push.blocked") : "";
}

/**
 * Turns a player's notifications on or off.
 * @param {Player} player @param {boolean} on @returns {Promise<boolean>} Whether it has come to be so.
 */
async function turn(player, on) {
  const isDone = await attempt("push", () => {
    turningTo = on;
    return (on ? turnOn(player) : inTurn(() => turnOff(player))).finally(() => {
      turningTo = null;
    });
  });
  redraw();
  return isDone && isOn(player) === on;
}

/** @param {Player} player */
async function turnOn(player) {
  // Before anything is waited for: an iPhone asks only while the tap lasts.
  if ((await window.Notification?.requestPermission?.()) !== "granted") return flash(t("push.not_allowed"));
  await inTurn(async () => {
    await loadKnown();
    await subscribe(player);
    await noteWanting(await whoWants());
  });
}

/** @param {Player} player */
async function turnOff(player) {
  await noteWanting((await whoWants()).filter(({ id }) => id !== player.id));
  await ask("DELETE", "/push", { token: tokenOf(player) });
  known.delete(player.id);
  noteDeclined(player);
}

async function loadKnown() {
  for (const player of players) known.set(player.id, await ask("GET", "/push", { token: tokenOf(player) }));
  isLoaded = true;
}

/** @param {Player} player */
async function subscribe(player) {
  const before = /** @type {Push} */ (known.get(player.id));
  // With its push service out of reach, a browser may never answer.
  const patience = new Promise((giveUp) => setTimeout(giveUp, SUBSCRIBE_MS));
  const subscription = await Promise.race([subscriptionFor(before.key).catch(() => {}), patience]);
  if (!subscription) throw new Refusal({ reason: "no_push_service", detail: "", details: {} });
  const { endpoint, keys } = subscription;
  if (endpoint === before.endpoint && language === before.language) return;
  known.set(player.id, await ask("PUT", "/push", { token: tokenOf(player), body: { endpoint, keys, language } }));
}

async function heldSubscription() {
  return (await serviceWorker())?.pushManager?.getSubscription?.();
}

/** @param {string} key */
async function subscriptionFor(key) {
  const manager = (await serviceWorker())?.pushManager;
  const earlier = await heldSubscription();
  // One that nobody uses may be one that its service has dropped, or be tied to an earlier database's key.
  if (earlier && players.some(isOn)) return earlier.toJSON?.();
  await earlier?.unsubscribe?.();
  const bytes = Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (each) => each.charCodeAt(0));
  return (await manager?.subscribe?.({ userVisibleOnly: true, applicationServerKey: bytes }))?.toJSON?.();
}

/** @returns {string[]} */
function decliners() {
  return load("push_declined", []);
}

/** @param {Player} player */
export function noteDeclined({ id }) {
  save("push_declined", [...new Set([...decliners(), id])]);
  redraw();
}
