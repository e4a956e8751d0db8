/** What the host remembers. While history is off, "My words" lasts only as long as this page. */

import { warn, watchSaving } from "./alert.js";
import { call } from "./host.js";

/**
 * @typedef {{word: string, explanation: string, substitutes: string[], language: string}} Word
 * @typedef {{key: string, title: string}} Recent
 */

/** Sends "change". */
class History extends EventTarget {
  on = true;
  locked = false;
  /** @type {Recent[]} */
  recents = [];
  /** @type {Word[]} */
  words = [];
  /** What can be opened. */
  files = { suffixes: [""], largest: 0, tooBig: "" };

  /** @param {"state" | "history" | "clear" | "forget"} route @param {object} [body] */
  async update(route = "state", body) {
    const state = await call(route, body);
    if (state.history || route !== "state") this.words = state.words;
    Object.assign(this, {
      on: state.history,
      locked: state.admin.locked.includes("history"),
      recents: state.recents,
      files: state.files,
    });
    warn(state.admin.error ?? state.trouble);
    this.dispatchEvent(new Event("change"));
    return state;
  }

  /** @param {Word} word @param {boolean} keep */
  setWord(word, keep) {
    const others = this.words.filter((old) => old.word !== word.word || old.explanation !== word.explanation);
    this.words = keep ? [word, ...others] : others;
    this.dispatchEvent(new Event("change"));
    if (this.on) void watchSaving(call("word", { ...word, keep }));
  }
}

export const history = new History();
