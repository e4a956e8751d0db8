/** Begins on a selection before the reader has pressed "Simplify", so that the easy text is there at the click. */

import { declaredLanguage } from "./text/language.js";
import { overlap, runsTouching } from "./text/selection.js";
import { Snapshot } from "./text/snapshot.js";

// People also select text to copy it. These bound the work that is done for nothing.
const MOST_PARAGRAPHS = 3;
const LONGEST_CHARACTERS = 3000;

export class HeadStart {
  #rewriter;
  #work;
  #begun = "";
  #stop = new AbortController();

  /** @param {import("./rewriter.js").Rewriter} rewriter @param {import("./work.js").Work} work */
  constructor(rewriter, work) {
    this.#rewriter = rewriter;
    this.#work = work;
  }

  /** @param {Range} range @param {string} level */
  async begin(range, level) {
    // A page can select its own text, and must not be able to start the host that way.
    if (!navigator.userActivation.hasBeenActive) return;
    const requests = runsTouching(range)
      .filter(({ items }) => !items.some(({ node }) => this.#work.ownerOf(node)))
      .slice(0, MOST_PARAGRAPHS)
      .flatMap((run) => {
        const shown = new Snapshot(run.items);
        return shown
          .paragraphs()
          .filter(
            ({ text, start, end }) => text.length <= LONGEST_CHARACTERS && overlap(shown.range(start, end), range),
          )
          .map(({ text }) => ({ text, level, hint: declaredLanguage(run), background: true }));
      })
      .slice(0, MOST_PARAGRAPHS);
    // A selection that grows within its paragraph keeps its start.
    if (this.#begun === JSON.stringify(requests)) return;
    this.#begun = JSON.stringify(requests);
    this.#stop.abort();
    const { signal } = (this.#stop = new AbortController());
    try {
      for (const request of requests) await this.#rewriter.rewrite(request, signal);
    } catch {
      // Nobody has asked yet. The click meets the same trouble, and reports it.
    }
  }
}
