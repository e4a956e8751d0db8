/** Everything that Plainread has on this page, from the top of the window on, for the player. */

import { isShown } from "./text/selection.js";

const POLL_MS = 100;

/** @type {(...pair: import("./passage.js").Passage[]) => number} */
function inPageOrder(first, second) {
  const position = first.run.items[0].node.compareDocumentPosition(second.run.items[0].node);
  return position & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1;
}

/**
 * Waits for each paragraph's rewrite, so that the voice never reads text that is about to change.
 * @param {import("./work.js").Work} work
 * @param {import("./view/passages.js").PassageViews} views
 */
export async function* wholeScript(work, views) {
  const places = [...work.passages]
    .filter((passage) => isShown(passage.run.block))
    .sort(inPageOrder)
    .flatMap((passage) =>
      passage.parts.map((part) => ({ passage, part, box: passage.rangeOf(part).getBoundingClientRect() })),
    );
  const first = places.findIndex(({ box }) => box.bottom > 0);
  for (const { passage, part } of places.slice(Math.max(first, 0))) {
    while (work.passages.has(passage) && work.isPending(part) && isShown(passage.run.block)) {
      if (work.trouble) return;
      part.wanted = "heard";
      void work.advance();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    if (work.passages.has(passage) && part.level && !part.foreign) yield* views.scriptOf(passage, part);
  }
}
