/** Turns a document's blocks into elements. */

import { element, say } from "../shared.js";
import { Passage, SIDES } from "./passage.js";

/**
 * @typedef {object} Block
 * @property {"heading" | "paragraph" | "item" | "table" | "picture" | "code"} kind
 * @property {string} text
 * @property {number} level
 * @property {string} marker
 * @property {string[][]} rows
 * @property {string} image A data address, or empty.
 * @property {[number, number][][]} sentences For each text in it that is not empty.
 * @property {string[]} languages Likewise.
 *
 * @typedef {{element: HTMLElement, passages: Passage[]}} ShownBlock
 */

/** @param {Block} block @param {Node[]} texts One side of each passage. */
function pane({ kind, level, marker, rows }, texts) {
  switch (kind) {
    case "heading":
      // The document's own title is the first level.
      return element("div", { role: "heading", "aria-level": `${level + 1}`, "data-rank": `${level}` }, ...texts);
    case "item": {
      const item = element("div", { class: "item" }, element("span", { class: "marker" }, marker), ...texts);
      item.style.setProperty("--depth", `${level - 1}`);
      return item;
    }
    case "table": {
      const left = texts.values();
      /** @param {string} text */
      const cell = (text) => element("td", {}, (text && left.next().value) || "");
      const table = element("table", {}, ...rows.map((row) => element("tr", {}, ...row.map(cell))));
      return element("div", { class: "table", tabindex: "0", role: "group", "aria-label": say("Table") }, table);
    }
    default:
      return element("p", {}, ...texts);
  }
}

/** @param {Block} block */
function unchanged({ kind, text, image }) {
  if (kind === "code") return element("pre", {}, text);
  if (image) return element("img", { src: image, alt: text || say("Picture") });
  return element("p", { class: "missing" }, text ? say("Picture: {}", text) : say("Picture"));
}

/**
 * @param {Block} block
 * @param {number} number
 * @param {import("./passage.js").Corrections} corrections
 * @returns {ShownBlock}
 */
export function showBlock(block, number, corrections) {
  const made = element("div", { class: "block", "data-kind": block.kind });
  if (!block.sentences.length) {
    made.append(unchanged(block));
    return { element: made, passages: [] };
  }
  const texts = block.rows.length ? block.rows.flat().filter(Boolean) : [block.text];
  const passages = texts.map(
    (text, at) => new Passage(text, block.sentences[at], block.languages[at], number, at, corrections),
  );
  for (const side of SIDES) {
    const one = pane(
      block,
      passages.map((passage) => passage[side]),
    );
    one.dataset.side = side;
    one.dir = "auto";
    made.append(one);
  }
  if (block.kind === "item") made.role = "listitem";
  return { element: made, passages };
}

/** Each run of list items goes inside one list. @param {ShownBlock[]} blocks */
export function withLists(blocks) {
  /** @type {HTMLElement[]} */
  const made = [];
  for (const { element: block } of blocks) {
    if (block.role !== "listitem") made.push(block);
    else if (made.at(-1)?.role === "list") made.at(-1)?.append(block);
    else made.push(element("div", { role: "list" }, block));
  }
  return made;
}
