// Holds the hooks by which the static site adds to the page. site/page.js fills them in, so that a server's page
// carries none of that code.

/** @import {Content} from "./dom.js" */

export const site = {
  /** Draws the notes under the start page. @type {() => Content} */
  footnote: () => null,
  /** Draws the panel in My games for saving and restoring them. @type {() => Content} */
  keeping: () => null,
  explainFriends: () => {},
};
