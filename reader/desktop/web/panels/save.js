/** Print or save the whole text, at one level or several. */

import { report } from "../alert.js";
import { ask } from "../host.js";
import { CHOICES, admin, settings, showsEasy } from "../settings.js";
import { element, enable, say } from "../shared.js";
import { tickBox, tool } from "../widgets.js";

/** @param {Blob} file @param {string} name @param {AbortSignal} closed */
function download(file, name, closed) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  closed.addEventListener("abort", () => URL.revokeObjectURL(href));
}

/** The page holds only part of a long text, so the printer gets the handout in its place. */
async function print(/** @type {Blob} */ file, /** @type {AbortSignal} */ closed) {
  const handout = new DOMParser().parseFromString(await file.text(), "text/html");
  for (const style of handout.querySelectorAll("style")) style.media = "print";
  const paper = element("div", { id: "paper" }, ...handout.querySelectorAll("style, main"));
  document.getElementById("paper")?.remove();
  document.body.append(paper);
  closed.addEventListener("abort", () => paper.remove());
  await Promise.allSettled([...paper.querySelectorAll("img")].map((picture) => picture.decode()));
  window.print();
}

/** @type {import("./panels.js").Content} */
export function save(reading, closed) {
  const shown = showsEasy() ? settings.level : "original";
  const levels = Object.entries({ original: CHOICES.mode.original, ...CHOICES.level })
    .filter(([level]) => !admin.locked.includes("level") || ["original", admin.level].includes(level))
    .map(([level, [word]]) => ({ level, word: say(word), ...tickBox(say(word), level === shown) }));
  const glossary = tickBox(say("Add what the hard words mean"), true);
  const status = element("p", { role: "status" });
  const progress = element("progress", { "aria-label": say("Making it") });
  let making = new AbortController();
  const stop = tool("stop", say("Stop"), () => making.abort());
  const working = element("div", { class: "row", hidden: "" }, progress, stop);

  /** @param {"docx" | "html" | "wav"} format @param {typeof download} deliver */
  const make = async (format, deliver) => {
    const chosen = levels.filter(({ input }) => input.checked);
    const body = {
      levels: chosen.map(({ level }) => level),
      format,
      glossary: glossary.input.checked,
      speed: settings.aids.speed,
    };
    const signal = AbortSignal.any([(making = new AbortController()).signal, closed]);
    const opener = document.activeElement;
    const name = `${reading.about.name.replace(/\.[^.]*$/, "") || say("Text")} (${chosen.map(({ word }) => word.toLowerCase()).join(", ")}).${format}`;
    /** @type {BlobPart[]} */
    const pieces = [];
    showWorking(true, say("Making it. Keep this open."));
    try {
      for await (const { share, data, type } of ask(`/desktop/${reading.handle}/handout`, body, { signal })) {
        if (share < 1) progress.value = share;
        else progress.removeAttribute("value");
        if (data) pieces.push(Uint8Array.from(atob(data), (character) => character.charCodeAt(0)));
        if (type) await deliver(new Blob(pieces, { type }), name, reading.signal);
      }
      showWorking(false, say("It is ready."));
    } catch (error) {
      if (stop === document.activeElement && opener instanceof HTMLElement) opener.focus();
      showWorking(false, "");
      report(error);
    }
  };
  const buttons = [
    tool("print", say("Print"), () => make("html", (file) => print(file, closed))),
    tool("page", say("Save for Word"), () => make("docx", download)),
    tool("save", say("Save as a web page"), () => make("html", download)),
    tool("listen", say("Save as sound"), () => make("wav", download)),
  ];
  /** @param {boolean} on @param {string} sentence */
  const showWorking = (on, sentence) => {
    working.hidden = !on;
    status.textContent = sentence;
    progress.removeAttribute("value");
    for (const one of buttons) enable(one, !on);
  };
  const ticks = element(
    "fieldset",
    {},
    element("legend", {}, say("Which levels?")),
    ...levels.map(({ label }) => label),
  );
  return [ticks, glossary.label, element("div", { class: "stack" }, ...buttons), status, working];
}
