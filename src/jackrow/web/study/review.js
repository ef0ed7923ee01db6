// /review: opens a table's finished game, or a record file.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { checkSize } from "../core/files.js";
import { rich, t } from "../core/i18n.js";
import { me, tokenOf } from "../core/players.js";
import { mount, redraw, setTitle } from "../core/screen.js";
import { art } from "../ui/art.js";
import { fileButton } from "../ui/controls.js";
import { attempt, feedback } from "../ui/feedback.js";
import { plainPage } from "../ui/frame.js";
import { Replay } from "./replay.js";
import { onReviewKey, reviewView } from "./review-view.js";
import { stayAtTable, wayBack } from "./way-back.js";

/** @import {Content} from "../core/dom.js" */

export const styles = ["study", "review"];

const PATIENCE_MS = 120_000;

/** @type {Replay | null} */
let replay = null;
let working = false;
/** It stays until the next try, since it may name a line to go and mend. @type {Content} */
let fault = null;

export function start() {
  const query = new URLSearchParams(location.search);
  const [table, game] = [query.get("table"), query.get("game")];
  mount(() => [wayBack(), view()]);
  if (table) {
    stayAtTable(table);
    const path = `/api/tables/${encodeURIComponent(table)}/record${game ? `?${new URLSearchParams({ game })}` : ""}`;
    review(async () => new Blob([await request("GET", path, { repeatable: true })]));
  }
  addEventListener("keydown", (event) => replay && onReviewKey(replay, event));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) openFile(event.dataTransfer.files[0]);
  });
}

/** @param {File} file */
function openFile(file) {
  history.replaceState(null, "", location.pathname);
  review(async () => checkSize(file));
}

/** @param {() => Promise<Blob>} getRecord */
async function review(getRecord) {
  if (working) return;
  [replay, working, fault] = [null, true, null];
  redraw();
  const ask = async () => {
    const options = { token: tokenOf(me()), body: await getRecord(), repeatable: true, timeout: PATIENCE_MS };
    replay = new Replay(await request("POST", "/api/review", options));
  };
  await attempt("review", ask, (text) => {
    fault = text;
  });
  working = false;
  redraw();
}

function view() {
  setTitle(t("review.title"));
  if (replay) return reviewView(replay, fileButton(t("review.open_another"), openFile));
  const body = working
    ? [art("rosette", "spinner"), h("p", { role: "status" }, feedback()?.text ?? t("review.working"))]
    : [
        h("p", null, rich("review.how", { link: h("strong", null, t("result.review")) })),
        fileButton(t("review.open"), openFile, "primary"),
        fault && h("p.fault", { role: "alert" }, fault),
      ];
  return plainPage(t("review.title"), body);
}
