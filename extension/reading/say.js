/**
 * The words on the reader's screen. messages/CODE.json gives each English message in another language.
 * In a message, `{}` stands for a value, and a word after `|` tells two meanings apart.
 */

/** @type {Map<string, string>} */
let catalogue = new Map();
export let screenLanguage = "en";

/** "pt-BR" gives "pt". @param {string} tag */
export function codeOf(tag) {
  return tag.split(/[-_]/)[0].toLowerCase();
}

/**
 * Takes the first of these languages that has a catalogue, and after them the browser's. Call it before `say`.
 * @param {string | null | undefined} chosen
 */
export async function useLanguage(chosen) {
  for (const code of new Set([chosen ?? "", ...navigator.languages, "en"].map(codeOf))) {
    if (!/^[a-z]{2,3}$/.test(code)) continue;
    const address = new URL(`messages/${code}.json`, import.meta.url).href;
    const reply = code === "en" ? Response.json({}) : await fetch(address).catch(() => null);
    if (!reply?.ok) continue;
    [catalogue, screenLanguage] = [new Map(Object.entries(await reply.json())), code];
    return;
  }
}

/** Marks a message that is given to `say` later, when the catalogue has loaded. @param {string} message */
export const later = (message) => message;

/** @template T @param {string} message @param {T[]} values @returns {(string | T)[]} */
function piecesOf(message, values) {
  const pieces = (catalogue.get(message) ?? message.split("|")[0]).split("{}");
  return pieces.flatMap((piece, at) => (at ? [values[at - 1], piece] : [piece]));
}

/** @param {string} message @param {(string | number)[]} values */
export function say(message, ...values) {
  return piecesOf(message, values).join("");
}

/** A reason or an error from the host, which comes in English with its values filled in. @param {string} sentence */
export function retell(sentence) {
  if (catalogue.has(sentence)) return say(sentence);
  for (const message of catalogue.keys()) {
    const [before, ...rest] = message.split("{}");
    const after = rest.at(-1);
    // A shorter opening, as in "Remove {}", could fit any sentence by chance.
    if (after === undefined || before.split(" ").length <= 2) continue;
    if (sentence.startsWith(before) && sentence.endsWith(after)) {
      return say(message, sentence.slice(before.length, sentence.length - after.length));
    }
  }
  return sentence;
}

/** For a page of our own. In an element marked `data-say`, each child element is a value of its message. */
export function translatePage() {
  document.documentElement.lang = screenLanguage;
  for (const target of document.querySelectorAll("[data-say]")) {
    const message = [...target.childNodes].map((node) => (node instanceof Text ? node.data : "{}")).join("");
    target.replaceChildren(...piecesOf(message.replace(/\s+/g, " ").trim(), [...target.children]));
  }
  for (const name of ["aria-label", "aria-description"]) {
    for (const target of document.querySelectorAll(`[${name}]`)) {
      target.setAttribute(name, say(target.getAttribute(name) ?? ""));
    }
  }
}
