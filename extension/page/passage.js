/** One run of the page's text, from the first request until it is put back. */

import { unitsIn } from "../reading/host.js";
import { mark } from "../reading/marks.js";
import { later } from "../reading/say.js";
import { changesFor, movedBy, write } from "./text/changes.js";
import { isOurs } from "./text/kinds.js";
import { declaredLanguage } from "./text/language.js";
import { blockAround, runsIn } from "./text/runs.js";
import { Snapshot } from "./text/snapshot.js";

/**
 * @import { Paragraph, Status } from "../reading/host.js"
 * @import { Change } from "./text/changes.js"
 * @typedef {{start: number, end: number, status: Status, reason: string, changes: Change[]}} Sentence
 *
 * A paragraph of the passage, and one request to the host. `level` is that of the text on show.
 * @typedef {object} Part
 * @property {string} text
 * @property {number} start
 * @property {number} end
 * @property {"no" | "when near" | "now" | "heard"} wanted With "heard", the voice is waiting for it.
 * @property {string} level
 * @property {string} language The page's word for it, until the host has found it.
 * @property {boolean} foreign
 * @property {Sentence[]} sentences
 */

const DOES_NOT_FIT = later("We left this as it was, to keep its links and signs.");

export class Passage {
  /** The page as we last left it. */
  #shown;
  /** @type {Change[]} */
  #changes = [];
  /** @type {(() => void)[]} */
  #unmarks = [];
  #observer = new MutationObserver((records) => this.#inspect(records));
  /** Nodes that the page has written to since. @type {Set<Node>} */
  #overwritten = new Set();
  #onChanged;

  /**
   * @param {import("./text/runs.js").Run} run
   * @param {(passage: Passage) => void} onChanged Called when the page changes this text, which is then no longer ours.
   */
  constructor(run, onChanged) {
    this.run = run;
    this.hint = declaredLanguage(run);
    this.source = this.#shown = new Snapshot(run.items);
    this.#onChanged = onChanged;
    /** @type {Part[]} */
    this.parts = this.source
      .paragraphs()
      .map((span) => ({ ...span, wanted: "no", level: "", language: this.hint, foreign: false, sentences: [] }));
    this.#observe();
  }

  get language() {
    return this.parts.find((part) => part.level)?.language ?? this.hint;
  }

  get sentences() {
    return this.parts.flatMap((part) => part.sentences);
  }

  /** @param {Status} status */
  has(status) {
    return this.parts.some((part) => part.sentences.some((sentence) => sentence.status === status));
  }

  /** Where a stretch of the source is on the page now. @param {{start: number, end: number}} span */
  rangeOf({ start, end }) {
    return this.source.range(start, end, (...place) => movedBy(this.#changes, ...place));
  }

  /** @param {Part} part @param {string} level @param {Paragraph} paragraph @param {boolean} foreign */
  show(part, level, paragraph, foreign) {
    if (this.#inspect(this.#observer.takeRecords())) return;
    const unit = unitsIn(part.text);
    part.level = level;
    part.language = paragraph.language;
    part.foreign = foreign;
    part.sentences = paragraph.sentences.map(({ text, status, reason, ...span }) => {
      const [start, end] = [part.start + unit(span.start), part.start + unit(span.end)];
      const changes = status === "simplified" ? changesFor(this.source, start, end, text) : [];
      return changes
        ? { start, end, status, reason, changes }
        : { start, end, status: "kept", reason: DOES_NOT_FIT, changes: [] };
    });
    const { sentences } = this;
    this.#changes = sentences.flatMap(({ changes }) => changes);
    this.#observer.disconnect();
    write(this.source, this.#changes);
    this.#shown = new Snapshot(this.run.items);
    this.#observe();
    for (const unmark of this.#unmarks) unmark();
    this.#unmarks = sentences
      .filter(({ status }) => status === "simplified" || status === "kept")
      .map((sentence) => mark(sentence.status === "kept" ? "kept" : "easy", this.rangeOf(sentence)));
  }

  /** Puts the page's own words back, except where the page has since written newer ones. */
  restore() {
    for (const { target } of this.#observer.takeRecords()) this.#overwritten.add(target);
    this.#observer.disconnect();
    for (const unmark of this.#unmarks) unmark();
    if (!this.#changes.length || this.#restoreRecut()) return;
    for (const [node, data] of this.source.data) {
      if (!this.#overwritten.has(node) && node.data === this.#shown.data.get(node) && node.data !== data)
        node.data = data;
    }
  }

  /** A page that marks search words cuts our text into new nodes. The old words then go back as an edit of those. */
  #restoreRecut() {
    if (this.#isIntact()) return false;
    const recut = runsIn(this.run.block)
      .map(({ items }) => new Snapshot(items))
      .find(({ text }) => text === this.#shown.text);
    const changes = recut && changesFor(recut, 0, recut.text.length, this.source.text);
    if (changes) write(recut, changes);
    return Boolean(changes);
  }

  #observe() {
    const options = { subtree: true, childList: true, characterData: true };
    this.#observer.observe(this.run.block, options);
    // Slotted text, and text in a shadow root, is not below its block.
    for (const { parentNode } of this.source.data.keys()) {
      if (parentNode && !this.run.block.contains(parentNode)) this.#observer.observe(parentNode, options);
    }
  }

  #isIntact() {
    const { block, items } = this.run;
    if ([...this.#shown.data].some(([node, data]) => this.#overwritten.has(node) || node.data !== data)) return false;
    if (!block.isConnected) return true;
    const now = runsIn(block).find((run) => run.items.some(({ node }) => node === items[0].node))?.items ?? [];
    return now.length === items.length && now.every(({ node }, at) => node === items[at].node);
  }

  /** Whether the page changed this text. @param {MutationRecord[]} records */
  #inspect(records) {
    const suspect = records.filter(({ type, target, addedNodes, removedNodes }) => {
      if (type === "characterData") return this.source.data.has(/** @type {Text} */ (target));
      return (
        ![...addedNodes, ...removedNodes].every(isOurs) &&
        (target === this.run.block || blockAround(target) === this.run.block)
      );
    });
    for (const { target } of suspect) this.#overwritten.add(target);
    const changed = suspect.length > 0 && !this.#isIntact();
    if (changed) this.#onChanged(this);
    return changed;
  }
}
