// Draws /rules, which explains the game with diagrams cut from the real board.

import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { mount, setTitle } from "../core/screen.js";
import { chip } from "../ui/art.js";
import { diagram } from "../ui/board.js";
import { playingCard } from "../ui/card.js";
import { button } from "../ui/controls.js";
import { topBar } from "../ui/frame.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Board} from "../ui/board.js" */

export const styles = ["rules"];

/** Each section's rules, and where each rule comes from. */
const SECTIONS = {
  goal: { five: "core", directions: "retail", corners: "retail", winning: "core" },
  turn: { play: "core", automatic: "ours" },
  jacks: { wild: "core", remove: "core", eyes: "retail" },
  dead: { dead: "retail", revived: "ours", reshuffle: "retail", pass: "ours" },
  second: { share: "core", double: "ours" },
  fixed: { fixed: "ours", choose: "ours", middle: "ours" },
  table: { sizes: "core", hands: "core", board: "retail", teams: "retail", sides: "ours" },
};

/** The sections that a first game needs. The rest is folded away. */
const IN_BRIEF = ["turn", "goal", "jacks"];

export function start() {
  mount(view);
}

function view() {
  setTitle(t("rules.title"));
  const sections = Object.entries(SECTIONS).map(([name, rules]) => {
    const items = Object.entries(rules).map(([rule, source]) => h("li", null, t(`rule.${rule}`), " ", tag(source)));
    return section(t(`rules.${name}`), h("ul", null, items), !IN_BRIEF.includes(name) && figure(name));
  });
  const house = ["sequences", "nine_is_two", "breakable", "play_on", "other_board"].map((name) =>
    h("li", null, h("strong", null, t(`house.${name}`), ". "), t(`house.${name}.note`)),
  );
  const sources = ["core", "retail", "ours"].map((source) =>
    h("li", null, tag(source), " ", t(`source.${source}.note`)),
  );
  return [
    topBar(),
    h(
      "main.rules",
      null,
      h("h1", null, t("rules.title")),
      h("p.lead", null, t("rules.lead")),
      IN_BRIEF.map((name) => section(t(`brief.${name}.title`), h("p", null, t(`brief.${name}`)), figure(name))),
      h(
        "div.buttons",
        null,
        button(t("guide.title"), "/guide", { icon: "flag" }),
        button(t("rules.play"), "/", { look: "primary", icon: "play" }),
      ),
      h(
        "details",
        null,
        h("summary", null, t("rules.all")),
        sections,
        section(t("house.title"), [h("p", null, t("rules.house")), h("ul", null, house)]),
        section(t("rules.sources"), h("ul", null, sources)),
      ),
    ),
  ];
}

/** @param {string} title @param {Content} text @param {Content} [picture] */
function section(title, text, picture) {
  return h("section.panel", null, h("div", null, h("h2", null, title), text), picture);
}

/** @param {string} source */
function tag(source) {
  return h("span.tag", null, t(`source.${source}`));
}

/** @param {number} side @param {string} spaces */
function chips(side, spaces) {
  return Object.fromEntries(spaces.split(" ").map((space) => [space, side]));
}

/** @param {number} side @param {string} ends */
function line(side, ends) {
  return { side, spaces: ends.split("-") };
}

/** @param {string} name */
function figure(name) {
  const caption = t(`figure.${name}`);
  /** @param {string} area @param {Omit<Board, "cards">} board */
  const cut = (area, board) => diagram({ cards: about.board, ...board }, area, caption);
  /** @type {Record<string, () => Content>} */
  const pictures = {
    goal: () =>
      cut("a1-f2", { chips: { ...chips(0, "b1 c1 d1 e1"), ...chips(1, "c2 e2") }, lines: [line(0, "a1-e1")] }),
    turn: () => [playingCard("7H"), cut("c6-f6", { chips: {}, ghosts: { d6: 0 }, marks: { chosen: ["d6"] } })],
    jacks: () => ["JD", "JC", "JS", "JH"].map((card) => playingCard(card)),
    dead: () => [playingCard("6H", true), cut("d5-i6", { chips: { d5: 1, i6: 0 } })],
    second: () =>
      cut("c3-g7", { chips: chips(1, "c3 d3 e3 f3 g3 d4 e5 f6 g7"), lines: [line(1, "c3-g3"), line(1, "c3-g7")] }),
    fixed: () => cut("a5-i5", { chips: chips(0, "a5 b5 c5 d5 e5 f5 g5 h5 i5"), lines: [line(0, "c5-g5")] }),
    table: () =>
      h("div.circle", null, ...[0, 1, 2, 3, 4, 5].map((seat) => h("span", { vars: { seat } }, chip(seat % 3)))),
  };
  return h("figure", null, h("div.picture-row", null, pictures[name]()), h("figcaption", null, caption));
}
