// Tells of what has just happened: each move to screen readers, and notices and a lost connection to everyone.

import { rich, t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { announce, redraw } from "../core/screen.js";
import { explain, flash } from "../ui/feedback.js";
import { nameWord } from "../ui/words.js";
import { plyText, resultText, turnText } from "./names.js";

/** @import {NoticeView, PublicView} from "../api-types.js" */
/** @import {Feedback} from "../ui/feedback.js" */
/** @import {Session} from "./session.js" */

const REACTION_MS = 5000;

/** By seat. @type {Map<number | null, NoticeView>} */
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
    for (const notice of session.table.notices) if (notice.id > heard) show(notice);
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

/** @param {NoticeView} notice */
function show(notice) {
  // The lobby already shows who is there, and a dozen arrivals would bury the messages that matter.
  const tell =
    notice.kind === "joined" ? announce : (/** @type {ReturnType<typeof rich>} */ text) => flash(text, "news");
  if (notice.reaction) {
    reactions.set(notice.seat, notice);
    setTimeout(() => {
      if (reactions.get(notice.seat) === notice) reactions.delete(notice.seat);
      redraw();
    }, REACTION_MS);
  }
  const name = nameWord(notice.name || t("seat.unnamed", { number: (notice.seat ?? 0) + 1 }));
  tell(
    rich(`notice.${notice.kind}`, {
      name,
      by: nameWord(notice.by ?? ""),
      reaction: notice.reaction && t(`reaction.${notice.reaction}`),
    }),
  );
}

/** @param {Session} session @returns {Feedback | null} */
export function connectionTrouble({ connected, refusal }) {
  return connected ? null : { text: refusal ? explain(refusal) : t("link.lost"), tone: "warning" };
}
