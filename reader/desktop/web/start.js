/** The first screen: open a file, paste some text, or go on with a recent one. */

import { report, warn } from "./alert.js";
import { history } from "./history.js";
import { fromFile, fromRecent, fromText } from "./opening.js";
import { admin, changeLanguage } from "./settings.js";
import { element, languagePicker, later, say } from "./shared.js";
import { PRIVATE, askFirst, part, tickBox, tool } from "./widgets.js";

/** @import { Opener } from "./opening.js" */

export class Start {
  #picker = element("input", { type: "file", hidden: "" });
  #pick = tool("open", say("Open a file"), () => this.pickFile(), { class: "main" });
  #box = element("textarea", { ...PRIVATE, id: "pasted", rows: "4", placeholder: say("Press Ctrl and V to paste.") });
  #recents = element("div");
  #keep = tickBox(say("Keep my history on this computer"), true, (on) => this.#setHistory(on));
  #lock = element("span", {}, say("This choice is locked."));
  #choices;
  #waiting;
  #open;

  /** @param {(opener: Opener) => unknown} open @param {() => unknown} stop */
  constructor(open, stop) {
    this.#open = open;
    this.#picker.addEventListener("change", () => {
      const [file] = this.#picker.files ?? [];
      if (file) open(fromFile(file));
      this.#picker.value = "";
    });
    const read = () =>
      this.#box.value.trim() ? open(fromText(this.#box.value)) : warn(later("Paste some text first."));
    const clear = () =>
      askFirst(say("Clear your history?"), say("Yes, clear it"), () => history.update("clear").catch(report));
    const file = [
      element("h2", {}, say("Read a file")),
      element("p", {}, say("PDF, Word, a book, a web page or a photo. You can also drop it here.")),
      this.#pick,
    ];
    const text = [
      element("h2", {}, element("label", { for: "pasted" }, say("Or paste some text"))),
      this.#box,
      tool("paste", say("Read this"), read),
    ];
    const kept = [
      element("h2", {}, say("Recent")),
      this.#recents,
      element("div", { class: "row spread" }, this.#keep.label, this.#lock, tool("bin", say("Clear history"), clear)),
    ];
    this.#choices = element(
      "div",
      { class: "ways" },
      element("div", { class: "way file" }, ...file),
      element("div", { class: "way" }, ...text),
      element("div", { class: "recent stack" }, ...kept),
    );
    const progress = element("progress", { "aria-label": say("Opening") });
    this.#waiting = element(
      "div",
      { class: "row opening" },
      say("Opening…"),
      progress,
      tool("stop", say("Stop"), stop),
    );
    const lead = element("p", { class: "lead" }, say("Make hard text easy. It all stays on this computer."));
    part("start").append(element("h1", {}, "Plainread"), lead, this.#choices, this.#waiting, this.#picker);
    history.addEventListener("change", () => this.#showHistory());
    this.#showHistory();
  }

  offerLanguages() {
    if (!admin.locked.includes("language")) this.#choices.append(languagePicker(admin.languages, changeLanguage));
  }

  pickFile() {
    this.#picker.accept = history.files.suffixes.join();
    this.#picker.click();
  }

  /** @param {"choosing" | "opening" | "hidden"} state */
  show(state) {
    part("start").hidden = state === "hidden";
    this.#choices.hidden = state === "opening";
    this.#waiting.hidden = state !== "opening";
    if (state === "hidden") this.#box.value = "";
    else (state === "opening" ? this.#waiting.querySelector("button") : this.#pick)?.focus();
  }

  /** @param {boolean} on */
  #setHistory(on) {
    const set = () => history.update("history", { on }).catch(report);
    if (on || !(history.recents.length || history.words.length)) return set();
    this.#keep.input.checked = true;
    return askFirst(say("This also clears your history. Go on?"), say("Yes, turn it off"), set);
  }

  #showHistory() {
    this.#keep.input.checked = history.on;
    this.#keep.input.disabled = history.locked;
    this.#lock.hidden = !history.locked;
    const items = history.recents.map(({ key, title }) => {
      const forget = () => history.update("forget", { key }).then(() => this.#pick.focus(), report);
      const open = tool("page", title, () => this.#open(fromRecent(key)), { class: "entry" });
      return element("li", {}, open, tool("close", say("Remove"), forget, { "aria-label": say("Remove {}", title) }));
    });
    const none = history.on
      ? say("What you read will be here.")
      : say("History is off. We keep nothing that you read.");
    this.#recents.replaceChildren(items.length ? element("ul", {}, ...items) : element("p", {}, none));
  }
}
