/** The row under a paragraph: what was done to it, and its own buttons. */

import { button, element, relabel, shell } from "../../reading/controls.js";
import { icon } from "../../reading/icons.js";
import { retell, say } from "../../reading/say.js";
import { hasWords, isText } from "../text/runs.js";
import { styled } from "./styled.js";

/** @import { Passage } from "../passage.js" */

export class Bar {
  #passage;
  #state = element("span", { class: "state" });
  #undo;
  #row;
  #host;

  /** @param {Passage} passage @param {{undo: () => void, words: () => void, listen: HTMLButtonElement}} controls */
  constructor(passage, { undo, words, listen }) {
    this.#passage = passage;
    this.#undo = button("undo", say("Original"), undo);
    const attributes = { class: "bar row", role: "group", tabindex: "-1" };
    this.#row = element(
      "span",
      attributes,
      this.#state,
      this.#undo,
      listen,
      button("word", say("Words"), words, { class: "words" }),
    );
    this.#host = styled(shell("plainread-bar", this.#row));
    lastNodeOf(passage.run).after(this.#host);
  }

  /** @param {boolean} brief */
  update(brief) {
    this.#row.classList.toggle("brief", brief);
    this.#row.ariaLabel = stateOf(this.#passage);
    const rewritten = this.#passage.has("simplified");
    this.#state.replaceChildren(icon(rewritten ? "simplify" : "tick"), stateOf(this.#passage));
    relabel(this.#undo, rewritten ? "undo" : "close", rewritten ? say("Original") : say("Close"));
  }

  /** Brings the keyboard here, and has a screen reader say the new text. @param {string} text */
  focus(text) {
    this.#row.setAttribute("aria-description", text);
    this.#row.addEventListener("blur", () => this.#row.removeAttribute("aria-description"), { once: true });
    this.#row.focus({ preventScroll: true });
    // The dock may cover a paragraph at the foot of the window. A tall one stays put, or its start would be lost.
    const { top, height } = this.#passage
      .rangeOf({ start: 0, end: this.#passage.source.text.length })
      .getBoundingClientRect();
    if (top > 0 && top < innerHeight && height < innerHeight / 2) this.#row.scrollIntoView({ block: "nearest" });
  }

  remove() {
    this.#host.remove();
  }
}

/** @param {Passage} passage */
function stateOf(passage) {
  if (passage.has("simplified")) return say("Made easier");
  if (passage.has("kept")) return say("Left as it was");
  if (passage.has("already_easy")) return say("Already easy");
  return retell(passage.sentences[0]?.reason ?? "") || say("Left as it was");
}

/**
 * The node for the bar to follow: past any last footnote mark, and outside any link or emphasis that ends there.
 * @param {import("../text/runs.js").Run} run
 */
function lastNodeOf({ block, items }) {
  const last = items.findLast((item) => hasWords(item) || (!isText(item) && item.label !== "\n")) ?? items[0];
  /** @type {ChildNode} */
  let node = last.node;
  for (;;) {
    /** @type {ChildNode | null} */
    const next = node.nextSibling;
    const parent = node.parentElement;
    const trails =
      next instanceof Element ? next.matches("sup, a") && getComputedStyle(next).display === "inline" : true;
    if (next && trails && !(next instanceof Text && next.data.trim())) node = next;
    else if (!next && parent && parent !== block && block.contains(parent)) node = parent;
    else return node;
  }
}
