/** The card for a tapped word: its meaning, an easier word, its syllables and its sound. */

import { button, element, enable } from "./controls.js";
import { Floating } from "./floating.js";
import { codePointOffset, unitsIn } from "./host.js";
import { mark } from "./marks.js";
import { retell, say } from "./say.js";
import { characterAt, textIn, wordsIn } from "./text.js";

/**
 * @typedef {{word: string, start: number, end: number, explanation: string, substitutes: string[], syllables?: string[]}} Entry
 *
 * What the card says about the sentence around the word: its words before the rewrite, or why it was not rewritten.
 * @typedef {{before?: string, remark?: string}} About
 * @typedef {import("./text.js").ShownText & {range: (start: number, end: number) => Range, about?: (at: number) => About | undefined}} Subject
 */

// Enough to pick the word's sense.
const CONTEXT_UNITS = 300;
// "Back" and "Next" pass over shorter words.
const STEP_LETTERS = 4;

export class WordCard {
  #ask;
  #onError;
  #word = element("p", { class: "word" });
  #entry = element("div", { class: "stack" });
  #remark = element("p");
  #before = element("p", { class: "before" });
  #showBefore = button("undo", say("Before"), () => this.#revealBefore(this.#before.hidden), {
    "aria-expanded": "false",
  });
  #back = button("back", say("Back"), () => this.#step(-1));
  #next = button("next", say("Next"), () => this.#step(1));
  #floating;
  /** @type {{subject: Subject, start: number, end: number, inBefore: boolean} | null} */
  #place = null;
  #lookUp = new AbortController();
  /** @type {AbortController | null} */
  #open = null;
  /** @type {Element | null} */
  #opener = null;
  /** @type {(() => void) | undefined} */
  #unmark;
  /** @type {() => DOMRect} */
  #anchor = () => new DOMRect();

  /**
   * @param {import("./host.js").Ask} ask
   * @param {import("./player.js").Player} player
   * @param {(error: unknown) => void} onError
   */
  constructor(ask, player, onError) {
    this.#ask = ask;
    this.#onError = onError;
    const hear = player.button(
      () => [{ text: this.#word.textContent ?? "", language: this.#word.lang }],
      say("Say it"),
    );
    const close = button("close", say("Close"), () => this.close());
    this.#floating = new Floating(
      "plainread-card",
      { class: "card", role: "dialog", "aria-label": say("Word"), tabindex: "-1" },
      element(
        "div",
        { class: "stack" },
        element("div", { class: "stack", "aria-live": "polite" }, this.#word, this.#entry, this.#remark, this.#before),
        element("div", { class: "row" }, hear, this.#showBefore),
        element("div", { class: "row" }, this.#back, this.#next, close),
      ),
    );
    this.#before.addEventListener("click", (event) => {
      const hit = event.isTrusted && characterAt(event);
      const before = { ...textIn(this.#before), language: this.#before.lang };
      if (hit) void this.#explain(before, before.offsetOf(hit.node, hit.offset), true);
    });
  }

  /**
   * Opens on the word at UTF-16 offset `at`. Without `at`, on the first word that is not short.
   * @param {Subject} subject
   * @param {number} [at]
   */
  open(subject, at = (steps(subject.text)[0] ?? wordsIn(subject.text)[0])?.start ?? 0) {
    return this.#explain(subject, at, false);
  }

  close() {
    const focused = this.#floating.box.matches(":focus-within");
    this.#lookUp.abort();
    this.#open?.abort();
    this.#open = this.#place = null;
    this.#unmark?.();
    this.#floating.hide();
    if (focused && this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }

  /** @param {Subject} subject @param {number} at @param {boolean} inBefore */
  async #explain(subject, at, inBefore) {
    const span = wordsIn(subject.text).find(({ start, end }) => start <= at && at < end);
    if (!span) return;
    this.#lookUp.abort();
    const { signal } = (this.#lookUp = new AbortController());
    this.#word.lang = this.#before.lang = subject.language ?? "";
    if (!inBefore) this.#tellAbout(subject.about?.(at));
    this.#entry.replaceChildren(element("p", {}, say("Looking it up…")));
    this.#pointAt(subject, span, inBefore);
    const from = Math.max(0, span.start - CONTEXT_UNITS);
    const text = subject.text.slice(from, span.end + CONTEXT_UNITS).toWellFormed();
    try {
      for await (const { card } of this.#ask(
        "/v1/word",
        { text, at: codePointOffset(text, span.start - from), hint: subject.language },
        { signal },
      )) {
        signal.throwIfAborted();
        this.#entry.replaceChildren(...describe(card, this.#word.lang));
        const unit = unitsIn(text);
        this.#pointAt(subject, card ? { start: from + unit(card.start), end: from + unit(card.end) } : span, inBefore);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.close();
      this.#onError(error);
    }
  }

  /** @param {Subject} subject @param {{start: number, end: number}} span @param {boolean} inBefore */
  #pointAt(subject, { start, end }, inBefore) {
    const range = subject.range(start, end);
    this.#place = { subject, start, end, inBefore };
    this.#word.textContent = subject.text.slice(start, end);
    this.#unmark?.();
    this.#unmark = mark("tapped", range);
    enable(this.#back, Boolean(this.#neighbour(-1)));
    enable(this.#next, Boolean(this.#neighbour(1)));
    if (!inBefore) this.#anchor = () => range.getBoundingClientRect();
    this.#floating.show(this.#anchor);
    if (!this.#open) this.#takeFocus();
  }

  #takeFocus() {
    this.#opener = document.activeElement;
    while (this.#opener?.shadowRoot?.activeElement) this.#opener = this.#opener.shadowRoot.activeElement;
    this.#floating.box.focus({ preventScroll: true });
    const options = { capture: true, signal: (this.#open = new AbortController()).signal };
    window.addEventListener("keydown", (event) => event.key === "Escape" && this.close(), options);
    window.addEventListener(
      "pointerdown",
      (event) => event.composedPath().includes(this.#floating.host) || this.close(),
      options,
    );
  }

  /** @param {About} [about] */
  #tellAbout({ before = "", remark = "" } = {}) {
    this.#remark.textContent = retell(remark);
    this.#remark.hidden = !remark;
    this.#showBefore.hidden = !before;
    this.#before.textContent = before;
    this.#before.hidden = true;
    this.#showBefore.setAttribute("aria-expanded", "false");
    this.#outside = null;
  }

  /** Where "Back" and "Next" were in the easy text, while they step through the sentence as it was before. */
  #outside = /** @type {{subject: Subject, start: number} | null} */ (null);

  /** @param {boolean} shown */
  #revealBefore(shown) {
    if (!shown && this.#outside) return this.open(this.#outside.subject, this.#outside.start);
    this.#outside = this.#place;
    this.#before.hidden = false;
    this.#showBefore.setAttribute("aria-expanded", "true");
    const before = { ...textIn(this.#before), language: this.#before.lang };
    this.#place = { subject: before, start: 0, end: 0, inBefore: true };
    enable(this.#back, false);
    enable(this.#next, true);
    return this.#floating.show(this.#anchor);
  }

  /** @param {1 | -1} direction */
  #neighbour(direction) {
    const place = this.#place;
    if (!place) return undefined;
    const words = steps(place.subject.text);
    return direction > 0
      ? words.find(({ start }) => start >= place.end)
      : words.findLast(({ end }) => end <= place.start);
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const word = this.#neighbour(direction);
    if (word && this.#place) void this.#explain(this.#place.subject, word.start, this.#place.inBefore);
  }
}

/** @param {string} text */
function steps(text) {
  return wordsIn(text).filter(({ start, end }) => end - start >= STEP_LETTERS);
}

/** @param {Entry | null} entry @param {string} lang The language of the word, and so of its meaning. */
function describe(entry, lang) {
  const { syllables = [], explanation = "", substitutes = [] } = entry ?? {};
  const lines = [
    element(
      "p",
      { class: "meaning", ...(explanation && { lang }) },
      explanation || say("We have no meaning for this word."),
    ),
  ];
  if (syllables.length > 1) lines.unshift(element("p", { class: "syllables", lang }, syllables.join(" · ")));
  if (substitutes.length) lines.push(easierWords(substitutes, lang));
  return lines;
}

/** @param {string[]} substitutes @param {string} lang */
export function easierWords(substitutes, lang) {
  return element("p", {}, say("Easier word:"), " ", element("strong", { lang }, substitutes.join(", ")));
}
