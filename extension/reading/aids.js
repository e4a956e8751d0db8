/** The reader's own type, size, spacing, tint, ruler and speech. */

import { FONTS, loadFont } from "./fonts.js";
import { showRuler } from "./ruler.js";
import { later } from "./say.js";

export const TINTS = {
  cream: { word: later("Cream"), paper: "#fbf6e6", ink: "#1c2422", link: "#0a4a9e" },
  white: { word: later("White"), paper: "#ffffff", ink: "#111111", link: "#0a4a9e" },
  yellow: { word: later("Yellow"), paper: "#fdf3b0", ink: "#1c2422", link: "#0a4a9e" },
  blue: { word: later("Blue"), paper: "#dcebfa", ink: "#1c2422", link: "#0a4a9e" },
  green: { word: later("Green"), paper: "#def2df", ink: "#1c2422", link: "#0a4a9e" },
  pink: { word: later("Pink"), paper: "#fbe3ea", ink: "#1c2422", link: "#0a4a9e" },
  dark: { word: later("Dark"), paper: "#1b2221", ink: "#f1f3ee", link: "#9cc7ff" },
};

/** The values that each stepped aid can take. `size` is in pixels. */
export const STEPS = {
  size: [16, 18, 20, 24, 28, 32, 40, 48],
  spacing: [0, 1, 2, 3],
  speed: [0.5, 0.65, 0.8, 1, 1.25, 1.5, 2],
};

/**
 * @typedef {object} Aids
 * @property {import("./fonts.js").Font} font
 * @property {number} size
 * @property {number} spacing
 * @property {keyof typeof TINTS} tint
 * @property {boolean} ruler
 * @property {boolean} markWords
 * @property {number} speed
 */

/** @type {Aids} */
export const DEFAULT_AIDS = {
  font: "sans",
  size: 24,
  spacing: 0,
  tint: "cream",
  ruler: false,
  markWords: true,
  speed: 1,
};

/**
 * CSS properties for the text being read. An aid that is not set adds none, so a web page keeps that part of its look.
 * @param {Partial<Aids>} aids
 */
export function textStyle({ font, size, spacing, tint }) {
  /** @type {Record<string, string>} */
  const style = {};
  if (font) style["font-family"] = FONTS[font].family;
  if (size) Object.assign(style, { "font-size": `${size}px`, "line-height": "1.5" });
  if (spacing !== undefined) {
    // Letters, words and lines move apart together, or the words would run into one another.
    style["letter-spacing"] = `${spacing * 0.06}em`;
    style["word-spacing"] = `${spacing * 0.2}em`;
    style["line-height"] = `${1.5 + spacing * 0.25}`;
    style["text-align"] = "start";
  }
  if (tint) {
    const { paper, ink, link } = TINTS[tint];
    Object.assign(style, { "background-color": paper, color: ink, "--plainread-link": link });
  }
  return style;
}

/**
 * Puts into effect all that `textStyle` does not: the font's files, the ruler and the voice.
 * @param {Partial<Aids>} aids
 * @param {import("./player.js").Player} player
 */
export function useAids(aids, player) {
  const { font, size, spacing, ruler, markWords, speed } = { ...DEFAULT_AIDS, ...aids };
  Object.assign(player, { speed, markWords });
  showRuler(ruler ? size * (2 + spacing * 0.25) : 0);
  return loadFont(font);
}
