/** The shared word card, in this window's colours. Each word that it explains goes into "My words". */

import { report } from "./alert.js";
import { ask } from "./host.js";
import { WordCard, adopt, loadSheet } from "./shared.js";

/** @import { Word } from "./history.js" */

const THEME = await loadSheet(new URL("styles/theme.css", import.meta.url));

/** @typedef {ReturnType<typeof makeCard>} Card */

/** @param {import("./shared.js").Player} player @param {(word: Word) => unknown} onExplained */
export function makeCard(player, onExplained) {
  /** @type {import("./shared.js").Ask} */
  async function* noting(path, body, options) {
    for await (const reply of ask(path, body, options)) {
      const { headword, explanation, substitutes } = reply.card ?? {};
      const { hint: language = "" } = /** @type {{hint?: string}} */ (body);
      if (explanation) onExplained({ word: headword, explanation, substitutes, language });
      yield reply;
    }
  }
  const card = new WordCard(noting, player, report);
  return {
    close: () => card.close(),
    /** @param {Parameters<WordCard["open"]>} subject */
    open(...subject) {
      void card.open(...subject);
      const root = document.querySelector("plainread-card")?.shadowRoot;
      if (root) adopt(root, THEME);
    },
  };
}
