/** What the keys do. */

import { element, say } from "../shared.js";

/** @type {import("./panels.js").Content} */
export function keys() {
  const rows = [
    [say("← and →"), say("Go back or on one sentence")],
    [say("Space|key"), say("Listen, or pause")],
    ["Enter", say("See what a word means")],
    ["F2", say("Fix a sentence")],
    ["Esc", say("Close a box")],
    ["Ctrl + O", say("Open a file")],
    ["Ctrl + F", say("Find a word")],
    ["Ctrl + P", say("Print or save")],
    [say("Alt + ↑ and ↓"), say("Move the ruler")],
  ].flatMap(([key, job]) => [element("dt", {}, key), element("dd", {}, job)]);
  return [element("p", {}, say("Press Tab to get to the text. Then use these keys.")), element("dl", {}, ...rows)];
}
