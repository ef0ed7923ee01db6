// Draws the table that compares each side's luck and skill in a game.

import { h } from "../core/dom.js";
import { language, percent, t } from "../core/i18n.js";
import { chip } from "../ui/art.js";
import { sideName } from "../ui/words.js";

/** @type {Record<string, (side: import("../api-types.js").SideSummary) => string | number>} */
const ROWS = {
  cards: (side) => percent(side.luck, { signDisplay: "exceptZero" }),
  given_away: (side) => percent(side.given_away),
  mistakes: (side) => side.mistakes,
  jacks: (side) => side.jacks,
  jacks_expected: (side) => side.jacks_expected.toLocaleString(language, { maximumFractionDigits: 1 }),
};

/** @param {import("../api-types.js").Review} review */
export function luckView({ summary }) {
  const heads = summary.map(({ side }) => h("th", { scope: "col" }, h("span", null, chip(side), sideName(side))));
  const rows = Object.entries(ROWS).map(([name, figure]) =>
    h("tr", null, h("th", { scope: "row" }, t(`luck.${name}`)), ...summary.map((side) => h("td", null, figure(side)))),
  );
  return [
    h("table.luck", null, h("thead", null, h("tr", null, h("td"), heads)), h("tbody", null, rows)),
    h("p.note", null, t("luck.note")),
  ];
}
