// Views describe the page with `h`, and `render` changes only what differs, so that focus, typing and
// animations survive. Text only ever becomes a text node: nothing here parses HTML.

/** @typedef {Record<string, any>} Props Attributes, `on…` handlers, `key`, and `vars` for CSS variables. */
/** @typedef {{selector: string, props: Props, children: Content[]}} View */
/** @typedef {View | string | number | false | null | undefined | ContentList} Content */
/** @typedef {{readonly length: number, [index: number]: Content}} ContentList */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["checked", "selected", "valueAsNumber"]);

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * Describes an element for `render`.
 * @param {string} selector A tag and its classes, as in `button.primary`.
 * @param {Props | null} [props]
 * @param {...Content} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children };
}

/**
 * Makes an element's children match the content, reusing the nodes that have the same selector and key.
 * @param {Element} parent @param {Content} content
 */
export function render(parent, content) {
  const spare = [...parent.childNodes];
  const nodes = flatten(content).map((item) => {
    const index = spare.findIndex((node) => fits(node, item));
    const node = index < 0 ? create(parent, item) : spare.splice(index, 1)[0];
    if (typeof item !== "string") update(/** @type {HTMLElement} */ (node), item);
    else if (node.nodeValue !== item) node.nodeValue = item;
    return node;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** Returns the content's text, as a screen reader would say it. @param {Content} content @returns {string} */
export function textOf(content) {
  return flatten(content)
    .map((item) => (typeof item === "string" ? item : item.props["aria-hidden"] ? "" : textOf(item.children)))
    .join("");
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector */
export function focus(selector) {
  find(selector)?.focus();
}

/** @param {Content} content @returns {(View | string)[]} */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === "number") return [String(content)];
  return content ? [/** @type {View | string} */ (content)] : [];
}

/** Whether a node can be reused for this item. @param {Node} node @param {View | string} item */
function fits(node, item) {
  if (typeof item === "string") return node.nodeType === Node.TEXT_NODE;
  const old = shown.get(node);
  return old?.selector === item.selector && old.props.key === item.props.key;
}

/** @param {Element} parent @param {View | string} item */
function create(parent, item) {
  if (typeof item === "string") return document.createTextNode(item);
  const [tag, ...classes] = item.selector.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/** @param {HTMLElement} element @param {View} view */
function update(element, view) {
  const old = shown.get(element);
  if (old === view) return;
  shown.set(element, view);
  for (const name in { ...old?.props, ...view.props }) {
    const value = view.props[name];
    if (name === "key" || (value === old?.props[name] && !LIVE_PROPERTIES.has(name))) continue;
    if (name === "vars") {
      for (const variable in value) element.style.setProperty(`--${variable}`, value[variable]);
    } else if (name.startsWith("on") || LIVE_PROPERTIES.has(name)) {
      Reflect.set(element, name, value ?? null);
    } else if (name.startsWith("aria-") ? value == null : value == null || value === false) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
  render(element, view.children);
}
