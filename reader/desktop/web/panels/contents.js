/** The document's headings. */

import { report } from "../alert.js";
import { element, say } from "../shared.js";
import { part, tool } from "../widgets.js";

/** @type {import("./panels.js").Content} */
export function contents(reading, signal) {
  const { pages } = reading;
  const list = element("ul");
  const status = element("p", { role: "status" });
  /** @type {HTMLElement | null | undefined} */
  let current;
  const update = () => {
    for (const { block, level, text } of pages.headings.slice(list.children.length)) {
      const go = () => reading.goTo({ block }, "start").then(() => part("text").focus({ preventScroll: true }), report);
      const entry = tool(null, text, go, { class: "entry", lang: reading.about.language });
      entry.style.setProperty("--depth", `${level - 1}`);
      list.append(element("li", {}, entry));
    }
    const { place } = pages;
    current?.removeAttribute("aria-current");
    current = list.children[pages.headings.findLastIndex(({ block }) => block <= place)]?.querySelector("button");
    current?.setAttribute("aria-current", "location");
    const none = pages.headings.length ? "" : say("This text has no headings.");
    status.textContent = pages.complete ? none : say("Looking for more…");
  };
  const readAll = async () => {
    while (!pages.complete && !signal.aborted) await pages.grow(true);
  };
  reading.addEventListener("change", update, { signal });
  update();
  readAll().catch(report);
  queueMicrotask(() => current?.scrollIntoView({ block: "nearest" }));
  return [list, status];
}
