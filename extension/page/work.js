/** The passages of one frame, and the order in which they are rewritten: what is on screen comes first. */

import { troubleOf } from "../common/ask.js";
import { isForeign } from "../reading/host.js";
import { Passage } from "./passage.js";
import { hasWords, isInEditor } from "./text/runs.js";
import { isShown } from "./text/selection.js";

/**
 * @import { Part } from "./passage.js"
 * @import { Run } from "./text/runs.js"
 * @typedef {{shown: (passage: Passage) => void, removed: (passage: Passage) => void, changed: () => void}} Listener
 */

/** Text is rewritten when it comes within this many window heights of the top of the window. */
export const REACH_SCREENS = 2;

export class Work {
  /** @type {Set<Passage>} */
  passages = new Set();
  /** @type {import("../common/messages.js").Trouble | null} */
  trouble = null;
  /** @type {number | null} */
  starting = null;
  /** Those that the host rewrites. @type {string[]} */
  languages = [];
  #level;
  #rewriter;
  #listener;
  /** @type {WeakMap<Node, Passage>} */
  #owners = new WeakMap();
  /** @type {{passage: Passage, part: Part, background: boolean, stop: AbortController} | null} */
  #job = null;

  /** @param {import("./rewriter.js").Rewriter} rewriter @param {string} level @param {Listener} listener */
  constructor(rewriter, level, listener) {
    this.#rewriter = rewriter;
    this.#level = level;
    this.#listener = listener;
  }

  get busy() {
    return this.#job !== null;
  }

  /** @param {Node} node */
  ownerOf(node) {
    return this.#owners.get(node);
  }

  /** The passage for a run, made if need be. @param {Run} run */
  passageFor(run) {
    const known = new Set(run.items.filter(hasWords).map(({ node }) => this.#owners.get(node)));
    const [only] = known;
    if (only && known.size === 1) return only;
    // The page's layout has changed, and the run now overlaps others.
    for (const other of known) if (other) this.remove(other);
    const passage = new Passage(run, (changed) => this.remove(changed));
    for (const { node } of run.items) this.#owners.set(node, passage);
    this.passages.add(passage);
    return passage;
  }

  /** Restores a passage and forgets it. @param {Passage} passage */
  remove(passage) {
    if (!this.passages.delete(passage)) return;
    if (this.#job?.passage === passage) this.#job.stop.abort();
    for (const { node } of passage.run.items) this.#owners.delete(node);
    passage.restore();
    this.#listener.removed(passage);
    this.#listener.changed();
  }

  /** Lets go of text that has left the page, or that the page has made editable. */
  sweep() {
    for (const passage of this.passages) {
      const { block } = passage.run;
      if (!block.isConnected || isInEditor(block)) this.remove(passage);
    }
  }

  /** @param {string} level */
  setLevel(level) {
    if (level !== this.#level) this.#job?.stop.abort();
    this.#level = level;
    for (const part of this.#parts()) if (part.level) part.wanted = "when near";
    this.resume();
  }

  /** Keeps what is done, and drops the rest. */
  stop() {
    this.#job?.stop.abort();
    this.trouble = null;
    for (const part of this.#parts()) part.wanted = "no";
    for (const passage of this.passages) if (passage.parts.every((part) => !part.level)) this.remove(passage);
    this.#listener.changed();
  }

  /** Goes on, even after trouble. */
  resume() {
    this.trouble = null;
    void this.advance();
    this.#listener.changed();
  }

  /** @param {Part} part */
  isPending(part) {
    return part.wanted !== "no" && part.level !== this.#level;
  }

  counts() {
    const shown = [...this.passages].filter((passage) => passage.run.block.isConnected && isShown(passage.run.block));
    const parts = shown.flatMap((passage) => passage.parts).filter((part) => part.level || part.wanted !== "no");
    return {
      total: parts.length,
      done: parts.filter((part) => !this.isPending(part)).length,
      foreign: parts.filter((part) => part.foreign).length,
      rewritten: [...this.passages].filter((passage) => passage.has("simplified")).length,
    };
  }

  /** Rewrites one part at a time, until none is in reach. */
  async advance() {
    this.#makeWay();
    for (let next; !this.#job && !this.trouble && (next = this.#nearest());) {
      const { passage, part } = next;
      const { signal } = (this.#job = { ...next, stop: new AbortController() }).stop;
      this.#listener.changed();
      try {
        const paragraph = await this.#rewriter.rewrite(this.#request(next), signal, (share) => {
          this.starting = share;
          this.#listener.changed();
        });
        // A reply for an older level, or for text that has changed, is dropped.
        signal.throwIfAborted();
        passage.show(part, this.#level, paragraph, isForeign(paragraph, this.languages));
        if (this.passages.has(passage)) this.#listener.shown(passage);
      } catch (error) {
        if (!signal.aborted) this.trouble = troubleOf(error);
      }
      this.#job = null;
      this.#listener.changed();
    }
  }

  /** @param {{passage: Passage, part: Part, background: boolean}} job */
  #request({ passage, part, background }) {
    return { text: part.text, level: this.#level, hint: passage.hint, background };
  }

  /** Work that nobody waited for gives way to what the reader now waits for, or is hurried if it is the same. */
  #makeWay() {
    const job = this.#job;
    const next = job?.background && this.#nearest();
    if (!job || !next || next.background) return;
    job.background = false;
    if (next.part !== job.part) job.stop.abort();
    // The first request is still open, and reports any trouble.
    else this.#rewriter.rewrite(this.#request(job), job.stop.signal).catch(() => {});
  }

  #parts() {
    return [...this.passages].flatMap((passage) => passage.parts);
  }

  #nearest() {
    let nearest = null;
    for (const passage of this.passages) {
      const pending = passage.parts.filter((part) => this.isPending(part));
      if (!pending.length || !isShown(passage.run.block)) continue;
      for (const part of pending) {
        const range = passage.rangeOf(part);
        const { top, bottom } = (range.collapsed ? passage.run.block : range).getBoundingClientRect();
        // The reader is going down the page, so text above the window waits for text in it.
        const distance = bottom < 0 ? innerHeight - bottom : Math.max(top, 0);
        const asked = part.wanted !== "when near";
        const inReach = asked || (!document.hidden && distance <= REACH_SCREENS * innerHeight);
        const background = part.wanted !== "heard" && (document.hidden || !(asked || distance < innerHeight));
        const isFirst = !nearest || (background === nearest.background ? distance < nearest.distance : !background);
        if (inReach && isFirst) nearest = { passage, part, distance, background };
      }
    }
    return nearest;
  }
}
