/** What the reader has selected. */

import { isBodyText } from "./article.js";
import { isOurs } from "./kinds.js";
import { ancestorsOf, blockAround, isInEditor, isText, runsIn, shadowOf } from "./runs.js";

/** The selection, from inside any shadow roots that hold all of it. Null if it is empty. */
export function selectedRange() {
  const selection = getSelection();
  /** @type {ShadowRoot[]} */
  const shadowRoots = [];
  for (;;) {
    const [found] = selection?.getComposedRanges({ shadowRoots }) ?? [];
    if (!found || found.collapsed) return null;
    const { startContainer, startOffset, endContainer, endOffset } = found;
    const only =
      startContainer === endContainer && endOffset === startOffset + 1 && startContainer.childNodes[startOffset];
    const shadow = only instanceof Element && shadowOf(only);
    if (shadow && !shadowRoots.includes(shadow)) {
      shadowRoots.push(shadow);
      continue;
    }
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(endContainer, endOffset);
    return range;
  }
}

function focused() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** The text selected in a field or an editor, or null if the selection is not in one. A password is never read. */
export function selectedInEditor() {
  const field = focused();
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    const text = field.type === "password" ? "" : field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
    if (text || !selectedRange()) return text;
  }
  const range = selectedRange();
  return range && isInEditor(range.commonAncestorContainer) ? String(getSelection()) : null;
}

/**
 * Whether the range holds any of the node's words. A triple click also takes the very start of the next paragraph.
 * @param {Range} range @param {Text} node
 */
function holdsWordsOf(range, node) {
  const root = range.startContainer.getRootNode();
  const seen = [node, ...ancestorsOf(node)].find((candidate) => candidate.getRootNode() === root);
  if (!seen || !range.intersectsNode(seen)) return false;
  const [from, to] = [
    node === range.startContainer ? range.startOffset : 0,
    node === range.endContainer ? range.endOffset : node.length,
  ];
  return /\S/.test(node.data.slice(from, to));
}

/**
 * The paragraphs that a range touches. From a wide selection, only the body text.
 * @param {Range} range
 */
export function runsTouching(range) {
  const around = range.commonAncestorContainer;
  const block = !ancestorsOf(around).some(isOurs) && blockAround(around);
  if (!block) return [];
  const touched = runsIn(block).filter(
    (run) =>
      isShown(run.block) &&
      run.items.some((item) => (isText(item) ? holdsWordsOf(range, item.node) : item.node.contains(around))),
  );
  const body = touched.filter((run) => isBodyText(run));
  return body.length ? body : touched;
}

/** @param {Element} block */
export function isShown(block) {
  return block.checkVisibility({ visibilityProperty: true });
}

/** @param {Range} first @param {Range} second */
export function overlap(first, second) {
  if (first.startContainer.getRootNode() !== second.startContainer.getRootNode()) return true;
  return (
    first.compareBoundaryPoints(Range.START_TO_END, second) > 0 &&
    first.compareBoundaryPoints(Range.END_TO_START, second) < 0
  );
}
