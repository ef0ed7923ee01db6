// The features that a style sheet uses.

import { generate, parse, walk } from "css-tree";
import { mdn } from "./support.js";

/** @import {Feature, Use} from "./support.js" */

const { properties, selectors, types, "at-rules": atRules } = mdn.css;

/** A browser that skips these shows the page just as well. */
const OPTIONAL = new Set([
  "appearance:auto",
  "cursor",
  "forced-color-adjust",
  "forced-colors",
  "overscroll-behavior",
  "text-wrap",
  "user-select:all",
  ":-webkit-slider-thumb",
  ":backdrop",
]);

/** Units that MDN lists as a family. @type {[RegExp, Feature][]} */
const UNITS = [
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^cq/, types.length.container_query_length_units],
];

const FUNCTIONS = { ...types.color, ...types.image, ...types.gradient, ...types["easing-function"], ...types };

/** @param {string} source @param {Use} use */
export function readStyles(source, use) {
  const sheet = parse(source, { positions: true, parseCustomProperty: true });
  walk(sheet, function (node) {
    /** @param {string} name @param {Feature | undefined} feature @param {string} [prefix] */
    const found = (name, feature, prefix) => OPTIONAL.has(name) || use(node.loc.start.line, name, feature, prefix);
    if (this.rule && ["Rule", "Atrule"].includes(node.type)) found("nesting", selectors.nesting);
    switch (node.type) {
      case "Raw":
        // The parser leaves a nested rule that doesn't start with & unread.
        if (node.value.includes("{")) found("nesting", selectors.nesting);
        break;
      case "Atrule":
        // What stands in here is only for the browsers that have it.
        if (node.name === "supports") return walk.skip;
        found(`@${node.name}`, atRules[node.name]);
        break;
      case "Feature":
        found(node.name, atRules.media[node.name.replace(/^(min|max)-/, "")]);
        break;
      case "FeatureRange":
        found("a media range", atRules.media.range_syntax);
        break;
      case "PseudoClassSelector":
      case "PseudoElementSelector":
        found(`:${node.name}`, selectors[node.name]);
        if (node.name === "not" && node.children.first.children.size > 1) {
          found("a list in :not", selectors.not.selector_list);
        }
        break;
      case "Declaration": {
        if (OPTIONAL.has(node.property)) return walk.skip;
        const hasTwin = this.block.children.some((other) => other.property === `-webkit-${node.property}`);
        found(node.property, properties[node.property], hasTwin ? "-webkit-" : undefined);
        break;
      }
      case "Identifier":
        if (this.declaration) found(generate(this.declaration), keyword(this.declaration.property, node.name));
        break;
      case "Function":
        found(`${node.name}()`, FUNCTIONS[node.name]);
        break;
      case "Dimension":
        found(node.unit, UNITS.find(([family]) => family.test(node.unit))?.[1] ?? types.length[node.unit]);
        break;
    }
  });
}

/** @param {string} property @param {string} name @returns {Feature | undefined} */
function keyword(property, name) {
  return properties[property]?.context_flex?.[`${name}_in_flex`] ?? properties[property]?.[name];
}
