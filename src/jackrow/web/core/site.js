// Where the static site adds to the page. site/page.js fills these in, so that a server's page carries none of it.

/** @import {Content} from "./dom.js" */

export const site = {
  /** Under the start page. @type {() => Content} */
  footnote: () => null,
  /** In My games. @type {() => Content} */
  keeping: () => null,
  explainFriends: () => {},
};
