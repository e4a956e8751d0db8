/** The warning that goes with all rewritten text. */

import { element } from "./controls.js";
import { icon } from "./icons.js";
import { say, screenLanguage } from "./say.js";
import { textIn } from "./text.js";

/** @param {import("./player.js").Player} player */
export function note(player) {
  const words = element(
    "span",
    {},
    say("A computer made this easier. It can be wrong. Ask someone if it is about health or money."),
  );
  const hear = player.button(() => [{ ...textIn(words), language: screenLanguage, fixed: true }], say("Hear this"));
  return element("div", { class: "note", role: "note" }, icon("warning"), words, hear);
}
