// The features that a script uses. Types are unknown here, so a member is known by its name: it is too new when
// everything that has such a member got it too late. TypeScript's `lib` catches built-in methods by type as well.

import { parse } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { mdn, needs } from "./support.js";

/** @import {Node} from "acorn" */
/** @import {Feature, Use} from "./support.js" */

const { builtins, classes, operators, regular_expressions: patterns, statements } = mdn.javascript;
const GLOBALS = { ...mdn.api.Window, ...mdn.api, ...builtins };
const INSTANCES = { window: GLOBALS, document: mdn.api.Document, navigator: mdn.api.Navigator, crypto: mdn.api.Crypto };

/** Each member's name, with its feature in everything that has it. @type {Map<string, Feature[]>} */
const MEMBERS = new Map();
for (const owner of [...Object.values(mdn.api), ...Object.values(builtins)]) {
  for (const [name, feature] of Object.entries(owner)) MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), feature]);
}

/** @param {string} source */
function tree(source) {
  return parse(source, { ecmaVersion: "latest", sourceType: "module", locations: true });
}

/** The names that these scripts give to methods of their own. @param {string[]} sources */
export function ownMethods(sources) {
  /** @type {Set<string>} */
  const names = new Set();
  for (const source of sources) {
    full(tree(source), (node) => {
      if (node.type === "MethodDefinition" || node.value?.type?.includes("Function")) names.add(node.key.name);
    });
  }
  return names;
}

/** @param {string} source @param {Use} use @param {Set<string>} methods See `ownMethods`. */
export function readScript(source, use, methods) {
  const program = tree(source);
  const { declared, tested } = namesIn(program);
  /** @param {Node} node */
  const globalName = (node) => (node.type === "Identifier" && !declared.has(node.name) ? node.name : "");

  fullAncestor(program, (node, _, ancestors) => {
    const parent = ancestors.at(-2);
    /** @param {string} name @param {Feature | undefined} feature */
    const found = (name, feature) => tested.has(name) || use(node.loc.start.line, name, feature);
    for (const [name, feature] of syntax(node, ancestors)) found(name, feature);
    if (parent?.optional && (parent.object ?? parent.callee) === node) return;
    if (Object.hasOwn(GLOBALS, globalName(node))) found(node.name, GLOBALS[node.name]);
    if (node.type !== "MemberExpression" || node.computed) return;
    const { name } = node.property;
    const owner = INSTANCES[globalName(node.object)] ?? GLOBALS[globalName(node.object)];
    const exact = owner?.[`${name}_static`] ?? owner?.[name];
    if (exact) found(name, exact);
    else if (parent.callee === node && !methods.has(name)) found(name, oldest(MEMBERS.get(name) ?? []));
  });
}

/** @param {Feature[]} features */
function oldest(features) {
  return features.find((feature) => !needs(feature).length) ?? features.at(-1);
}

/** What a script declares, and what it looks for with `in` or `typeof` and so can do without. @param {Node} program */
function namesIn(program) {
  const [declared, tested] = [new Set(), new Set()];
  fullAncestor(program, (node) => {
    if (node.operator === "in") tested.add(node.left.value);
    if (node.operator === "typeof") tested.add((node.argument.property ?? node.argument).name);
    const bindings = [node.id, node.local, node.param, ...(node.params ?? [])];
    for (const name of bindings.flatMap(boundNames)) declared.add(name);
  });
  return { declared, tested };
}

/** @param {Node | null | undefined} pattern @returns {string[]} */
function boundNames(pattern) {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [pattern.name];
  const parts = pattern.elements ?? pattern.properties ?? [pattern.left ?? pattern.argument ?? pattern.value];
  return parts.flatMap(boundNames);
}

/** The syntax that is newer than ES2021, or came late to Safari. @param {Node} node @param {Node[]} ancestors */
function* syntax(node, ancestors) {
  const awaits = node.type === "AwaitExpression" || node.await;
  if (awaits && !ancestors.some(({ type }) => type.includes("Function"))) {
    yield ["top-level await", operators.await.top_level];
  }
  if (node.type === "StaticBlock") yield ["a static block", classes.static.initialization_blocks];
  if (node.left?.type === "PrivateIdentifier") yield ["#field in", classes.private_class_fields_in];
  if (node.attributes?.length) yield ["an import attribute", statements.import.import_attributes];
  if (node.kind?.endsWith("using")) yield ["using", statements.using];
  if (/\(\?<[=!]/.test(node.regex?.pattern)) yield ["a lookbehind", patterns.lookbehind_assertion];
  if (node.regex?.flags.includes("d")) yield ["the d flag", builtins.RegExp.hasIndices];
  if (node.regex?.flags.includes("v")) yield ["the v flag", builtins.RegExp.unicodeSets];
}
