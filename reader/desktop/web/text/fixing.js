/** A teacher's own wording for one sentence, at the chosen level. */

import { CHOICES, settings } from "../settings.js";
import { element, say } from "../shared.js";
import { PRIVATE, showDialog, tool } from "../widgets.js";

/**
 * @param {import("./passage.js").Sentence} sentence
 * @param {(text: string) => unknown} onFixed An empty text takes the correction away.
 */
export function askForWording(sentence, onFixed) {
  const lang = sentence.passage.language;
  const box = element("textarea", { ...PRIVATE, lang, rows: "4", maxlength: "5000", autofocus: "" });
  box.value = sentence.easy.text;
  /** @param {string} text */
  const finish = (text) => {
    dialog.close();
    onFixed(text.toWellFormed().replace(/\s+/g, " ").trim());
  };
  const save = () => finish(box.value === sentence.passage.rewriteOf(sentence)?.text ? "" : box.value);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    save();
  });
  const undo = sentence.passage.correctionOf(sentence) ? [tool("undo", say("Undo my fix"), () => finish(""))] : [];
  const dialog = showDialog(
    say("Fix this sentence"),
    element(
      "div",
      {},
      element("strong", {}, say("Original")),
      element("p", { class: "quote", lang }, sentence.original.text),
    ),
    element("label", {}, element("strong", {}, say("Easy text ({})", say(CHOICES.level[settings.level][0]))), box),
    element(
      "div",
      { class: "row" },
      tool("tick", say("Keep this"), save, { class: "main" }),
      tool("page", say("Use the original"), () => finish(sentence.original.text)),
      ...undo,
      tool("close", say("Cancel"), () => dialog.close()),
    ),
  );
}
