// The small parts that the party page, the lab and the replay page are built from.

import "./bench.css";
import { el, messageOf } from "#player/dom.js";

/** @import { Child } from "#player/dom.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [props]
 */
export function button(label, onclick, props) {
  return el("button", { type: "button", onclick: () => void onclick(), ...props }, label);
}

/**
 * @template Value
 * @param {string} label
 * @param {[string, Value][]} options The first is chosen, unless `initial` names another.
 * @param {(value: Value) => void} onchange
 * @param {Value} [initial]
 */
export function picker(label, options, onchange, initial = options[0][1]) {
  const choices = options.map(([text, value]) =>
    el("option", { selected: value === initial }, text),
  );
  const select = el("select", { "aria-label": label }, choices);
  select.addEventListener("change", () => onchange(options[select.selectedIndex][1]));
  return select;
}

/**
 * A titled panel.
 * @param {string} title
 * @param {string} className
 * @param {Child[]} tools They sit beside the title.
 * @param {...(Child | Child[])} content
 */
export function section(title, className, tools, ...content) {
  const header = el("header", null, el("h2", null, title), tools);
  return el("section", { class: `card ${className}`, "aria-label": title }, header, ...content);
}

/**
 * Shows a player's role in words, with a colour to match.
 * @param {HTMLElement} badge
 * @param {string} role
 */
export function showRole(badge, role) {
  if (badge.dataset.role === role) return;
  badge.className = "badge";
  badge.dataset.role = badge.textContent = role;
}

/**
 * Makes `parent` hold exactly `children`. Those that stay are not moved, which would take away
 * their focus and their scroll position.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * Keeps one part for each key, making the new ones and dropping the rest.
 * @template Key, Part
 * @param {Map<Key, Part>} parts
 * @param {Key[]} keys
 * @param {(key: Key) => Part} make
 * @param {(part: Part) => void} [drop]
 */
export function partsFor(parts, keys, make, drop) {
  for (const [key, part] of parts) {
    if (keys.includes(key)) continue;
    parts.delete(key);
    drop?.(part);
  }
  return keys.map((key) => {
    const part = parts.get(key) ?? make(key);
    parts.set(key, part);
    return part;
  });
}

/** A line for something that went wrong, hidden until it does. */
export function problemLine() {
  const text = el("span");
  const dismiss = button("Dismiss", () => (element.hidden = true));
  const element = el("p", { class: "problem", role: "alert", hidden: true }, text, dismiss);
  return {
    element,
    /** @param {unknown} problem */
    show(problem) {
      text.textContent = messageOf(problem);
      element.hidden = false;
    },
  };
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  if (bytes < 1000) return `${Math.round(bytes)} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * Minutes, seconds and tenths.
 * @param {number} timeMs
 */
export function formatTime(timeMs) {
  const tenths = Math.floor(timeMs / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function countOf(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
