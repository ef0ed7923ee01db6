// Tells of what has just happened: each move to screen readers, and notices and a lost connection to everyone.

import { t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { announce, redraw } from "../core/screen.js";
import { explain, flash } from "../ui/feedback.js";
import { wasMissed } from "./missed.js";
import { noticeText, plyText, resultText, turnText } from "./names.js";

/** @import {NoticeView, PublicView} from "../api-types.js" */
/** @import {Feedback} from "../ui/feedback.js" */
/** @import {Session} from "./session.js" */

const REACTION_MS = 5000;

/** The reaction on show for each seat. @type {Map<number | null, NoticeView>} */
const reactions = new Map();

/** @param {number} seat */
export function reactionOf(seat) {
  return reactions.get(seat)?.reaction;
}

/** @param {Session} session */
export function watchForNews(session) {
  session.listen((before) => {
    if (!before) return;
    announceMoves(session, before);
    const heard = lastOf(before.notices)?.id ?? 0;
    for (const notice of session.table.notices)
      if (notice.id > heard && !wasMissed(session, notice)) show(session, notice);
  });
}

/** @param {Session} session @param {PublicView} before */
function announceMoves(session, before) {
  const { table } = session;
  const from = before.game === table.game ? before.ply : 0;
  for (const ply of table.history) if (ply.ply >= from) announce(plyText(session, ply));
  if (table.is_over && !before.is_over) announce(resultText(session));
  if (table.phase === "playing" && (from !== table.ply || before.phase !== "playing")) announce(turnText(session));
}

/** @param {Session} session @param {NoticeView} notice */
function show(session, notice) {
  if (notice.reaction) {
    reactions.set(notice.seat, notice);
    setTimeout(() => {
      if (reactions.get(notice.seat) === notice) reactions.delete(notice.seat);
      redraw();
    }, REACTION_MS);
  }
  // The lobby already shows these, and a dozen arrivals would bury the messages that matter.
  if (["joined", "swap_asked"].includes(notice.kind)) announce(noticeText(session, notice));
  else flash(noticeText(session, notice), "news");
}

/** @param {Session} session @returns {Feedback | null} */
export function connectionTrouble({ connected, refusal }) {
  return connected ? null : { text: refusal ? explain(refusal) : t("link.lost"), tone: "warning" };
}
