// Lets the reader of a review check the deal, and download the record and the verdicts.

import { h } from "../core/dom.js";
import { saveFile } from "../core/files.js";
import { t } from "../core/i18n.js";
import { dealCheck, dealView } from "../table/deal.js";
import { button } from "../ui/controls.js";
import { openSheet } from "../ui/sheet.js";

/** @import {Replay} from "./replay.js" */

/** @param {Replay} replay */
export function openReviewedDeal(replay) {
  openSheet(() => ({ title: t("deal.title"), body: dealView(dealOf(replay)) }));
}

/** @param {Replay} replay */
export function keepsakes(replay) {
  const { game, source } = replay;
  const name = source.code ? `jackrow-${source.code}-${game.game}` : "jackrow-game";
  /** @param {string} label @param {string} download @param {() => string} text */
  const offer = (label, download, text) =>
    button(label, () => saveFile(download, text()), { icon: "download", look: "quiet", "data-once": true });
  return [
    game.seed && h("p", null, t("review.seed_checked")),
    dealCheck(dealOf(replay)),
    h(
      "div.buttons",
      null,
      game.seed && button(t("deal.title"), () => openReviewedDeal(replay), { icon: "seal", look: "quiet" }),
      offer(t("result.record"), `${name}.txt`, () => game.record),
      replay.questions && offer(t("review.download"), `${name}-review.json`, () => JSON.stringify(replay.review)),
    ),
  ];
}

/** @param {Replay} replay */
function dealOf({ source, game }) {
  return { code: source.code, game: game.game ?? undefined, seed: game.seed };
}
