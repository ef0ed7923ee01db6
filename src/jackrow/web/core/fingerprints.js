// Remembers the hash of each deal's seed as this browser first saw it, so that the seed can be checked later.

import { load, save } from "./storage.js";

/** @typedef {{code: string, game: number, hash: string, ply: number}} Sighting */

const SIGHTINGS_KEPT = 500;

/** @returns {Sighting[]} */
export const sightings = () => load("fingerprints", []);

/** @param {{code?: string, game?: number}} deal */
export function sightingOf({ code, game }) {
  return sightings().find((each) => each.code === code && each.game === game);
}

/** @param {import("../api-types.js").PublicView} table */
export function noteFingerprint({ code, game, ply, phase, seed_hash: hash }) {
  if (!hash || phase !== "playing" || sightingOf({ code, game })) return;
  save("fingerprints", [...sightings(), { code, game, hash, ply }].slice(-SIGHTINGS_KEPT));
}
