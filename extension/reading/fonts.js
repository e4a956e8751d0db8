/** The type faces that a reader can choose. The bundled ones are under the licences in fonts/. */

import { later } from "./say.js";

export const FONTS = {
  sans: { word: later("Plain|type"), family: "Verdana, system-ui, sans-serif", file: "" },
  atkinson: { word: "Atkinson", family: "PlainreadAtkinson, sans-serif", file: "atkinson-hyperlegible" },
  lexend: { word: "Lexend", family: "PlainreadLexend, sans-serif", file: "lexend" },
  andika: { word: "Andika", family: "PlainreadAndika, sans-serif", file: "andika" },
  dyslexic: { word: "OpenDyslexic", family: "PlainreadOpenDyslexic, sans-serif", file: "opendyslexic" },
};
// Only Andika has these letters, so it lends them to the others.
const CYRILLIC = { file: "andika-cyrillic", unicodeRange: "U+0301, U+0400-045F, U+0490-0491, U+04B0-04B1, U+2116" };

/** @typedef {keyof typeof FONTS} Font */

/** @type {Set<Font>} */
const loaded = new Set();

/**
 * Adds the font to the document from its bytes, which no content security policy forbids.
 * @param {Font} font
 */
export async function loadFont(font) {
  const { family, file: name } = FONTS[font];
  if (!name || loaded.has(font)) return;
  loaded.add(font);
  for (const { file, ...letters } of [{ file: `${name}-latin` }, CYRILLIC]) {
    for (const weight of ["400", "700"]) {
      const reply = await fetch(new URL(`fonts/${file}-${weight}-normal.woff2`, import.meta.url).href);
      document.fonts.add(new FontFace(family.split(",")[0], await reply.arrayBuffer(), { weight, ...letters }));
    }
  }
}
