/** The seam between the reading code and the host. Its offsets are code points; JavaScript's are UTF-16 units. */

/**
 * Sends one request, and yields the JSON lines of its reply. Without a body it is a GET. It throws on any failure.
 * @typedef {(path: string, body?: object, options?: {signal?: AbortSignal}) => AsyncIterable<any>} Ask
 *
 * @typedef {"simplified" | "already_easy" | "skipped" | "kept"} Status
 * @typedef {{source: string, text: string, start: number, end: number, status: Status, reason: string}} Rewrite
 * @typedef {{source: string, text: string, language: string, sentences: Rewrite[]}} Paragraph
 *
 * What the administrator set. With an `error`, their file is broken, and the host rewrites nothing.
 * @typedef {{level: "light" | "plain" | "easiest", language: string | null, locked: string[], error?: string}} Admin
 */

/**
 * Did the host skip it for its language?
 * @param {Paragraph} paragraph
 * @param {string[]} languages Those that the host rewrites.
 */
export function isForeign({ language, sentences }, languages) {
  return !languages.includes(language) && sentences.every(({ status }) => status === "skipped");
}

/**
 * A function from a code point offset in `text` to its UTF-16 offset.
 * @param {string} text
 */
export function unitsIn(text) {
  const units = [0];
  for (const character of text) units.push(units[units.length - 1] + character.length);
  return (/** @type {number} */ point) => units[point] ?? text.length;
}

/** @param {string} text @param {number} unit */
export function codePointOffset(text, unit) {
  return [...text.slice(0, unit)].length;
}
