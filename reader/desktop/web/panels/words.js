/** The words that the reader has looked up, newest first. */

import { history } from "../history.js";
import { easierWords, element, say } from "../shared.js";
import { part, tool } from "../widgets.js";

/** @param {import("../shared.js").Player} player @returns {import("./panels.js").Content} */
export function words(player) {
  /** @param {import("../history.js").Word} entry */
  const item = (entry) => {
    const { word, explanation, substitutes, language: lang } = entry;
    const remove = () => {
      history.setWord(entry, false);
      part("panel-title").focus();
    };
    return element(
      "li",
      { class: "stack" },
      element("h3", { lang }, word),
      element("p", { lang }, explanation),
      substitutes.length ? easierWords(substitutes, lang) : "",
      element(
        "div",
        { class: "row" },
        player.button(() => [{ text: `${word}. ${explanation}`, language: lang }], say("Say it")),
        tool("close", say("Remove"), remove, { "aria-label": say("Remove {}", word) }),
      ),
    );
  };
  return (_, signal) => {
    const list = element("ul", { class: "words" });
    const hint = element("p");
    const update = () => {
      list.replaceChildren(...history.words.map(item));
      const off = history.on ? "" : say("History is off, so these go when you close Plainread.");
      hint.textContent = history.words.length ? off : say("Tap a word in the text. It will be kept here.");
    };
    history.addEventListener("change", update, { signal });
    update();
    return [hint, list];
  };
}
