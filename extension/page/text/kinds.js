/** What each element is to the text around it. */

/**
 * - `inline`: its text is part of the sentence.
 * - `block`: it ends the paragraph, and holds paragraphs of its own.
 * - `aside`: it holds paragraphs of its own, and the sentence goes on around it (a float, a tooltip).
 * - `wall`: it ends the paragraph, and is never entered (an editor, a block of code).
 * - `atom`: it is part of the sentence, and must stay as it is (code, a formula).
 * - `silent`: it stays where it is, and is no part of the sentence (a footnote mark, an icon).
 * @typedef {"inline" | "block" | "aside" | "wall" | "atom" | "silent" | "break"} Kind
 */

const EDITORS = [
  "input, textarea, select, [role=textbox], [role=searchbox], [role=combobox]",
  ".monaco-editor, .CodeMirror, .cm-editor, .ace_editor",
].join();
const NOT_TEXT = "script, style, noscript, template, iframe, object, embed, video, audio, canvas, rt, rp, wbr";
const MATHS = "math, mjx-container, .MathJax, .MathJax_SVG, .katex, .mwe-math-element, .texhtml, span.math";
// Struck-out words must not be mixed with the words that replaced them.
const VERBATIM = `code, kbd, samp, var, tt, sub, sup, s, del, strike, button, [translate=no], .notranslate, ${MATHS}`;
const NOTE_MARK = /^\s*[[(]?(\d{1,3}|\p{Ll}|[*†‡§]+)[\])]?\s*$/u;
const ICON_FONT = /icon|symbol|awesome|glyph|dingbat/i;
const PHRASE = "a, span, b, i, em, strong, small";
const TALLEST_INLINE_PICTURE_PX = 64;
const LONGEST_LABEL_CHARACTERS = 60;

/** @param {Node} node */
export function isOurs(node) {
  return node instanceof Element && node.localName.startsWith("plainread-");
}

/** @param {Element} element */
export function isEditor(element) {
  return element.matches(EDITORS) || (element instanceof HTMLElement && element.isContentEditable);
}

/** @param {Element} element */
function isNoteMark(element) {
  if (element.matches("[role=doc-noteref]")) return true;
  if (!element.matches("sup, a[href*='#']")) return false;
  const text = element.textContent ?? "";
  if (element.localName === "a") return element.children.length ? NOTE_MARK.test(text) : /^\[\d+\]$/.test(text);
  // A power follows a letter or a digit. A note mark is a link, is in brackets, or follows punctuation.
  const afterPunctuation = /[.,;:!?”»"]$/.test(element.previousSibling?.textContent ?? "");
  return element.querySelector("a") !== null || text.startsWith("[") || (afterPunctuation && NOTE_MARK.test(text));
}

/** @param {Element} element @param {CSSStyleDeclaration} style @returns {Kind} */
export function kindOf(element, style) {
  if (isOurs(element) || element.matches(NOT_TEXT)) return "silent";
  if (element.localName === "br") return "break";
  const hidden = style.display === "none";
  const floats = style.float !== "none";
  const apart = hidden || floats || style.position === "absolute" || style.position === "fixed";
  const inLine = /^(inline|contents|ruby|math)/.test(style.display);
  if (isEditor(element)) return apart ? "silent" : inLine ? "atom" : "wall";
  if (isNoteMark(element)) return "silent";
  if (element.matches("img, svg")) {
    const { height } = element.getBoundingClientRect();
    const speaks = element.getAttribute("alt")?.trim() && height <= TALLEST_INLINE_PICTURE_PX;
    return speaks && inLine && !apart ? "atom" : "silent";
  }
  // Some sites keep translators out of a whole page, which says nothing about its text.
  if (element.matches(inLine ? VERBATIM : `code, button, pre:has(> code), ${MATHS}`)) {
    return apart ? "silent" : inLine ? "atom" : "wall";
  }
  const isDropCap = floats && /^\W?\p{L}$/u.test(element.textContent?.trim() ?? "");
  if (apart && !isDropCap) return hidden && element.matches(PHRASE) ? "silent" : "aside";
  if (!inLine && !isDropCap) return "block";
  const oneWord = !/\S\s+\S/.test(element.textContent ?? "");
  return oneWord && (element.ariaHidden === "true" || ICON_FONT.test(style.fontFamily.split(",")[0]))
    ? "silent"
    : "inline";
}

/**
 * What stands for an atom in the text that the host gets. The host returns anything in backticks unchanged.
 * @param {Element} atom
 */
export function labelOf(atom) {
  const picture = atom.matches("img") ? atom : atom.querySelector("img[alt]");
  const words = isEditor(atom) ? "box" : (picture?.getAttribute("alt") ?? atom.textContent ?? "");
  const tidy = words.replace(/\s+/g, " ").replace(/`|[.!?;]+(?= |$)/g, "");
  return `\`${tidy.trim().slice(0, LONGEST_LABEL_CHARACTERS).toWellFormed() || "sign"}\``;
}
