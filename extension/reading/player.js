/** Reads text aloud in the host's voice, and marks the sentence and the word that are being spoken. */

import { button, relabel } from "./controls.js";
import { unitsIn } from "./host.js";
import { mark } from "./marks.js";
import { say } from "./say.js";

/**
 * @import { ShownText } from "./text.js"
 * @typedef {ShownText & {fixed?: boolean}} Line A `fixed` one does not scroll with the page, so is not scrolled to.
 * @typedef {Iterable<Line> | AsyncIterable<Line>} Script
 * @typedef {{start: number, end: number, audio: string, words: {start: number, end: number, from: number, to: number}[]}} Spoken
 */

const TICK_MS = 30;

export class Player {
  speed = 1;
  /** Some readers find the moving mark on each word distracting. */
  markWords = true;
  #ask;
  #onError;
  /** @type {{stop: AbortController, audio: AudioContext} | null} */
  #now = null;

  /** @param {import("./host.js").Ask} ask @param {(error: unknown) => void} onError */
  constructor(ask, onError) {
    this.#ask = ask;
    this.#onError = onError;
  }

  get playing() {
    return this.#now !== null;
  }

  /**
   * Stops whatever is playing, and speaks each text in turn. Resolves when that ends, for any reason.
   * Call it from a click, or the browser keeps it silent.
   * @param {Script} script
   */
  async play(script) {
    this.stop();
    // Web Audio takes bytes, where an audio element needs an address that the page's policy may forbid.
    const now = (this.#now = { stop: new AbortController(), audio: new AudioContext() });
    const { signal } = now.stop;
    try {
      for await (const shown of script) {
        signal.throwIfAborted();
        if (!shown.text.trim()) continue;
        const unit = unitsIn(shown.text);
        /** @type {(span: {start: number, end: number}) => Range | undefined} */
        const rangeOf = ({ start, end }) => shown.range?.(unit(start), unit(end));
        const body = { text: shown.text, speed: this.speed, hint: shown.language };
        for await (const spoken of this.#ask("/v1/speak", body, { signal })) {
          const sentence = !shown.fixed && !signal.aborted && rangeOf(spoken);
          if (sentence) bringIntoView(sentence);
          await this.#speak(spoken, rangeOf, now.audio, signal);
        }
      }
    } catch (error) {
      if (!signal.aborted) this.#onError(error);
    } finally {
      if (this.#now === now) this.stop();
    }
  }

  pause() {
    return this.#now?.audio.suspend().catch(() => {});
  }

  resume() {
    // Stopping while this is pending rejects it, and then there is nothing left to resume.
    return this.#now?.audio.resume().catch(() => {});
  }

  stop() {
    this.#now?.stop.abort();
    void this.#now?.audio.close();
    this.#now = null;
  }

  /**
   * A button that starts speech, and stops it while it plays.
   * @param {() => Script} script
   * @param {string} [word]
   */
  button(script, word = say("Listen")) {
    let mine = false;
    const made = button("listen", word, async () => {
      if (mine) return this.stop();
      mine = true;
      relabel(made, "stop", say("Quiet"));
      await this.play(script());
      mine = false;
      relabel(made, "listen", word);
    });
    return made;
  }

  /**
   * @param {Spoken} spoken
   * @param {(span: {start: number, end: number}) => Range | undefined} rangeOf
   * @param {AudioContext} audio
   * @param {AbortSignal} signal
   */
  async #speak(spoken, rangeOf, audio, signal) {
    const bytes = Uint8Array.from(atob(spoken.audio), (character) => character.charCodeAt(0));
    const buffer = await audio.decodeAudioData(bytes.buffer);
    signal.throwIfAborted();
    const source = audio.createBufferSource();
    source.buffer = buffer;
    source.connect(audio.destination);
    source.start();
    const began = audio.currentTime;
    const sentence = rangeOf(spoken);
    const unmarkSentence = sentence && mark("sentence", sentence);
    let current, unmarkWord;
    // The audio clock stands still during a pause, so the marks do too.
    for (let at = 0; at < buffer.duration && !signal.aborted; at = audio.currentTime - began) {
      const word = this.markWords ? spoken.words.findLast(({ from }) => from <= at) : undefined;
      if (word !== current) {
        current = word;
        unmarkWord?.();
        const range = word && rangeOf(word);
        unmarkWord = range && mark("word", range);
      }
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
    }
    unmarkWord?.();
    unmarkSentence?.();
    signal.throwIfAborted();
  }
}

/** @param {Range} range */
function bringIntoView(range) {
  const isInView = () => {
    const { top, bottom } = range.getBoundingClientRect();
    // Controls may cover the foot of the window.
    return top >= 0 && bottom <= innerHeight * 0.75;
  };
  if (isInView()) return;
  range.startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  // An element can be taller than the window.
  if (!isInView()) window.scrollBy({ top: range.getBoundingClientRect().top - innerHeight / 4, behavior: "instant" });
}
