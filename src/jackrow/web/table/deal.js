// Checks that a deal was fair, by comparing its seed with the hash that this browser first saw.

import { h } from "../core/dom.js";
import { noteFingerprint, sightingOf, sightings } from "../core/fingerprints.js";
import { rich, t } from "../core/i18n.js";
import { sha256 } from "../core/sha256.js";
import { recordButton } from "../ui/record-button.js";
import { openSheet } from "../ui/sheet.js";

/** @import {Session} from "./session.js" */
/** @typedef {{code?: string, game?: number, seed: string | null, hash?: string | null}} Deal A file has no table. */

/** @param {Session} session */
export function watchDeal(session) {
  session.listen((before) => before?.seed_hash !== session.table.seed_hash && noteFingerprint(session.table));
}

/** @param {Session} session */
export function openDeal(session) {
  openSheet(() => {
    const { seed, seed_hash: hash, game, is_over } = session.table;
    const body = [dealView({ code: session.code, game, seed, hash }), is_over && recordButton(session.table)];
    return { title: t("deal.title"), body };
  });
}

/** @param {Deal} deal */
export function dealView(deal) {
  const { seed } = deal;
  return [
    dealCheck(deal),
    h("p", null, t("deal.how")),
    h("h3", null, t("deal.hash")),
    h("code.digest", null, sightingOf(deal)?.hash ?? hashOf(deal)),
    h("h3", null, t("deal.seed")),
    seed ? h("code.digest", null, seed) : h("p", null, t("deal.secret")),
    h("p.note", null, rich("deal.proves", { command: h("code", null, "jackrow replay") })),
  ];
}

/** Says whether the deal matches the hash that this browser noted, or that it noted none. @param {Deal} deal */
export function dealCheck(deal) {
  const hash = hashOf(deal);
  const seen = deal.code ? sightingOf(deal) : sightings().find((each) => each.hash === hash);
  if (!seen) return h("p.deal-check", null, t(hash ? "deal.not_seen" : "deal.no_seed"));
  if (seen.hash !== hash) return h("p.deal-check", { role: "alert" }, h("strong", null, t("deal.differs")));
  const when = seen.ply ? t("deal.after", { count: seen.ply }) : t("deal.at_start");
  return h("p.deal-check", null, h("strong", null, t(deal.seed ? "deal.matches" : "deal.kept", { when })));
}

/**
 * Returns the deal's hash. Once the seed is known, the hash is computed here and not taken from the server.
 * @param {Deal} deal
 */
function hashOf({ seed, hash }) {
  return seed ? sha256(seed) : hash;
}
