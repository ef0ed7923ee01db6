// Lets players choose between live and slow play, set how long a turn may take, and agree to a change.

import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { button, field, iconButton, segments, select } from "../ui/controls.js";
import { nameList } from "../ui/words.js";
import { seatName } from "./names.js";

/** @import {PublicView, Settings} from "../api-types.js" */
/** @import {Session} from "./session.js" */
/** @typedef {Pick<Settings, "pace" | "turn_seconds">} Pace */

const HOUR = 3600;
const DAY = 24 * HOUR;
const LIMITS = { live: [15, 30, 60, 120, 300], slow: [DAY, 3 * DAY, 7 * DAY, 14 * DAY] };
const USUAL = { live: null, slow: 3 * DAY };

/** @param {PublicView} table */
export function isSlow({ settings }) {
  return settings.pace === "slow";
}

/** @param {Pace} pace */
function paceText({ pace, turn_seconds }) {
  return [t(`pace.${pace}`), turn_seconds ? limitText(turn_seconds) : t("house.no_clock")].join(" · ");
}

/** @param {number} seconds */
export function limitText(seconds) {
  if (seconds % DAY === 0) return t("pace.days", { count: seconds / DAY });
  return seconds % HOUR === 0 ? t("pace.hours", { count: seconds / HOUR }) : t("house.seconds", { count: seconds });
}

/** @param {Session} session */
export function paceSwitch(session) {
  const paces = /** @type {const} */ (["live", "slow"]);
  /** @type {[Pace["pace"], string][]} */
  const options = paces.map((pace) => [pace, t(`pace.${pace}`)]);
  return segments(t("pace.name"), options, wanted(session).pace, (pace) =>
    choose(session, { pace, turn_seconds: USUAL[pace] }),
  );
}

/**
 * Draws the fields for pace and clock. The host gets them, and once a game has begun, so does everyone who plays.
 * @param {Session} session
 */
export function paceFields(session) {
  const { table, isRealHost, seats } = session;
  if (!isRealHost && !(seats.length && table.phase !== "lobby")) return null;
  const { pace, turn_seconds } = wanted(session);
  /** @type {[number | null, string][]} */
  const limits = [...new Set([null, ...LIMITS[pace], turn_seconds])].map((seconds) => [
    seconds,
    seconds ? limitText(seconds) : t("house.no_clock"),
  ]);
  const limit = select(limits, turn_seconds, (seconds) => choose(session, { pace, turn_seconds: seconds }));
  return [
    about.has_server && paceSwitch(session),
    (isRealHost || pace === "slow") && field(t("clock.name"), limit),
    table.proposal && h("p.note", { role: "status" }, t("pace.needs_all")),
  ];
}

/** Says what happens to a slow game that someone abandons. @param {Pace} pace */
export function slowNote({ pace, turn_seconds }) {
  return pace === "slow" && h("p.note", null, t(turn_seconds ? "pace.note_limit" : "pace.note_no_limit"));
}

/** @param {Session} session */
export function proposalPrompt(session) {
  const { table, seats } = session;
  const { proposal } = table;
  if (!proposal || seats.every((seat) => proposal.agreed.includes(seat))) return null;
  const names = nameList(proposal.agreed.map((seat) => seatName(table, seat)));
  const decline = () => session.act("DELETE", "/pace", { seat: seats[0], repeatable: true });
  return {
    text: rich("pace.proposed", { names, pace: paceText(proposal) }),
    actions: [
      iconButton("close", t("pace.decline"), decline),
      button(t("pace.agree"), () => propose(session, proposal), { look: "primary", key: "agree" }),
    ],
  };
}

/**
 * Returns the pace that this player has proposed or agreed to, and else the table's.
 * @param {Session} session @returns {Pace}
 */
function wanted({ table, seats }) {
  return table.proposal?.agreed.includes(seats[0]) ? table.proposal : table.settings;
}

/**
 * Sets the pace if the host may decide alone, and else proposes it. Choosing the current one ends a proposal.
 * @param {Session} session @param {Pace} settings
 */
function choose(session, settings) {
  const { table } = session;
  const isAsItIs = settings.pace === table.settings.pace && settings.turn_seconds === table.settings.turn_seconds;
  if (isAsItIs && table.proposal) return session.act("DELETE", "/pace", { seat: session.seats[0] });
  const isHostsAlone = table.phase === "lobby" || table.undo_allowed || (!isSlow(table) && settings.pace === "live");
  return isHostsAlone && session.isRealHost
    ? session.act("PATCH", "", { body: { settings } })
    : propose(session, settings);
}

/** @param {Session} session @param {Pace} pace */
async function propose(session, { pace, turn_seconds }) {
  for (const seat of session.seats)
    await session.act("PUT", "/pace", { seat, body: { pace, turn_seconds }, repeatable: true });
}
