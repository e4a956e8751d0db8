/** Puts the window together, and moves between the first screen and a document. */

import { dismiss, report, warn } from "./alert.js";
import { makeCard } from "./card.js";
import { Foot } from "./foot.js";
import { history } from "./history.js";
import { ask, call, enter } from "./host.js";
import { applyLook } from "./look.js";
import { acceptDropsAndPastes } from "./opening.js";
import { contents } from "./panels/contents.js";
import { find } from "./panels/find.js";
import { keys } from "./panels/keys.js";
import { look } from "./panels/look.js";
import { Panels } from "./panels/panels.js";
import { save } from "./panels/save.js";
import { words } from "./panels/words.js";
import { admin, choiceControl, follow, restore, showsEasy } from "./settings.js";
import { Player, element, say, translatePage, useLanguage } from "./shared.js";
import { Start } from "./start.js";
import { Reading } from "./text/reading.js";
import { part, tool } from "./widgets.js";

// A new ticket for the same address loads no new page by itself.
window.addEventListener("hashchange", () => location.reload());
// Every control is built in the reader's language, so that comes first. A failure is reported below.
const entering = enter();
await useLanguage((await entering.catch(() => null))?.language);
translatePage();

/** @type {Reading | null} */
let reading = null;
let opening = new AbortController();
const player = new Player(ask, report);
const card = makeCard(player, (word) => history.setWord(word, true));
const start = new Start(open, showStart);
const panels = new Panels(() => reading, inPlace);
const foot = new Foot(player, () => reading);

/** Keeps the same text at the top of the screen while the layout changes. @param {() => void} change */
function inPlace(change) {
  const place = reading?.pages.place;
  change();
  if (place) reading?.pages.scrollTo(place);
}

/** Closes the document, or stops opening one. */
async function leave() {
  opening.abort();
  panels.close();
  const closing = reading?.close();
  reading = null;
  sessionStorage.removeItem("document");
  for (const id of ["tools", "view", "text", "foot"]) part(id).hidden = true;
  // The host may have closed it already.
  await closing?.catch(() => {});
}

async function showStart() {
  const left = leave();
  start.show("choosing");
  await left;
  await history.update().catch(report);
}

/** @param {import("./opening.js").Opener} opener */
async function open(opener) {
  const left = leave();
  const { signal } = (opening = new AbortController());
  dismiss();
  start.show("opening");
  try {
    await left;
    const handle = await opener(signal);
    const about = await call(`${handle}/about`, {}, signal);
    reading = new Reading(handle, about, player, card);
    await reading.pages.block(about.place);
    signal.throwIfAborted();
    sessionStorage.setItem("document", handle);
    start.show("hidden");
    for (const id of ["tools", "view", "text", "foot"]) part(id).hidden = false;
    measureBars();
    part("text").focus({ preventScroll: true });
    reading.addEventListener("change", () => foot.update());
    await reading.begin();
  } catch (error) {
    if (signal.aborted) return;
    await showStart();
    report(error);
  }
}

/** Scrolling by a page, or to a sentence, must not put text behind a bar. */
function measureBars() {
  for (const id of ["view", "foot"]) {
    document.documentElement.style.setProperty(`--${id}-height`, `${part(id).offsetHeight}px`);
  }
}

function buildFrame() {
  part("tools").append(tool("open", say("Open"), showStart));
  panels.add("contents", say("Contents"), contents);
  panels.add("word", say("Find"), find);
  panels.add("look", say("Look"), look);
  panels.add("star", say("My words"), words(player));
  panels.add("print", say("Print or save"), save);
  panels.add("keys", say("Keys"), keys);
  const label = element("span", { "aria-hidden": "true" }, say("Level"));
  const lock = element("span", {}, say("The level is locked."));
  const level = element("div", { class: "row" }, label, choiceControl("level", say("Level")), lock);
  part("view").append(choiceControl("mode", say("Show")), level);
  follow(() =>
    inPlace(() => {
      level.hidden = !showsEasy();
      lock.hidden = !admin.locked.includes("level");
      applyLook(player).catch(report);
      reading?.refresh();
    }),
  );
  const observer = new ResizeObserver(measureBars);
  for (const id of ["view", "foot"]) observer.observe(part(id));
}

function addShortcuts() {
  const print = () => panels.open(save);
  /** @type {Record<string, () => unknown>} */
  const actions = { o: () => start.pickFile(), f: () => panels.open(find), p: print, s: print };
  window.addEventListener("keydown", (event) => {
    const held = (event.ctrlKey || event.metaKey) && !event.altKey && !document.querySelector("dialog");
    // On a Russian keyboard, a shortcut goes by the key's place.
    const key = /^\p{ASCII}/u.test(event.key) ? event.key : event.code.replace("Key", "").toLowerCase();
    if (!held || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key]();
  });
}

// The reader's own place is restored, and a browser's would fight it.
window.history.scrollRestoration = "manual";
buildFrame();
try {
  const greeting = await entering;
  const { settings, admin: set, languages } = await history.update();
  Object.assign(admin, set, { languages });
  start.offerLanguages();
  restore(greeting.easy && settings.mode !== "both" ? { ...settings, mode: "easy" } : settings);
  foot.watchStart().catch(report);
  acceptDropsAndPastes(open);
  addShortcuts();
  const handle = greeting.document ?? sessionStorage.getItem("document");
  if (handle) await open(async () => handle);
  else start.show("choosing");
  warn(admin.error ?? greeting.error ?? "");
} catch (error) {
  report(error);
}
