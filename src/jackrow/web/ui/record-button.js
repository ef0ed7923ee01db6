// Downloads a finished game's record.

import { request } from "../core/api.js";
import { saveFile } from "../core/files.js";
import { t } from "../core/i18n.js";
import { button } from "./controls.js";
import { attempt } from "./feedback.js";

/** These options allow for a request that waits its turn behind reviews. */
const PATIENT = { repeatable: true, timeout: 60_000 };

/** @param {{code: string, game: number}} played @param {"row" | "quiet"} [look] @param {string} [token] Needed once the table is deleted. */
export function recordButton({ code, game }, look, token) {
  const save = async () =>
    saveFile(
      `jackrow-${code}-${game}.txt`,
      await request("GET", `/api/tables/${code}/record?game=${game}`, { token, ...PATIENT }),
    );
  return button(t("result.record"), () => attempt("record", save), { icon: "download", look });
}
