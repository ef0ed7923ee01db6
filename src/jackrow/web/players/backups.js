// Shows the owner whether the games are backed up.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { moment, t } from "../core/i18n.js";
import { attempt } from "../ui/feedback.js";

/** The backups' state; null on PostgreSQL, and undefined until it is known. @type {import("../api-types.js").Backups | null | undefined} */
let backups;

export function loadBackups() {
  return attempt("backups", async () => {
    backups = await request("GET", "/api/owner/backups", { repeatable: true });
  });
}

export function backupsView() {
  if (backups === undefined) return null;
  return h("section.panel.backups", { key: "backups" }, h("h2", null, t("backups.title")), lines());
}

function lines() {
  if (!backups) return h("p.note", null, t("backups.postgresql"));
  const { folder, last_good_at, is_damaged, failure } = backups;
  const when = last_good_at && moment(last_good_at, { dateStyle: "medium", timeStyle: "short" });
  return [
    failure && h("p.trouble", null, t("backups.failed"), h("samp", { lang: "en" }, failure)),
    is_damaged && h("p.trouble", null, t("backups.damaged")),
    h("p", null, when ? t("backups.last", { when }) : t("backups.none")),
    h("p.note", null, t("backups.where"), h("samp", null, folder)),
  ];
}
