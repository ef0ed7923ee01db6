// Shows everyone the house rules, hints and turn clock, and lets the host set them.

import { h } from "../core/dom.js";
import { readText } from "../core/files.js";
import { t } from "../core/i18n.js";
import { field, fileButton, select, toggle } from "../ui/controls.js";
import { attempt } from "../ui/feedback.js";
import { openSheet } from "../ui/sheet.js";
import { limitText, paceFields, slowNote } from "./pace.js";

/** @import {PublicView} from "../api-types.js" */
/** @import {Session} from "./session.js" */

const SWITCHES = /** @type {const} */ (["nine_is_two", "breakable", "play_on"]);

/** Lists whatever differs from the standard game. @param {PublicView} table */
export function rulesSummary({ settings, from_record }) {
  const changed = [
    settings.sequences_to_win && t("house.to_win", { count: settings.sequences_to_win }),
    ...SWITCHES.map((name) => settings[name] && t(`house.${name}`)),
    settings.board !== "standard" && t(`house.board.${settings.board}`),
    settings.pace === "slow" && t("pace.slow"),
    settings.turn_seconds && limitText(settings.turn_seconds),
    settings.hints && t("house.hints"),
    from_record && t("house.from_record"),
  ].filter(Boolean);
  const items = changed.length ? changed : [t("house.none")];
  return h("ul.rule-tags", null, ...items.map((item) => h("li", null, item)));
}

/** @param {Session} session */
export function openHouseRules(session) {
  openSheet(() => {
    const { table, isRealHost } = session;
    const canSetRules = isRealHost && table.phase === "lobby";
    const body = [
      canSetRules ? ruleFields(session) : [rulesSummary(table), explanations(table)],
      paceFields(session),
      slowNote(table.settings),
      isRealHost &&
        toggle(t("house.hints"), table.settings.hints, (hints) => change(session, { hints }), t("house.hints.note")),
    ];
    return { title: t("house.title"), body };
  });
}

/** @param {PublicView} table */
function explanations({ settings, from_record }) {
  const names = [...SWITCHES.filter((name) => settings[name]), settings.hints && "hints", from_record && "from_record"];
  return names.map(
    (name) => name && h("p", null, h("strong", null, t(`house.${name}`)), h("br"), t(`house.${name}.note`)),
  );
}

/** @param {Session} session @param {object} settings */
function change(session, settings) {
  return session.act("PATCH", "", { body: { settings } });
}

/** @param {Session} session */
function ruleFields(session) {
  const { settings } = session.table;
  /** @type {[number | null, string][]} */
  const counts = [null, 1, 2, 3].map((count) => [count, count ? String(count) : t("house.usual")]);
  const kinds = new Set(["standard", "shuffled", settings.board]);
  /** @type {[string, string][]} */
  const boards = [...kinds].map((kind) => [kind, t(`house.board.${kind}`)]);
  /** @param {File} file */
  const openBoard = (file) => attempt("board file", async () => change(session, { board: await readText(file) }));
  return [
    field(
      t("house.sequences"),
      select(counts, settings.sequences_to_win, (count) => change(session, { sequences_to_win: count })),
    ),
    SWITCHES.map((name) =>
      toggle(t(`house.${name}`), settings[name], (on) => change(session, { [name]: on }), t(`house.${name}.note`)),
    ),
    field(
      t("board.name"),
      select(boards, settings.board, (board) => change(session, { board })),
    ),
    fileButton(t("house.board_file"), openBoard),
  ];
}
