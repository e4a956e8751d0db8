/** The shared reading aids, and those that only a whole window can have. */

import { DEFAULT_LOOK, change, choiceControl, follow, settings } from "../settings.js";
import { AidsForm, DEFAULT_AIDS, element, later, say } from "../shared.js";

const PARTS_OF_SPEECH = {
  noun: later("Nouns"),
  verb: later("Verbs"),
  adjective: later("Adjectives"),
  adverb: later("Adverbs"),
};

/** @param {Parameters<typeof choiceControl>} choice */
function row(...choice) {
  return [element("strong", { "aria-hidden": "true" }, choice[1]), choiceControl(...choice)];
}

function build() {
  // "Reset" chooses no aids at all.
  const form = new AidsForm((aids) => change(aids.font ? { aids: { ...DEFAULT_AIDS, ...aids } } : DEFAULT_LOOK));
  const parts = Object.entries(PARTS_OF_SPEECH).map(([name, word]) => element("span", { class: name }, say(word)));
  const key = element("p", { class: "row key", "data-colours": "on" }, ...parts);
  follow(() => {
    form.show(settings.aids);
    key.hidden = settings.colours === "off";
  });
  form.element
    .querySelector(`[aria-label="${say("Space")}"]`)
    ?.after(...row("lines", say("Lines")), ...row("width", say("Width")));
  form.element
    .querySelector(`[aria-label="${say("Colour")}"]`)
    ?.after(...row("syllables", say("Syllables")), ...row("colours", say("Word colours")), key);
  return form.element;
}

/** @type {HTMLElement | undefined} It loads every font, so it is built when it is first wanted. */
let built;

/** @type {import("./panels.js").Content} */
export const look = () => [(built ??= build())];
