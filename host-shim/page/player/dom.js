/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Builds an element. Strings become text nodes, so a player's words can never become markup.
 *
 * A prop that the element has (`onclick`, `className`, `value`) is assigned, and any other
 * (`class`, `aria-label`, `data-id`) becomes an attribute. `dataset` and `style` may be objects.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown> | null} [props]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props, ...children) {
  const element = document.createElement(tag);
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === undefined) continue;
    if (name === "dataset") Object.assign(element.dataset, value);
    else if (name === "style" && typeof value === "object") Object.assign(element.style, value);
    else if (!(name in element && Reflect.set(element, name, value))) {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/**
 * Writes only on a change, so that a per-frame update costs no layout and is not read out again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

export const FOCUSABLE = "button:enabled, input:enabled, a[href]";

/**
 * The controls that can take the focus now. A hidden one would leave the keys with nobody.
 * @param {Element} parent
 */
export function focusStops(parent) {
  const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(FOCUSABLE)]);
  return controls.filter((control) => !control.closest("[hidden]"));
}

/**
 * What has the focus in the tree that `node` is in, be that the document or a shadow root.
 * @param {Node} node
 */
export function focusedNear(node) {
  return /** @type {Document | ShadowRoot} */ (node.getRootNode()).activeElement;
}
