/** The tools down the side of the window. Each opens a panel, and one panel is open at a time. */

import { element, say } from "../shared.js";
import { part, tool } from "../widgets.js";

/**
 * @import { Reading } from "../text/reading.js"
 * Builds a panel's content. `signal` aborts when the panel closes.
 * @typedef {(reading: Reading, signal: AbortSignal) => HTMLElement[]} Content
 */

export class Panels {
  /** @type {Map<Content, {opener: HTMLButtonElement, word: string}>} */
  #panels = new Map();
  /** @type {{opener: HTMLButtonElement, closing: AbortController} | null} */
  #open = null;
  #reading;
  #inPlace;

  /** @param {() => Reading | null} reading @param {(change: () => void) => void} inPlace Keeps the reader's place. */
  constructor(reading, inPlace) {
    this.#reading = reading;
    this.#inPlace = inPlace;
    window.addEventListener("keydown", (event) => {
      const ours = event.target instanceof Element && event.target.closest("#panel, #tools");
      if (event.key === "Escape" && ours) this.close();
    });
  }

  /** @param {import("../widgets.js").Picture} picture @param {string} word @param {Content} content */
  add(picture, word, content) {
    const toggle = () => (this.#open?.opener === opener ? this.close() : this.open(content));
    const opener = tool(picture, word, toggle, { "aria-expanded": "false", "aria-controls": "panel" });
    this.#panels.set(content, { opener, word });
    part("tools").append(opener);
  }

  /** @param {Content} content */
  open(content) {
    const reading = this.#reading();
    const chosen = this.#panels.get(content);
    if (!reading || !chosen) return;
    this.#inPlace(() => {
      this.#hide();
      const { closing } = (this.#open = { opener: chosen.opener, closing: new AbortController() });
      const title = element("h2", { id: "panel-title", tabindex: "-1" }, chosen.word);
      const close = tool("close", say("Close"), () => this.close());
      const panel = part("panel");
      panel.append(element("div", { class: "row spread" }, title, close), ...content(reading, closing.signal));
      panel.hidden = false;
      chosen.opener.ariaExpanded = "true";
      (panel.querySelector("input[type=search]") ? panel.querySelector("input") : title)?.focus();
    });
  }

  close() {
    this.#open?.opener.focus({ preventScroll: true });
    this.#inPlace(() => this.#hide());
  }

  #hide() {
    this.#open?.closing.abort();
    this.#open?.opener.setAttribute("aria-expanded", "false");
    this.#open = null;
    part("panel").hidden = true;
    part("panel").replaceChildren();
  }
}
