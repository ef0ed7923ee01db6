// Lists the positions of /guide, on the standard board. The learner plays blue.

/**
 * @typedef {object} GuideStep
 * @property {string} name Of its messages.
 * @property {string} hand
 * @property {string} [blue]
 * @property {string} [green]
 * @property {string} [made] Blue's finished sequence.
 * @property {Record<string, string>} right Each right move, with the five that it makes or stops, if any.
 * @property {boolean} [stops] Whether those fives are green's.
 */

/** @type {GuideStep[]} */
export const STEPS = [
  { name: "card", hand: "7H", right: { "7H@d6": "", "7H@i5": "" } },
  { name: "five", hand: "9C 4H", blue: "c5 d5 e5 g5", green: "d7 g3 h8", right: { "4H@f5": "c5-g5" } },
  {
    name: "direction",
    hand: "QH 8S",
    blue: "c3 d4 e5 f6 h3 h4 h5 h6",
    green: "b2 h7 c7 e8 f3",
    right: { "QH@g7": "c3-g7", "QH@h2": "h2-h6" },
  },
  { name: "corner", hand: "KD 5S", blue: "b1 c1 d1", green: "c3 e6 f4", right: { "5S@e1": "a1-e1" } },
  { name: "wild", hand: "2S JD", blue: "c7 d7 e7 g7", green: "d4 f5 h9", right: { "JD@f7": "c7-g7" } },
  {
    name: "remove",
    hand: "JS 9C",
    blue: "c3 e6 f8",
    green: "d3 e3 f3 g3",
    right: { JSxd3: "d3-h3", JSxe3: "d3-h3", JSxf3: "d3-h3", JSxg3: "d3-h3" },
    stops: true,
  },
  { name: "block", hand: "3D KC", blue: "e3 c6 h5", green: "e4 e5 e6 e7", right: { "KC@e8": "e4-e8" }, stops: true },
  {
    name: "win",
    hand: "6H AD",
    blue: "c3 d3 e3 f3 g3 c8 d8 e8 f8",
    green: "b8 d5 e6 g5 h6 f10",
    made: "c3-g3",
    right: { "AD@g8": "c8-g8" },
  },
];
