/** A paragraph, heading, list item or table cell. It has both sides, and the style sheet shows one or both. */

import { settings, showsEasy } from "../settings.js";
import { element, unitsIn } from "../shared.js";
import { Wording } from "./wording.js";

/**
 * @typedef {"original" | "easy"} Side
 * @typedef {Record<string, Record<string, string>>} Corrections By level, then by original sentence.
 * @typedef {object} Sentence
 * @property {Passage} passage
 * @property {number} number Its place in the passage.
 * @property {number} start
 * @property {Wording} original
 * @property {Wording} easy
 */

export const SIDES = /** @type {const} */ (["original", "easy"]);
/** @type {WeakMap<Element, Sentence>} */
const sentences = new WeakMap();

/** The side that is read aloud, and that the keyboard moves through. */
export function mainSide() {
  return showsEasy() ? "easy" : "original";
}

/** @param {EventTarget | null | undefined} node */
export function sentenceAround(node) {
  const inside = node instanceof Text ? node.parentElement : node;
  const span = inside instanceof Element && inside.closest(".sentence");
  return (span && sentences.get(span)) || null;
}

export class Passage {
  original = element("span", { class: "passage" });
  easy = element("span", { class: "passage" });
  /** @type {Map<string, import("../shared.js").Paragraph>} By level. */
  results = new Map();
  #corrections;

  /**
   * @param {string} text
   * @param {[number, number][]} spans Its sentences, in code points.
   * @param {string} language
   * @param {number} block
   * @param {number} number Its place in the block.
   * @param {Corrections} corrections
   */
  constructor(text, spans, language, block, number, corrections) {
    this.language = this.original.lang = this.easy.lang = language;
    this.text = text;
    this.block = block;
    this.number = number;
    this.#corrections = corrections;
    const unit = unitsIn(text);
    let done = 0;
    /** @type {Sentence[]} */
    this.sentences = spans.map(([start, end], at) => {
      const sentence = { passage: this, number: at, start: unit(start), original: new Wording(), easy: new Wording() };
      for (const side of SIDES) {
        sentence[side].set(text.slice(sentence.start, unit(end)));
        sentences.set(sentence[side].element, sentence);
        this[side].append(text.slice(done, sentence.start), sentence[side].element);
      }
      done = unit(end);
      return sentence;
    });
    for (const side of SIDES) this[side].append(text.slice(done));
  }

  get result() {
    return this.results.get(settings.level);
  }

  get waiting() {
    return this.sentences.length > 0 && !this.result;
  }

  /** @param {Sentence} sentence */
  rewriteOf(sentence) {
    const rewrite = this.result?.sentences[sentence.number];
    // Had the host cut the text elsewhere, this would be another sentence's.
    return rewrite?.source === sentence.original.text ? rewrite : undefined;
  }

  /** @param {Sentence} sentence */
  correctionOf(sentence) {
    const texts = this.#corrections[settings.level] ?? {};
    return Object.hasOwn(texts, sentence.original.text) ? texts[sentence.original.text] : undefined;
  }

  /** Where a sentence starts in one side's text. @param {Sentence} sentence @param {Side} side */
  offsetOf(sentence, side) {
    const before = this.sentences.slice(0, sentence.number);
    return before.reduce((at, one) => at + one[side].text.length - one.original.text.length, sentence.start);
  }

  /** Shows the chosen level. Until that is ready, the original stands in. */
  show() {
    this.easy.classList.toggle("waiting", this.waiting);
    for (const sentence of this.sentences) {
      const rewrite = this.rewriteOf(sentence);
      const correction = this.correctionOf(sentence);
      sentence.easy.set(correction ?? rewrite?.text ?? sentence.original.text);
      sentence.easy.element.dataset.status = correction ? "fixed" : (rewrite?.status ?? "");
    }
  }
}
