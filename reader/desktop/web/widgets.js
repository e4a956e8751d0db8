/** The controls that only this window has. */

import { button, element, icon, say } from "./shared.js";

/** Icons that the shared set lacks, on its grid. */
const DRAWINGS = {
  contents: "M4 6h.1M9 6h11M4 12h.1M9 12h11M4 18h.1M9 18h11",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z",
  page: "M6 3h8l4 4v14H6zM9 12h6M9 16h6",
  columns: "M3 5h18v14H3zM12 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  tap: "M9 14V5a2 2 0 0 1 4 0v6l6 1.5V21H10l-5-6 1.5-1.5z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
};

/** @typedef {import("./shared.js").Icon | keyof typeof DRAWINGS} Picture */

/** A part of the page's frame. @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A shared button that can also have one of our icons, or none.
 * @param {Picture | null} picture @param {string} word @param {() => unknown} action
 * @param {Record<string, string>} [attributes]
 */
export function tool(picture, word, action, attributes) {
  const made = button("close", word, action, attributes);
  made.replaceChildren(...(picture ? [drawing(picture)] : []), element("span", {}, word));
  return made;
}

/** @param {Picture} picture */
function drawing(picture) {
  if (!(picture in DRAWINGS)) return icon(/** @type {import("./shared.js").Icon} */ (picture));
  const made = icon("close");
  made.querySelector("path")?.setAttribute("d", DRAWINGS[/** @type {keyof typeof DRAWINGS} */ (picture)]);
  return made;
}

/** @param {string} word @param {boolean} checked @param {(checked: boolean) => unknown} [onChange] */
export function tickBox(word, checked, onChange) {
  const input = element("input", { type: "checkbox" });
  input.checked = checked;
  input.addEventListener("change", () => onChange?.(input.checked));
  return { input, label: element("label", { class: "tick" }, input, word) };
}

/** A browser may send what is typed to a spelling service, or keep it to fill in forms. */
export const PRIVATE = { spellcheck: "false", autocomplete: "off", dir: "auto" };

/**
 * Asks before something that cannot be undone.
 * @param {string} question @param {string} word @param {() => unknown} action
 */
export function askFirst(question, word, action) {
  const yes = tool("bin", word, () => (box.close(), action()));
  const no = tool("close", say("No"), () => box.close(), { autofocus: "" });
  const box = showDialog(question, element("div", { class: "row" }, yes, no));
}

/** @param {string} title @param {HTMLElement[]} content */
export function showDialog(title, ...content) {
  const body = element("div", { class: "stack" }, element("h2", {}, title), ...content);
  const box = element("dialog", { "aria-label": title }, body);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}
