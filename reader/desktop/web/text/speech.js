/** Reads the document aloud, from the cursor to the end. */

import { textIn } from "../shared.js";
import { mainSide, sentenceAround } from "./passage.js";
import { moveRulerTo } from "./screen.js";

/** @import { Passage, Sentence } from "./passage.js" */

/** Sends "change" when `state` has. */
export class Speech extends EventTarget {
  /** @type {"quiet" | "speaking" | "paused"} */
  state = "quiet";
  /** Tells the reading that is going on from those that were stopped. */
  #run = 0;
  #player;
  #pages;
  #cursor;
  #worker;

  /**
   * @param {import("../shared.js").Player} player
   * @param {import("./pages.js").Pages} pages
   * @param {import("./cursor.js").Cursor} cursor
   * @param {import("./worker.js").Worker} worker
   */
  constructor(player, pages, cursor, worker) {
    super();
    this.#player = player;
    this.#pages = pages;
    this.#cursor = cursor;
    this.#worker = worker;
  }

  toggle() {
    if (this.state === "quiet") return void this.#start();
    void (this.state === "paused" ? this.#player.resume() : this.#player.pause());
    this.#become(this.state === "paused" ? "speaking" : "paused");
  }

  stop() {
    if (this.state === "quiet") return;
    this.#run += 1;
    this.#player.stop();
    this.#become("quiet");
  }

  /** After the cursor, the text or the speed has changed: goes on from the cursor, if it was speaking. */
  restart() {
    if (this.state === "speaking") void this.#start();
    else this.stop();
  }

  /** @param {Speech["state"]} state */
  #become(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }

  async #start() {
    const sentence = this.#cursor.here;
    if (!sentence) return;
    const run = (this.#run += 1);
    this.#cursor.reveal(sentence);
    this.#become("speaking");
    await this.#player.play(this.#script(sentence, run));
    if (run === this.#run) this.#become("quiet");
  }

  /** A passage at a time, so that the host makes each sentence while the last is heard. */
  async *#script(/** @type {Sentence | undefined} */ sentence, /** @type {number} */ run) {
    const side = mainSide();
    while (sentence && run === this.#run) {
      /** @type {Passage} */
      const passage = sentence.passage;
      this.#cursor.set(sentence);
      if (side === "easy" && passage.waiting) await this.#worker.rewrite(passage);
      const from = passage.offsetOf(sentence, side);
      /** @param {number} start @param {number} end */
      const range = (start, end) => {
        const found = textIn(passage[side]).range(from + start, from + end);
        const spoken = sentenceAround(found.startContainer);
        if (spoken && run === this.#run) this.#cursor.set(spoken);
        // The player may be about to scroll.
        queueMicrotask(() => moveRulerTo(found));
        return found;
      };
      yield { text: textIn(passage[side]).text.slice(from), range, language: passage.language };
      sentence = (await this.#pages.beside(passage, 1))?.sentences[0];
    }
  }
}
