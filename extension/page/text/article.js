/** Which paragraphs count as something to read. Taking a caption too costs little; dropping body text costs much. */

import { declaredLanguage } from "./language.js";
import { ancestorsOf, isText } from "./runs.js";

const FURNITURE = [
  "nav, [role=navigation], [role=menu], [role=menubar], [role=toolbar], [role=tablist], [role=button]",
  "h1, h2, h3, h4, h5, h6, [role=heading], option",
].join();
const FEWEST_LETTERS = 16;
const FEWEST_PLAIN_LETTERS = 3;

/**
 * It is long enough to be a sentence, and is not a heading, a menu or a bare link.
 * @param {import("./runs.js").Run} run
 * @param {string[]} [languages] Those that the host rewrites. Without them, any language will do.
 */
export function isBodyText(run, languages) {
  const { block, items } = run;
  let [letters, plain] = [0, 0];
  for (const { node, link } of items.filter(isText)) {
    const count = node.data.replace(/\P{L}/gu, "").length;
    letters += count;
    if (!link) plain += count;
  }
  if (letters < FEWEST_LETTERS || plain < FEWEST_PLAIN_LETTERS) return false;
  // The host cannot tell the language of a label. A page's `lang` is often wrong, so it rules out no whole sentence.
  const isLabel = !items.some(({ node }) => /[.!?。]\W*$/.test(node.textContent ?? ""));
  if (isLabel && languages && !["", ...languages].includes(declaredLanguage(run))) return false;
  return !ancestorsOf(block).some((element) => element.matches(FURNITURE));
}

/** Editors such as Google Docs paint their text as a picture, which no extension can read. */
export function isMostlyCanvas() {
  return [...document.querySelectorAll("canvas")].some((canvas) => {
    const { width, height } = canvas.getBoundingClientRect();
    return width * height > 0.35 * innerWidth * innerHeight;
  });
}
