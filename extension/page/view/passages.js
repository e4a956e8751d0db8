/** What the reader sees of each passage and can do with it: its bar, its look, its word cards and its speech. */

import { later } from "../../reading/say.js";
import { characterAt } from "../../reading/text.js";
import { declaredLanguage } from "../text/language.js";
import { ancestorsOf, blockAround, runsIn } from "../text/runs.js";
import { Snapshot } from "../text/snapshot.js";
import { Bar } from "./bar.js";
import { restyle } from "./look.js";

/**
 * @import { Passage } from "../passage.js"
 * @import { Run } from "../text/runs.js"
 */

const PRESSABLE = "a[href], button, label, summary, [role=button], [role=link]";
const KEPT = later("We left this sentence as it was.");

export class PassageViews {
  /** @type {Map<Passage, {bar?: Bar, unstyle?: () => void}>} */
  #views = new Map();
  /** Paragraphs that were put back still explain their words. @type {WeakSet<Node>} */
  #tappable = new WeakSet();
  /** The passage that the player or the card is on. @type {{spoken?: Passage, explained?: Passage}} */
  #using = {};
  #work;
  #player;
  #card;
  #undo;

  /**
   * @param {import("../work.js").Work} work
   * @param {import("../../reading/player.js").Player} player
   * @param {import("../../reading/card.js").WordCard} card
   * @param {(passage: Passage) => void} undo
   */
  constructor(work, player, card, undo) {
    this.#work = work;
    this.#player = player;
    this.#card = card;
    this.#undo = undo;
    window.addEventListener("click", (event) => this.#tap(event));
  }

  /** @param {Passage} passage @param {{alone: boolean, focus: boolean, brief: boolean}} how A lone choice gets an answer even if unchanged. */
  show(passage, { alone, focus, brief }) {
    this.#release(passage);
    const view = this.#views.get(passage) ?? {};
    this.#views.set(passage, view);
    if (alone || passage.has("simplified") || passage.has("kept")) {
      view.bar ??= new Bar(passage, {
        undo: () => this.#undo(passage),
        words: () => this.explain(passage.run),
        listen: this.#player.button(() => this.scriptOf(passage)),
      });
    }
    view.bar?.update(brief);
    if (focus) view.bar?.focus(new Snapshot(passage.run.items).text);
    if (passage.parts.every((part) => part.foreign)) return;
    view.unstyle ??= restyle(passage.run);
    for (const node of passage.source.data.keys()) this.#tappable.add(node);
  }

  /** @param {Passage} passage */
  remove(passage) {
    this.#release(passage);
    this.#views.get(passage)?.bar?.remove();
    this.#views.get(passage)?.unstyle?.();
    this.#views.delete(passage);
  }

  stopTaps() {
    this.#tappable = new WeakSet();
  }

  /**
   * The passage's paragraphs as they stand, for the player.
   * @param {Passage} passage
   * @param {import("../passage.js").Part} [only]
   */
  *scriptOf(passage, only) {
    const shown = new Snapshot(passage.run.items);
    this.#using.spoken = passage;
    try {
      for (const [number, { text, start }] of shown.paragraphs().entries()) {
        if (only && passage.parts[number] !== only) continue;
        /** @param {number} from @param {number} to */
        const range = (from, to) => shown.range(start + from, start + to);
        yield { text: text.replaceAll("`", " "), range, language: passage.parts[number]?.language };
      }
    } finally {
      if (this.#using.spoken === passage) this.#using.spoken = undefined;
    }
  }

  /**
   * Opens the card on the word at a place in a run, or on its first word.
   * @param {Run} run
   * @param {{node: Node, offset: number}} [place]
   */
  explain(run, place) {
    const shown = new Snapshot(run.items);
    const passage = (this.#using.explained = this.#work.ownerOf(place?.node ?? run.items[0].node));
    /** @param {number} at */
    const about = (at) => {
      const { startContainer, startOffset } = shown.range(at, at + 1);
      const sentence = passage?.sentences.find((span) =>
        passage.rangeOf(span).isPointInRange(startContainer, startOffset),
      );
      if (sentence?.status === "kept") return { remark: KEPT };
      if (sentence?.status !== "simplified") return undefined;
      return { before: passage?.source.text.slice(sentence.start, sentence.end).replaceAll("`", "") };
    };
    const language = passage?.language ?? declaredLanguage(run);
    const subject = { text: shown.text, language, range: shown.range.bind(shown), about };
    void this.#card.open(subject, place && shown.offsetOf(place.node, place.offset));
  }

  /** Speech and the card point into the text, so they end when it changes. @param {Passage} passage */
  #release(passage) {
    if (this.#using.spoken === passage) this.#player.stop();
    if (this.#using.explained === passage) this.#card.close();
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const place = event.isTrusted && getSelection()?.type !== "Range" && characterAt(event);
    if (!place || !this.#tappable.has(place.node)) return;
    const block = !ancestorsOf(place.node).some((element) => element.matches(PRESSABLE)) && blockAround(place.node);
    const run = block && runsIn(block).find(({ items }) => items.some(({ node }) => node === place.node));
    if (run) this.explain(run, place);
  }
}
