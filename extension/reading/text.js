/** Text on the screen, as the word card and the speech player see it. */

/**
 * Offsets are UTF-16 units in `text`.
 * @typedef {object} ShownText
 * @property {string} text
 * @property {string} [language] As far as it is known.
 * @property {(start: number, end: number) => Range} [range] Where a stretch of it is. Without this, nothing is marked.
 */

/**
 * All the text inside an element.
 * @param {Element} container
 * @returns {Required<Omit<ShownText, "language">> & {offsetOf: (node: Node, offset: number) => number}}
 */
export function textIn(container) {
  /** @type {{node: Node, start: number}[]} */
  const pieces = [];
  let text = "";
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    pieces.push({ node: walker.currentNode, start: text.length });
    text += walker.currentNode.nodeValue;
  }
  return {
    text,
    range(start, end) {
      const range = new Range();
      const first = pieces.findLast((piece) => piece.start <= start);
      const last = pieces.findLast((piece) => piece.start < end);
      if (first && last) {
        range.setStart(first.node, Math.min(start - first.start, first.node.nodeValue?.length ?? 0));
        range.setEnd(last.node, Math.min(end - last.start, last.node.nodeValue?.length ?? 0));
      }
      return range;
    },
    offsetOf: (node, offset) => (pieces.find((piece) => piece.node === node)?.start ?? NaN) + offset,
  };
}

/**
 * The character under a click. Null between words, and beside a line.
 * @param {MouseEvent} event
 * @returns {{node: Text, offset: number} | null}
 */
export function characterAt(event) {
  const { clientX: x, clientY: y } = event;
  const shadowRoots = event.composedPath().filter((target) => target instanceof ShadowRoot);
  const caret = document.caretPositionFromPoint(x, y, { shadowRoots });
  const node = caret?.offsetNode;
  if (!caret || !(node instanceof Text)) return null;
  // The caret falls on the nearer side of the character.
  const offset = [caret.offset, caret.offset - 1].find((at) => {
    if (!node.data[at]?.trim()) return false;
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return [...range.getClientRects()].some(
      (box) => x >= box.left - 1 && x <= box.right + 1 && y >= box.top && y <= box.bottom,
    );
  });
  return offset === undefined ? null : { node, offset };
}

/**
 * The words of a text, each with its `start` and `end`.
 * @param {string} text
 */
export function wordsIn(text) {
  const matches = text.matchAll(/\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)*/gu);
  return [...matches].map((match) => ({ start: match.index, end: match.index + match[0].length }));
}
