/** The controls for the reading aids. The caller stores the choices, and calls `show` with them. */

import { DEFAULT_AIDS, STEPS, TINTS } from "./aids.js";
import { button, element, enable } from "./controls.js";
import { FONTS, loadFont } from "./fonts.js";
import { say } from "./say.js";

/** @import { Aids } from "./aids.js" */

export class AidsForm {
  /** @type {Partial<Aids>} */
  #aids = {};
  /** @type {(() => void)[]} */
  #updates = [];
  #onChange;

  /** @param {(aids: Partial<Aids>) => void} onChange Gets every choice made so far. say("Reset") gives it none. */
  constructor(onChange) {
    this.#onChange = onChange;
    const fonts = keysOf(FONTS).map((font) => {
      const choice = this.#choice("look", say(FONTS[font].word), "font", font);
      choice.style.fontFamily = FONTS[font].family;
      void loadFont(font);
      return choice;
    });
    const tints = keysOf(TINTS).map((tint) => {
      const choice = this.#choice("tint", say(TINTS[tint].word), "tint", tint);
      choice.querySelector("svg")?.style.setProperty("fill", TINTS[tint].paper);
      return choice;
    });
    const reset = button("undo", say("Reset"), () => this.#change({}));
    this.element = element(
      "div",
      { class: "aids" },
      ...group(say("Size"), this.#stepper("size", say("Smaller"), say("Bigger"))),
      ...group(say("Space"), this.#stepper("spacing", say("Closer"), say("Wider"))),
      ...group(say("Type"), fonts),
      ...group(say("Colour"), tints),
      ...group(say("Voice"), this.#stepper("speed", say("Slower"), say("Faster"))),
      ...group(say("More"), [
        this.#toggle("ruler", say("Ruler"), "ruler"),
        this.#toggle("highlight", say("Follow words"), "markWords"),
        reset,
      ]),
    );
    this.show({});
  }

  /** @param {Partial<Aids>} aids */
  show(aids) {
    this.#aids = aids;
    for (const update of this.#updates) update();
  }

  /** @param {Partial<Aids>} aids */
  #change(aids) {
    this.show(aids);
    this.#onChange(aids);
  }

  /**
   * @template {"font" | "tint"} Name
   * @param {import("./icons.js").Icon} picture @param {string} word @param {Name} name @param {Aids[Name]} value
   */
  #choice(picture, word, name, value) {
    const made = button(picture, word, () => this.#change({ ...this.#aids, [name]: value }));
    this.#updates.push(() => made.setAttribute("aria-pressed", String(this.#aids[name] === value)));
    return made;
  }

  /** @param {import("./icons.js").Icon} picture @param {string} word @param {"ruler" | "markWords"} name */
  #toggle(picture, word, name) {
    const isOn = () => this.#aids[name] ?? DEFAULT_AIDS[name];
    const made = button(picture, word, () => this.#change({ ...this.#aids, [name]: !isOn() }));
    this.#updates.push(() => made.setAttribute("aria-pressed", String(isOn())));
    return made;
  }

  /** @param {keyof typeof STEPS} name @param {string} lessWord @param {string} moreWord */
  #stepper(name, lessWord, moreWord) {
    const steps = STEPS[name];
    const at = () => steps.indexOf(this.#aids[name] ?? DEFAULT_AIDS[name]);
    const less = button("less", lessWord, () => this.#change({ ...this.#aids, [name]: steps[at() - 1] }));
    const more = button("more", moreWord, () => this.#change({ ...this.#aids, [name]: steps[at() + 1] }));
    const value = element("output");
    this.#updates.push(() => {
      enable(less, at() > 0);
      enable(more, at() < steps.length - 1);
      value.textContent = say("{} of {}", at() + 1, steps.length);
    });
    return [less, value, more];
  }
}

/** @param {string} name @param {HTMLElement[]} controls */
function group(name, controls) {
  return [
    element("strong", { "aria-hidden": "true" }, name),
    element("div", { class: "row", role: "group", "aria-label": name }, ...controls),
  ];
}

/** @template {object} T @param {T} table */
function keysOf(table) {
  return /** @type {(keyof T)[]} */ (Object.keys(table));
}
