// Draws a move in a list, with its reason and a figure. Choosing it shows it on the board.

import { h } from "../core/dom.js";

/** @import {Content} from "../core/dom.js" */

/** @param {{mark?: Content, move: Content, reason?: Content, figure: string, chosen: boolean, choose: () => void}} item */
export function choice({ mark, move, reason, figure, chosen, choose }) {
  const onclick = () => {
    choose();
    scrollTo(0, 0);
  };
  const words = h("span", null, h("strong", null, move), reason && h("small", null, reason));
  const props = { type: "button", "aria-pressed": chosen, onclick };
  return h("li", null, h("button.choice", props, mark, words, h("span.figure", null, figure)));
}
