/** The pieces that every control is built from. Strings always become text, never markup. */

import { icon } from "./icons.js";
import { screenLanguage } from "./say.js";
import { adopt, loadSheet } from "./styles.js";

/** @import { Icon } from "./icons.js" */

const SHEET = await loadSheet(new URL("controls.css", import.meta.url));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * A button with an icon and a word. Only a person can press it: a script's `click()` does nothing.
 * @param {Icon} picture
 * @param {string} word
 * @param {() => unknown} action
 * @param {Record<string, string>} [attributes]
 */
export function button(picture, word, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes });
  relabel(made, picture, word);
  made.addEventListener("click", (event) => {
    // It may sit inside a link, a label or a row that has a click of its own.
    event.preventDefault();
    event.stopPropagation();
    if (event.isTrusted && made.getAttribute("aria-disabled") !== "true") action();
  });
  return made;
}

/** @param {HTMLButtonElement} target @param {Icon} picture @param {string} word */
export function relabel(target, picture, word) {
  // To swap the children between a press and its release would lose the click.
  if (target.textContent === word && target.dataset.icon === picture) return;
  target.dataset.icon = picture;
  target.replaceChildren(icon(picture), word);
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLButtonElement} target @param {boolean} enabled
 */
export function enable(target, enabled) {
  target.setAttribute("aria-disabled", String(!enabled));
}

/**
 * An element whose open shadow root holds `content`, out of reach of the page's styles.
 * @param {`plainread-${string}`} name
 * @param {HTMLElement} content
 */
export function shell(name, content) {
  const host = document.createElement(name);
  const root = host.attachShadow({ mode: "open" });
  adopt(root, SHEET);
  content.classList.add("plainread");
  content.lang = screenLanguage;
  root.append(content);
  return host;
}
