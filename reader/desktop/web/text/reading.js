/** One open document: its text on the screen, and what the reader can do with it. */

import { report, watchSaving } from "../alert.js";
import { call, callOnLeaving } from "../host.js";
import { change, settings, showsEasy } from "../settings.js";
import { characterAt, element, retell, say, textIn } from "../shared.js";
import { part } from "../widgets.js";
import { Cursor, flag } from "./cursor.js";
import { askForWording } from "./fixing.js";
import { Pages } from "./pages.js";
import { mainSide, sentenceAround } from "./passage.js";
import { Speech } from "./speech.js";
import { Worker } from "./worker.js";

/**
 * @import { Corrections, Sentence, Side } from "./passage.js"
 * @typedef {{title: string, name: string, language: string, place: number, corrections: Corrections}} About
 */

// Scrolling has stopped when it has been still for this long.
const STILL_MS = 150;

/** Sends "change" when anything that the bars and panels show may have changed. */
export class Reading extends EventTarget {
  #closing = new AbortController();
  #still = 0;
  #arrived = false;
  /** @type {Sentence | null} */
  #hovered = null;
  /** What speech depends on. */
  #voice = "";
  #card;

  /**
   * @param {string} handle @param {About} about
   * @param {import("../shared.js").Player} player @param {import("../card.js").Card} card
   */
  constructor(handle, about, player, card) {
    super();
    const signal = (this.signal = this.#closing.signal);
    this.handle = handle;
    this.about = about;
    this.#card = card;
    this.pages = new Pages(handle, about.corrections, signal);
    this.worker = new Worker(handle, this.pages, signal);
    this.cursor = new Cursor(this.pages);
    this.speech = new Speech(player, this.pages, this.cursor, this.worker);
    for (const source of [this.worker, this.speech]) source.addEventListener("change", () => this.#tell());
    this.pages.addEventListener("longer", () => this.#tell());
    this.pages.addEventListener("filled", () => this.#wake());

    const text = part("text");
    this.pages.element.lang = about.language;
    const sides = element(
      "div",
      { class: "sides" },
      element("span", {}, say("Original")),
      element("span", {}, say("Easy")),
    );
    text.replaceChildren(element("h1", {}, retell(about.name) || say("Your text")), sides, this.pages.element);
    text.addEventListener("click", (event) => this.#tap(event), { signal });
    text.addEventListener("keydown", (event) => this.#press(event), { signal });
    for (const type of ["pointerover", "pointerleave"]) {
      text.addEventListener(type, (event) => this.#link(sentenceAround(event.target)), { signal });
    }
    for (const type of ["scroll", "resize", "visibilitychange"])
      window.addEventListener(type, () => this.#moved(), { signal });
    window.addEventListener("pagehide", () => callOnLeaving(`${handle}/leave`), { signal });
  }

  /** Shows the place where the reader stopped. */
  async begin() {
    const { place } = this.about;
    // The file may be shorter than it was.
    const found = await this.pages.block(place);
    this.pages.scrollTo(found ? place : 0);
    this.#arrived = true;
    this.refresh();
  }

  async close() {
    const { place } = this.pages;
    clearTimeout(this.#still);
    this.speech.stop();
    this.#card.close();
    this.#closing.abort();
    part("text").replaceChildren();
    if (this.#arrived) await call(`${this.handle}/place`, { place });
    await call(`${this.handle}/close`);
  }

  /** Call it after the settings have changed. */
  refresh() {
    for (const passage of this.pages.passages) passage.show();
    const voice = [mainSide(), settings.level, settings.aids.speed].join();
    if (voice !== this.#voice) this.speech.restart();
    this.#voice = voice;
    this.#wake();
  }

  /** @param {{block: number, passage?: number, sentence?: number}} target @param {ScrollLogicalPosition} position */
  async goTo({ block, passage = 0, sentence = 0 }, position) {
    const found = (await this.pages.block(block))?.passages[passage]?.sentences[sentence];
    if (!found) return this.pages.scrollTo(block);
    this.cursor.reveal(found, position);
    this.speech.restart();
  }

  /** @param {1 | -1} direction */
  async step(direction) {
    const sentence = await this.cursor.step(direction);
    this.speech.restart();
    return sentence;
  }

  /** @param {Sentence | null} sentence @param {Side} side @param {number} [at] */
  explain(sentence = this.cursor.here, side = mainSide(), at) {
    if (!sentence) return;
    this.speech.stop();
    this.cursor.set(sentence);
    const { element: span, text } = sentence[side];
    const before = text === sentence.original.text ? "" : sentence.original.text;
    const remark = side === "easy" && !sentence.passage.correctionOf(sentence) && sentence.passage.rewriteOf(sentence);
    const hard = settings.mode === "tap" && span.querySelector(".hard")?.firstChild;
    const shown = textIn(span);
    const subject = {
      ...shown,
      language: sentence.passage.language,
      about: () => ({ before, remark: remark ? remark.reason : "" }),
    };
    this.#card.open(subject, at ?? (hard ? shown.offsetOf(hard, 0) : undefined));
  }

  async fix() {
    const sentence = this.cursor.here;
    if (!sentence) return;
    this.speech.stop();
    this.cursor.set(sentence);
    if (!showsEasy()) change({ mode: "both" });
    if (sentence.passage.waiting) await this.worker.rewrite(sentence.passage);
    const { level } = settings;
    askForWording(sentence, (text) => {
      const source = sentence.original.text;
      const texts = (this.about.corrections[level] = { ...this.about.corrections[level], [source]: text });
      if (!text) delete texts[source];
      this.refresh();
      void watchSaving(call(`${this.handle}/correct`, { level, source, text }));
    });
  }

  #tell() {
    if (!this.signal.aborted) this.dispatchEvent(new Event("change"));
  }

  #wake() {
    if (this.#arrived) this.worker.wake();
    this.#tell();
  }

  #moved() {
    clearTimeout(this.#still);
    this.#still = setTimeout(() => {
      this.#wake();
      if (this.#arrived) void watchSaving(call(`${this.handle}/place`, { place: this.pages.place }));
    }, STILL_MS);
  }

  /** @param {Sentence | null} sentence */
  #link(sentence) {
    flag(this.#hovered, "linked", false);
    flag((this.#hovered = sentence), "linked", true);
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const sentence = sentenceAround(event.target);
    if (!sentence || !getSelection()?.isCollapsed) return;
    const hit = characterAt(event);
    const side = sentence.easy.element.contains(/** @type {Node} */ (event.target)) ? "easy" : "original";
    // While it speaks, a tap moves the voice. Otherwise a tap asks about the word.
    if (hit && this.speech.state !== "speaking") {
      return this.explain(sentence, side, textIn(sentence[side].element).offsetOf(hit.node, hit.offset));
    }
    this.cursor.set(sentence);
    this.speech.restart();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const inTable = event.target instanceof Element && event.target.matches(".table");
    if (event.ctrlKey || event.altKey || event.metaKey || event.shiftKey || inTable) return;
    /** @param {1 | -1} direction */
    const move = async (direction) => (await this.step(direction))?.[mainSide()].element.focus({ preventScroll: true });
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ArrowRight: () => move(1),
      ArrowLeft: () => move(-1),
      Enter: () => this.explain(),
      " ": () => this.speech.toggle(),
      F2: () => this.fix(),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    Promise.resolve(actions[event.key]()).catch(report);
  }
}
