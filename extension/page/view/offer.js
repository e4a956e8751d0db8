/** The "Simplify" button beside a selection. A word or two also get "Meaning". */

import { button, element } from "../../reading/controls.js";
import { Floating } from "../../reading/floating.js";
import { say } from "../../reading/say.js";
import { wordsIn } from "../../reading/text.js";
import { runsTouching, selectedInEditor, selectedRange } from "../text/selection.js";
import { styled } from "./styled.js";

const SETTLE_MS = 120;
const MOST_WORDS_FOR_MEANING = 2;

export class Offer {
  #floating;
  #meaning;
  #timer = 0;
  #onShown;

  /** @param {{simplify: () => void, explain: () => void, shown: (range: Range) => unknown}} actions */
  constructor({ simplify, explain, shown }) {
    this.#onShown = shown;
    this.#meaning = button("word", say("Meaning"), explain);
    const row = element(
      "div",
      { class: "row" },
      button("simplify", say("Simplify"), simplify, { class: "main" }),
      this.#meaning,
    );
    this.#floating = new Floating(
      "plainread-offer",
      { class: "offer", role: "region", "aria-label": say("Selected text") },
      row,
    );
    styled(this.#floating.host);
    // A press would otherwise clear the selection before the click.
    this.#floating.box.addEventListener("mousedown", (event) => event.preventDefault());
    window.addEventListener("keydown", (event) => event.key === "Escape" && this.hide(), { passive: true });
  }

  update() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#show(), SETTLE_MS);
  }

  hide() {
    clearTimeout(this.#timer);
    this.#floating.hide();
  }

  #show() {
    const range = selectedRange();
    if (!range || selectedInEditor() !== null) return this.hide();
    // The button must not come up under a pointer that is still dragging.
    if (document.documentElement.matches(":active")) return this.update();
    // Chromium gives no text for a selection that crosses the edge of a shadow root.
    const text = String(getSelection());
    const words = text ? wordsIn(text).length : Infinity;
    if (!words || !runsTouching(range).length) return this.hide();
    this.#meaning.hidden = words > MOST_WORDS_FOR_MEANING;
    this.#floating.show(() => {
      const lines = [...range.getClientRects()].filter(({ width, top }) => width > 1 && top < innerHeight);
      return lines.at(-1) ?? range.getBoundingClientRect();
    });
    this.#onShown(range);
  }
}
