// Lets someone join a table by name. The name may be that of someone who already sits here, or a new one for this
// device's player.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { isSameName, me, noCookies, playerCalled, players, rename, switchTo, tokenOf } from "../core/players.js";
import { prefs, setPrefs } from "../core/prefs.js";
import { canSave } from "../core/storage.js";
import { button, textForm } from "../ui/controls.js";
import { attempt, explain, flash } from "../ui/feedback.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { nameWord } from "../ui/words.js";
import { seatName } from "./names.js";
import { canBeAskedFor } from "./seat-requests.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */
/** @typedef {"/seats" | "/waiting"} Path */

let joining = Promise.resolve();

/** Asks for a name, and then for a seat or a place in the queue. @param {Session} session @param {Path} path */
export function nameForm(session, path) {
  const isFirst = !session.seats.length;
  const label = t(isFirst ? "lobby.your_name" : "lobby.their_name");
  const input = {
    "aria-label": label,
    placeholder: label,
    value: isFirst ? me()?.name || prefs.name : null,
    dir: "auto",
  };
  return textForm("join", input, t(path === "/seats" ? "lobby.sit" : "waiting.join"), (name, box) =>
    attempt(`join ${name}`, async () => {
      // On a shared device the next name may be typed, and sent, before this one has its seat.
      const joined = joining.then(() => askOrCome(session, name, path, box));
      joining = joined.catch(() => {});
      await joined;
    }),
  );
}

/**
 * Offers the absent players' seats to someone who plays here, but has come in another browser.
 * @param {Session} session
 */
export function ownSeatButtons(session) {
  const { table } = session;
  const buttons = table.seats.flatMap((seat, number) => {
    const ask = () => attempt("join", () => comeAs(session, me()?.name || seat.name, "/waiting", number));
    const label = rich("asking.i_am", { name: nameWord(seatName(table, number)) });
    return seat.away && canBeAskedFor(table, number) ? button(label, ask, { icon: "person", key: seat.occupant }) : [];
  });
  return [buttons.length > 0 && h("div.buttons", null, buttons), h("p.note", null, t("player.lost"))];
}

/**
 * Joins under this name. It first asks who is meant if the name is taken, or differs from the player's own.
 * @param {Session} session @param {string} name @param {Path} path @param {HTMLInputElement} box
 */
async function askOrCome(session, name, path, box) {
  const isFirst = !session.seats.length;
  const namesake = session.table.seats.findIndex((seat) => seat.name && isSameName(seat.name, name));
  const come = async () => {
    // Without a seat's number, the server would give them that of a namesake who is away.
    const open = session.table.seats.findIndex((seat) => seat.kind === "open" && !seat.invited);
    await comeAs(session, name, path, isFirst && path === "/seats" && namesake >= 0 && open >= 0 ? open : undefined);
    if (box.value.trim() === name) box.value = "";
  };
  const asNewcomer = async () => {
    const player = me();
    if (!name || !player?.name || players.some((each) => isSameName(each.name, name))) return come();
    const names = { old: nameWord(player.name), name: nameWord(name) };
    const yes = answer(rich("asking.rename_me", names), () => rename(player, name).then(come), "primary");
    return askWho(session, rich("asking.new_name", names), [answer(t("asking.someone_else"), come), yes]);
  };
  if (!isFirst) return come();
  return namesake < 0 ? asNewcomer() : askAboutSeat(session, namesake, asNewcomer);
}

/**
 * Asks whether the newcomer is the person of that name who already has a seat.
 * @param {Session} session @param {number} number @param {() => Promise<unknown>} asNewcomer
 */
function askAboutSeat(session, number, asNewcomer) {
  const { table } = session;
  const { name, occupant } = table.seats[number];
  const isOwn = session.reclaimable.includes(number);
  const canAsk = isOwn || canBeAskedFor(table, number);
  const ask = () => (isOwn ? session.reclaim(number) : comeAs(session, name, "/waiting", number));
  askWho(
    session,
    [rich("asking.seated", { name: nameWord(name) }), !canAsk && ` ${t("asking.own_links")}`],
    [answer(t("asking.someone_else"), asNewcomer), canAsk && answer(t("asking.yes"), ask, "primary")],
    () => session.table.seats[number]?.occupant === occupant,
  );
}

/** @param {Session} session @param {Content} text @param {Content} answers */
function askWho(session, text, answers, holds = () => true) {
  const sheet = { title: t("asking.title"), body: [h("p", null, text), h("div.buttons.answers", null, answers)] };
  openSheet(() => (holds() && !session.seats.length ? sheet : null));
}

/** @param {Content} label @param {() => Promise<unknown>} go @param {"primary"} [look] */
function answer(label, go, look) {
  const choose = () => {
    closeSheet();
    attempt("join", go);
  };
  return button(label, choose, { look });
}

/**
 * Takes a seat or a place in the queue, as this browser's player of that name.
 * @param {Session} session @param {string} name @param {Path} path @param {number} [seat]
 */
async function comeAs(session, name, path, seat) {
  const isFirst = !session.seats.length;
  const player = await playerCalled(
    name,
    session.seats.map((seat) => session.token(seat)),
  );
  if (isFirst) player ? switchTo(player) : setPrefs({ name });
  const sender = tokenOf(player) ?? session.token();
  const { token } = await session.send("POST", path, {
    token: sender,
    body: { name: name || null, seat },
    makes: true,
  });
  await session.adopt(token);
  if (!player && !canSave()) flash(explain(noCookies()));
}
