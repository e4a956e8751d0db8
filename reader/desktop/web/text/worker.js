/** Asks the host for what the screen lacks, nearest first: word marks, easy text, and then the rest of the outline. */

import { report } from "../alert.js";
import { ask, call } from "../host.js";
import { settings, showsEasy } from "../settings.js";
import { SIDES, mainSide } from "./passage.js";
import { nearestFirst, screensAway } from "./screen.js";

/** @import { Passage } from "./passage.js" */

// Text further off than this is left until the reader comes to it, to spare an old PC and its battery.
const AHEAD_SCREENS = 2;
const BEHIND_SCREENS = 0.5;
const MARK_PASSAGES = 6;

/** @param {Passage} passage */
function isSeen(passage) {
  return !document.hidden && !screensAway(passage.easy);
}

/** Sends "change" when a passage has new text, and when it starts or stops working on what can be seen. */
export class Worker extends EventTarget {
  #handle;
  #pages;
  #signal;
  #running = false;
  #failed = false;
  /** @type {{passage: Passage, level: string, background: boolean, stop: AbortController} | null} */
  #job = null;

  /** @param {string} handle @param {import("./pages.js").Pages} pages @param {AbortSignal} signal */
  constructor(handle, pages, signal) {
    super();
    this.#handle = handle;
    this.#pages = pages;
    this.#signal = signal;
  }

  /** Is some text on the screen still to be made easier? */
  get busy() {
    return !this.#failed && this.#waiting().some((passage) => !screensAway(passage.easy));
  }

  /** Call it when the screen or the settings have changed. */
  wake() {
    const job = this.#job;
    if (job && (job.level !== settings.level || !showsEasy() || (screensAway(job.passage.easy) && this.busy))) {
      job.stop.abort();
    } else if (job?.background && isSeen(job.passage)) {
      job.background = false;
      // This hurries the request that is still open, which reports any trouble.
      this.rewrite(job.passage, job.stop.signal).catch(() => {});
    }
    if (!this.#running && !this.#failed) void this.#run();
  }

  /** @param {Passage} passage @param {AbortSignal} signal */
  async rewrite(passage, signal = this.#signal, background = false) {
    const { level } = settings;
    passage.results.set(
      level,
      await call(`${this.#handle}/rewrite`, { text: passage.text, level, background }, signal),
    );
    passage.show();
    this.dispatchEvent(new Event("change"));
  }

  async #run() {
    this.#running = true;
    try {
      while (!this.#signal.aborted && (await this.#step()));
    } catch (error) {
      this.#failed = true;
      report(error, () => {
        this.#failed = false;
        this.wake();
      });
    }
    this.#running = false;
    this.dispatchEvent(new Event("change"));
  }

  /** False when there is nothing to do. */
  async #step() {
    const unmarked = this.#unmarked();
    const [passage] = this.#waiting();
    if (unmarked.length) await this.#mark(unmarked);
    else if (passage) {
      const background = !isSeen(passage);
      const { stop } = (this.#job = { passage, level: settings.level, background, stop: new AbortController() });
      await this.rewrite(passage, AbortSignal.any([stop.signal, this.#signal]), background)
        .catch((error) => stop.signal.aborted || Promise.reject(error))
        .finally(() => (this.#job = null));
    } else if (!this.#pages.complete) await this.#pages.grow(true);
    else return false;
    return true;
  }

  /** @param {(passage: Passage) => unknown} lacks */
  #nearby(lacks) {
    const side = mainSide();
    const close = this.#pages.passages.filter(lacks).filter((passage) => {
      const away = screensAway(passage[side]);
      return -BEHIND_SCREENS < away && away < AHEAD_SCREENS;
    });
    return nearestFirst(close, (passage) => passage[side]);
  }

  #waiting() {
    return showsEasy() ? this.#nearby((passage) => passage.waiting) : [];
  }

  #unmarked() {
    if (settings.mode !== "tap" && settings.syllables === "off" && settings.colours === "off") return [];
    const sides = settings.mode === "both" ? SIDES : [mainSide()];
    /** @param {Passage} passage */
    const wordings = (passage) =>
      sides
        .filter((side) => side === "original" || !passage.waiting)
        .flatMap((side) => passage.sentences.map((sentence) => sentence[/** @type {typeof SIDES[number]} */ (side)]))
        .filter(({ marked }) => !marked);
    return this.#nearby((passage) => wordings(passage).length)
      .slice(0, MARK_PASSAGES)
      .flatMap(wordings);
  }

  /** @param {import("./wording.js").Wording[]} wordings */
  async #mark(wordings) {
    const sentences = wordings.map(({ text }) => text);
    const languages = wordings.map(({ element }) => element.parentElement?.lang);
    let at = 0;
    for await (const { marks } of ask("/desktop/marks", { sentences, languages }, { signal: this.#signal })) {
      if (wordings[at].text === sentences[at]) wordings[at].mark(marks);
      at += 1;
    }
  }
}
