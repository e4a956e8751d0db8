/** The bar under the text: the note on rewritten text, the voice, and what Plainread is doing. */

import { report } from "./alert.js";
import { ask } from "./host.js";
import { admin, change, follow, settings, showsEasy } from "./settings.js";
import { STEPS, button, element, isForeign, later, note, relabel, say } from "./shared.js";
import { screensAway } from "./text/screen.js";
import { part, tool } from "./widgets.js";

/** @import { Reading } from "./text/reading.js" */

const STATUS_MS = 500;
const HINTS = {
  easy: later("Tap a word to see what it means."),
  both: later("Tap a word to see what it means."),
  original: later("Tap a word to see what it means."),
  tap: later("Tap a marked word for an easier one."),
};

export class Foot {
  #listen;
  #status = element("span", { role: "status" });
  #share = element("span");
  #progress = element("progress", { "aria-label": say("Getting ready"), hidden: "" });
  #starting = true;
  #reading;

  /** @param {import("./shared.js").Player} player @param {() => Reading | null} reading */
  constructor(player, reading) {
    this.#reading = reading;
    this.#listen = button("play", say("Listen"), () => reading()?.speech.toggle(), { class: "main listen" });
    const speeds = STEPS.speed.map((speed) => element("option", { value: `${speed}` }, `${speed}×`));
    const speed = element("select", {}, ...speeds);
    speed.addEventListener("change", () => change({ aids: { ...settings.aids, speed: Number(speed.value) } }));
    const warning = note(player);
    follow(() => {
      speed.value = `${settings.aids.speed}`;
      warning.hidden = !showsEasy();
    });
    const controls = element(
      "div",
      { class: "row" },
      tool("back", say("Back"), () => reading()?.step(-1).catch(report), { "aria-label": say("Back one sentence") }),
      this.#listen,
      tool("next", say("Next"), () => reading()?.step(1).catch(report), { "aria-label": say("Next sentence") }),
      element("label", { class: "speed" }, say("Speed"), speed),
      element("span", { class: "status" }, this.#status, this.#progress, this.#share),
      tool("help", say("Word"), () => reading()?.explain(), { "aria-label": say("Word in this sentence") }),
      tool("pencil", say("Fix"), () => reading()?.fix().catch(report), { "aria-label": say("Fix this sentence") }),
    );
    part("foot").append(warning, controls);
  }

  update() {
    const reading = this.#reading();
    if (!reading) return;
    const { speech, pages } = reading;
    if (speech.state === "speaking") relabel(this.#listen, "pause", say("Pause"));
    else relabel(this.#listen, "play", say("Listen"));
    const sentence = this.#sentence(reading);
    // A screen reader would say it again.
    if (this.#status.textContent !== sentence) this.#status.textContent = sentence;
    const scrolled = scrollY / (document.documentElement.scrollHeight - innerHeight);
    this.#share.textContent = pages.complete && scrolled ? say("{}% read", Math.round(100 * scrolled)) : "";
  }

  /** @param {Reading} reading */
  #sentence({ worker, pages, speech }) {
    if (this.#starting && settings.mode !== "original") return say("Getting ready. Please wait.");
    if (worker.busy) return say("Making it easier…");
    if (speech.state === "speaking") return say("Tap a sentence to hear it.");
    const seen = showsEasy() ? pages.passages.filter((passage) => !screensAway(passage.easy)) : [];
    const foreign = seen.filter(({ result }) => result && isForeign(result, admin.languages));
    if (foreign.length > seen.length / 2) return say("Plainread cannot make this language easier yet.");
    return say(HINTS[settings.mode]);
  }

  /** The first run downloads and builds the model, which takes minutes. */
  async watchStart() {
    while (this.#starting) {
      for await (const { state, share = 0 } of ask("/v1/status")) {
        this.#starting = state === "starting";
        Object.assign(this.#progress, { value: share, hidden: !share });
      }
      this.update();
      await new Promise((resolve) => setTimeout(resolve, STATUS_MS));
    }
  }
}
