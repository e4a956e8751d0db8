/** The controls for the whole tab, at the foot of the window. */

import { LEVELS } from "../../common/settings.js";
import { AidsForm } from "../../reading/aids-form.js";
import { button, element, enable, relabel } from "../../reading/controls.js";
import { Floating } from "../../reading/floating.js";
import { note } from "../../reading/note.js";
import { later, say } from "../../reading/say.js";
import { styled } from "./styled.js";
import { wordingFor } from "./wording.js";

/**
 * @import { Level, Settings } from "../../common/settings.js"
 * @import { Action } from "./wording.js"
 * @typedef {Record<Action | "undo", () => void> & {
 *   level: (level: Level) => void,
 *   aids: (aids: Settings["aids"]) => void,
 *   script: () => import("../../reading/player.js").Script,
 * }} Actions
 */

/** @type {Record<Action, [import("../../reading/icons.js").Icon, string]>} */
const BUTTONS = {
  stop: ["stop", later("Stop")],
  retry: ["again", later("Try again")],
  help: ["help", later("Get help")],
  reload: ["again", later("Load again")],
  paste: ["paste", later("Paste text")],
};

export class Dock {
  #floating;
  #state = element("p", { class: "state", role: "status" });
  #progress = element("progress", { "aria-label": say("How much is done") });
  /** @type {Action | undefined} */
  #action;
  #act;
  #level = 0;
  #locked = false;
  #levelText = element("output", { "aria-label": say("Level") });
  #easier;
  #harder;
  #reading;
  #undo;
  #note;
  /** @type {AidsForm | undefined} */
  #form;
  /** @type {Settings["aids"]} */
  #aids = {};

  /** @param {Actions} actions @param {import("../../reading/player.js").Player} player */
  constructor(actions, player) {
    this.#act = button("stop", say("Stop"), () => this.#action && actions[this.#action]());
    this.#easier = button("easier", say("Easier"), () => actions.level(LEVELS[this.#level + 1]));
    this.#harder = button("harder", say("Harder"), () => actions.level(LEVELS[this.#level - 1]));
    this.#undo = button("undo", say("Undo all"), actions.undo);
    this.#note = note(player);
    const look = button("look", say("Look"), () => this.#toggleForm(look, actions.aids), { "aria-expanded": "false" });
    const fold = button("down", say("Hide"), () => {
      const folded = this.#floating.box.classList.toggle("folded");
      relabel(fold, folded ? "up" : "down", folded ? "Plainread" : say("Hide"));
    });
    this.#reading = [this.#harder, this.#levelText, this.#easier, player.button(actions.script, say("Read all")), look];
    for (const part of [this.#state, this.#progress, this.#act, this.#note, this.#undo, ...this.#reading]) {
      part.classList.add("foldable");
    }
    const rows = [
      element("div", { class: "row foldable" }, this.#state, this.#progress, this.#act),
      this.#note,
      element("div", { class: "row" }, ...this.#reading, this.#undo, fold),
    ];
    const attributes = { class: "dock", role: "region", "aria-label": "Plainread", tabindex: "-1" };
    this.#floating = new Floating("plainread-dock", attributes, element("div", { class: "stack" }, ...rows));
    styled(this.#floating.host).shadowRoot?.append(element("div", { class: "room" }));
  }

  get shown() {
    return this.#floating.shown;
  }

  /** @param {Settings} settings */
  showSettings({ level, aids, admin }) {
    this.#locked = admin.locked.includes("level");
    this.#level = LEVELS.indexOf(level);
    this.#levelText.textContent = this.#locked
      ? say("The level is locked.")
      : say("{} of {}", this.#level + 1, LEVELS.length);
    enable(this.#easier, !this.#locked && this.#level < LEVELS.length - 1);
    enable(this.#harder, !this.#locked && this.#level > 0);
    this.#form?.show(aids);
    this.#aids = aids;
  }

  /** @param {import("../../common/messages.js").Report} report @param {boolean} canvas */
  show(report, canvas) {
    const { sentence, action } = wordingFor(report, canvas);
    const { trouble, starting, done, total, rewritten, foreign } = report;
    const focused = this.#floating.box.matches(":focus-within");
    if (trouble) this.#floating.box.classList.remove("folded");
    if (!this.shown) this.#state.textContent = "";
    this.#floating.show();
    if (this.#state.textContent !== say(sentence)) this.#state.textContent = say(sentence);
    this.#action = action;
    if (action) relabel(this.#act, BUTTONS[action][0], say(BUTTONS[action][1]));
    if (focused && !action && this.#act.matches(":focus")) this.focus();
    this.#act.hidden = !action;
    this.#act.classList.toggle("main", action !== "stop");
    this.#progress.hidden = action !== "stop";
    if (starting === null && !done) this.#progress.removeAttribute("value");
    else this.#progress.value = starting ?? done / total;
    this.#note.hidden = !rewritten;
    const readable = rewritten > 0 || (!trouble && action !== "paste" && done > foreign * 2);
    for (const control of this.#reading) control.hidden = !readable;
    relabel(this.#undo, rewritten ? "undo" : "close", rewritten ? say("Undo all") : say("Close"));
  }

  focus() {
    this.#floating.box.focus();
  }

  hide() {
    this.#floating.hide();
  }

  /** @param {HTMLButtonElement} look @param {Actions["aids"]} onChange */
  #toggleForm(look, onChange) {
    const opens = look.getAttribute("aria-expanded") === "false";
    look.setAttribute("aria-expanded", String(opens));
    this.#form ??= new AidsForm(onChange);
    this.#form.show(this.#aids);
    this.#form.element.classList.add("foldable");
    if (opens) look.parentElement?.after(this.#form.element);
    else this.#form.element.remove();
  }
}
