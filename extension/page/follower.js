/** Follows the page while there is work on it: scrolling, text that goes and, for a whole page, text that comes. */

import { isBodyText } from "./text/article.js";
import { isOurs } from "./text/kinds.js";
import { blockAround, runsIn } from "./text/runs.js";
import { REACH_SCREENS } from "./work.js";

const SETTLE_MS = 300;

export class Follower {
  wholePage = false;
  #work;
  #onFrame;
  /** Text that the reader put back stays that way. @type {WeakSet<Node>} */
  #declined = new WeakSet();
  /** @type {Set<Node>} */
  #changed = new Set();
  #timer = 0;
  /** @type {AbortController | null} */
  #listening = null;
  #mutations = new MutationObserver((records) => this.#note(records));
  // This sees text come near by any means: a scroll in a shadow root, a tab or a fold that opens.
  #nearing = new IntersectionObserver(() => this.#settle(), { rootMargin: `${(REACH_SCREENS - 1) * 100}% 0px` });

  /** @param {import("./work.js").Work} work @param {() => void} onFrame Called when a frame loads in a whole page. */
  constructor(work, onFrame) {
    this.#work = work;
    this.#onFrame = onFrame;
  }

  /** @param {Document | ShadowRoot} root */
  watch(root) {
    const options = { capture: true, passive: true, signal: (this.#listening ??= new AbortController()).signal };
    this.#mutations.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["contenteditable"],
    });
    for (const type of ["scroll", "load", "visibilitychange"]) root.addEventListener(type, this.#onEvent, options);
  }

  rest() {
    this.#mutations.disconnect();
    this.#nearing.disconnect();
    this.#listening?.abort();
    this.#listening = null;
  }

  start() {
    if (!this.wholePage) this.#declined = new WeakSet();
    this.wholePage = true;
    this.watch(document);
    this.#gather(document.body ?? document.documentElement);
  }

  /** @param {import("./passage.js").Passage} passage */
  decline(passage) {
    for (const { node } of passage.run.items) this.#declined.add(node);
  }

  /** @param {import("./passage.js").Passage} passage */
  forget(passage) {
    this.#nearing.unobserve(passage.run.block);
  }

  /** @param {Event} event */
  #onEvent = ({ type, target }) => {
    if (type !== "load") this.#settle();
    else if (this.wholePage && target instanceof HTMLIFrameElement) this.#onFrame();
  };

  /** @param {Node} node */
  #gather(node) {
    const block = blockAround(node);
    for (const run of block ? runsIn(block, (root) => this.watch(root)) : []) {
      if (!isBodyText(run, this.#work.languages) || run.items.some((item) => this.#declined.has(item.node))) continue;
      for (const part of this.#work.passageFor(run).parts) if (part.wanted === "no") part.wanted = "when near";
      this.#nearing.observe(run.block);
    }
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    // An editor must get the page's own words, and at once.
    if (records.some(({ type }) => type === "attributes")) this.#work.sweep();
    for (const { type, target, addedNodes, removedNodes } of records) {
      if (type === "childList" && [...addedNodes, ...removedNodes].every(isOurs)) continue;
      this.#changed.add(target);
      this.#settle();
    }
  }

  #settle() {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      if (this.#changed.size) this.#work.sweep();
      // A node that still has an owner was changed by us.
      const changed = [...this.#changed].filter((node) => !this.#work.ownerOf(node));
      this.#changed.clear();
      if (this.wholePage) for (const block of new Set(changed.map(blockAround))) if (block) this.#gather(block);
      void this.#work.advance();
    }, SETTLE_MS);
  }
}
