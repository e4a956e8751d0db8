/** One plain sentence for each state, and the one thing that the reader can do about it. */

import { later } from "../../reading/say.js";

/**
 * @import { Report, Trouble } from "../../common/messages.js"
 * @typedef {"stop" | "retry" | "help" | "reload" | "paste"} Action
 * @typedef {{sentence: string, action?: Action}} Wording
 */

export const STARTING = later("Plainread is starting. Please wait.");
export const CANNOT_CHANGE = later("We cannot change this page. Copy the text, then paste it.");

/** @type {Record<Trouble, Wording>} */
export const TROUBLES = {
  missing: { sentence: later("You need the Plainread app on this computer."), action: "help" },
  stopped: { sentence: later("Plainread stopped."), action: "retry" },
  failed: { sentence: later("Plainread could not get ready."), action: "retry" },
  refused: { sentence: later("Plainread cannot use this text."), action: "help" },
  settings: { sentence: later("The settings for this computer need fixing."), action: "help" },
  outdated: { sentence: later("Plainread has changed, so load this page again."), action: "reload" },
};

/** @param {Report} report @param {boolean} canvas The page paints its text as a picture. @returns {Wording} */
export function wordingFor({ trouble, starting, busy, wholePage, total, done, rewritten, foreign }, canvas) {
  if (trouble) return TROUBLES[trouble];
  if (starting !== null) return { sentence: STARTING, action: "stop" };
  if (busy) return { sentence: later("Making it easier…"), action: "stop" };
  if (wholePage && !rewritten && (canvas || !total)) {
    return { sentence: CANNOT_CHANGE, action: "paste" };
  }
  if (!rewritten && foreign > done / 2) return { sentence: later("Plainread cannot make this language easier yet.") };
  if (done < total) return { sentence: later("Scroll for more."), action: "stop" };
  return {
    sentence: rewritten ? later("Done. Tap a word to see what it means.") : later("We did not change anything."),
  };
}
