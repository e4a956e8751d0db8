/** Search in the whole document, of which the page holds only a little. */

import { report } from "../alert.js";
import { ask } from "../host.js";
import { settings, showsEasy } from "../settings.js";
import { element, say } from "../shared.js";
import { PRIVATE, tool } from "../widgets.js";

const TYPING_MS = 300;
// The host stops at this many.
const MOST_HITS = 200;

/** @param {number} count */
function found(count) {
  if (count === MOST_HITS) return say("Here are the first {} places.", count);
  if (count === 1) return say("Found in 1 place.");
  return count ? say("Found in {} places.", count) : say("We did not find that.");
}

/** @type {import("./panels.js").Content} */
export function find(reading, closed) {
  const box = element("input", { ...PRIVATE, type: "search", maxlength: "200" });
  const status = element("p", { role: "status" });
  const list = element("ul");
  /** @type {{hit: {block: number}, entry: HTMLElement}[]} */
  let hits = [];
  let searching = new AbortController();
  let timer = 0;

  const search = async () => {
    clearTimeout(timer);
    timer = 0;
    searching.abort();
    const signal = AbortSignal.any([(searching = new AbortController()).signal, closed]);
    const query = box.value.trim().toWellFormed();
    hits = [];
    list.replaceChildren();
    status.textContent = query && say("Looking…");
    if (!query) return;
    const level = showsEasy() ? settings.level : "";
    for await (const hit of ask(`/desktop/${reading.handle}/search`, { query, level }, { signal })) {
      const number = hits.length;
      const entry = tool(null, "", () => go(number), { class: "entry", lang: reading.about.language });
      entry.firstElementChild?.append(hit.before, element("mark", {}, hit.match), hit.after);
      list.append(element("li", {}, entry));
      hits.push({ hit, entry });
    }
    status.textContent = found(hits.length);
  };
  /** @param {number} number */
  const go = (number) => {
    for (const [at, { entry }] of hits.entries()) entry.ariaCurrent = at === number ? "location" : null;
    hits[number].entry.scrollIntoView({ block: "nearest" });
    reading.goTo(hits[number].hit, "center").catch(report);
  };
  const goToNext = async () => {
    if (timer) await search();
    if (hits.length) go((hits.findIndex(({ entry }) => entry.ariaCurrent) + 1) % hits.length);
  };

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => search().catch(report), TYPING_MS);
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && goToNext().catch(report));
  return [element("label", {}, say("Word to find"), box), status, list];
}
