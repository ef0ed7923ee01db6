// The seal on the deal: the seed's hash from the start, and the seed itself at the end.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { openSheet } from "../ui/sheet.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function openDeal(session) {
  openSheet(() => {
    const { seed, seed_hash, is_over } = session.table;
    const body = [
      h("p", null, t("deal.how")),
      h("h3", null, t("deal.hash")),
      h("code.digest", null, seed_hash),
      h("h3", null, t("deal.seed")),
      seed ? h("code.digest", null, seed) : h("p", null, t("deal.secret")),
      h("p.note", null, rich("deal.proves", { command: h("code", null, "jackrow replay") })),
      is_over && recordLink(session),
    ];
    return { title: t("deal.title"), body };
  });
}

/** @param {Session} session @param {"row" | "quiet"} [look] */
export function recordLink({ path, code, table }, look) {
  const download = `jackrow-${code}-${table.game}.txt`;
  return button(t("result.record"), `${path}/record?game=${table.game}`, { icon: "download", download, look });
}
