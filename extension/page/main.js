/** Joins the parts of one frame together. watch.js calls what this exports. */

import { ask, troubleOf } from "../common/ask.js";
import { tellBackground } from "../common/messages.js";
import { followSettings, learnFromHost, readSettings, saveSettings } from "../common/settings.js";
import { useAids } from "../reading/aids.js";
import { WordCard } from "../reading/card.js";
import { Player } from "../reading/player.js";
import { useLanguage } from "../reading/say.js";
import { rootOf } from "../reading/styles.js";
import { Follower } from "./follower.js";
import { HeadStart } from "./head-start.js";
import { wholeScript } from "./read-aloud.js";
import { combine, IDLE, isIdle } from "./reports.js";
import { Rewriter } from "./rewriter.js";
import { isMostlyCanvas } from "./text/article.js";
import { overlap, runsTouching, selectedInEditor, selectedRange } from "./text/selection.js";
import { Dock } from "./view/dock.js";
import { setLook } from "./view/look.js";
import { Offer } from "./view/offer.js";
import { PassageViews } from "./view/passages.js";
import { Work } from "./work.js";

/**
 * @import { Order, Report } from "../common/messages.js"
 * @import { Passage } from "./passage.js"
 */

const FRAME = crypto.getRandomValues(new Uint32Array(2)).join();
let settings = await readSettings();
await useLanguage(settings.language);
/** @type {Map<string, Report>} */
const reports = new Map();
/** The first passage of the latest selection, until it is shown. @type {{passage: Passage, alone: boolean} | null} */
let chosen = null;
// On a site that is always simplified, a page with nothing to read shows no dock.
let asked = true;
/** @type {WeakSet<Passage>} */
const selected = new WeakSet();
let reporting = false;
let reading = false;
/** @type {Promise<void> | undefined} */
let learning;
/** @type {(passage: Passage) => void} */
let onShown = () => {};

export const player = new Player(ask, showTrouble);
const card = new WordCard(ask, player, showTrouble);
const rewriter = new Rewriter(askInformed);
const work = new Work(rewriter, settings.level, {
  shown(passage) {
    const mine = chosen?.passage === passage ? chosen : null;
    if (mine) chosen = null;
    const focus = mine !== null && document.activeElement === document.body;
    views.show(passage, { alone: mine?.alone ?? false, focus, brief: !selected.has(passage) });
    onShown(passage);
  },
  removed(passage) {
    views.remove(passage);
    follower.forget(passage);
  },
  changed() {
    if (!reporting) queueMicrotask(report);
    reporting = true;
  },
});
const follower = new Follower(work, () => tellOtherFrames({ do: "start" }));
const views = new PassageViews(work, player, card, (passage) => {
  follower.decline(passage);
  work.remove(passage);
});
const headStart = new HeadStart(rewriter, work);
const offer = new Offer({
  simplify: simplifySelection,
  explain: explainSelection,
  shown: (range) => headStart.begin(range, settings.level),
});
const dock = new Dock(
  {
    stop: () => order({ do: "stop" }),
    undo: () => order({ do: "undo" }),
    retry: () => order({ do: "retry" }),
    level: (level) => order({ do: "level", level }),
    aids: (aids) => saveSettings({ aids }),
    help: () => tellBackground({ name: "page-to-background:open", page: "help" }),
    paste: () => tellBackground({ name: "page-to-background:open", page: "panel" }),
    reload: () => location.reload(),
    script: () => wholeScript(work, views),
  },
  player,
);

await followSettings((now) => {
  // A page that has easy text on it keeps its level until the reader changes it there.
  settings = work.passages.size || dock.shown ? { ...now, level: settings.level } : now;
  work.languages = now.languages;
  if (!work.passages.size) work.setLevel(settings.level);
  useSettings();
});
window.addEventListener("pagehide", () => window !== top && sendReport(IDLE));

/**
 * With a frame's first request, the host is also asked for its settings. No reply is used before those have come.
 * @type {import("../reading/host.js").Ask}
 */
async function* askInformed(path, body, options) {
  // If that fails, the request fails too, and says why.
  learning ??= learn().catch(() => (learning = undefined));
  for await (const line of ask(path, body, options)) {
    await learning;
    yield line;
  }
}

async function learn() {
  const before = await readSettings();
  const { level, languages, admin } = await learnFromHost();
  // The file may be mended by the next request.
  if (admin.error) throw new Error(admin.error);
  work.languages = languages;
  if (level !== before.level || admin.locked.includes("level")) obey({ do: "level", level });
  // Labels in a language that was not known to be the host's were passed over.
  if (follower.wholePage && String(languages) !== String(before.languages)) follower.start();
}

function useSettings() {
  dock.showSettings(settings);
  setLook(settings.aids);
  // The ruler, and the fonts' files, are for a page that is being read.
  void useAids(reading ? settings.aids : { ...settings.aids, font: "sans", ruler: false }, player);
}

/** @param {unknown} error */
function showTrouble(error) {
  work.trouble = troubleOf(error);
  report();
}

function report() {
  reporting = false;
  const { busy, starting, trouble } = work;
  if (reading !== work.passages.size > 0) {
    reading = !reading;
    useSettings();
  }
  if (!reading && !follower.wholePage) follower.rest();
  const wholePage = follower.wholePage && window === top && asked;
  const now = { ...IDLE, ...work.counts(), busy, starting, trouble, wholePage };
  if (JSON.stringify(now) === JSON.stringify(reports.get(FRAME) ?? IDLE)) return;

  takeReport(now, FRAME);
  if (window !== top) sendReport(now);
}

/** @param {Report} now */
function sendReport(now) {
  if (chrome.runtime?.id) void tellBackground({ name: "page-to-background:report", report: now, from: FRAME });
}

/** @param {Report} now @param {string} from */
export function takeReport(now, from) {
  if (isIdle(now)) reports.delete(from);
  else reports.set(from, now);
  if (window !== top) return;
  const all = [...reports.values()].reduce(combine, IDLE);
  if (isIdle(all)) dock.hide();
  else dock.show(all, all.wholePage && isMostlyCanvas());
}

/** @param {Order} given */
function tellOtherFrames(given) {
  if (chrome.runtime?.id) void tellBackground({ name: "page-to-background:order", order: given, from: FRAME });
}

/** @param {Order} given */
function order(given) {
  obey(given);
  tellOtherFrames(given);
  if (given.do === "level") void saveSettings({ level: given.level });
}

/** @param {Order} given @param {string} [from] */
export function obey(given, from) {
  // Frames pass "start" on for the sake of those that loaded late, and the others have no use for it.
  if (from === FRAME || (from && given.do === "start" && (follower.wholePage || window === top))) return;
  if (given.do === "level") {
    settings = { ...settings, level: given.level };
    dock.showSettings(settings);
    work.setLevel(given.level);
  } else if (given.do === "start" || given.do === "retry") {
    asked = true;
    if (given.do === "start") follower.start();
    // A frame may have loaded while this script did.
    if (given.do === "start" && window === top) tellOtherFrames(given);
    work.resume();
  } else {
    follower.wholePage = false;
    work.stop();
  }
  if (given.do === "undo") {
    for (const passage of work.passages) work.remove(passage);
    views.stopTaps();
    player.stop();
    card.close();
    // A frame that has left the page can no longer say that it is done.
    for (const frame of reports.keys()) if (frame !== FRAME) reports.delete(frame);
    report();
    dock.hide();
  }
}

export function startByItself() {
  obey({ do: "start" });
  asked = false;
}

/** @param {typeof onShown} listener */
export function whenShown(listener) {
  onShown = listener;
}

export function selectionChanged() {
  offer.update();
}

/** @param {Element} element */
export function simplifyAllIn(element) {
  const range = new Range();
  range.selectNodeContents(element);
  simplifyRange(range);
}

/** Returns whether there was anything to simplify. @param {Range} range */
function simplifyRange(range) {
  const passages = runsTouching(range).map((run) => work.passageFor(run));
  for (const passage of passages) {
    const touched = passage.parts.filter((part) => overlap(passage.rangeOf(part), range));
    for (const part of touched.length ? touched : passage.parts) part.wanted = "now";
    selected.add(passage);
    follower.watch(document);
    follower.watch(rootOf(passage.run.block));
  }
  const [passage] = passages;
  if (!passage) return false;
  const alone = passages.length === 1;
  if (passage.parts.some((part) => work.isPending(part))) chosen = { passage, alone };
  else views.show(passage, { alone, focus: true, brief: false });
  work.resume();
  return true;
}

/** Returns false if the panel should take over. With nothing selected, it brings the keyboard to the dock. */
export function simplifySelection() {
  const [range, typed] = [selectedRange(), selectedInEditor()];
  offer.hide();
  if (typed === null && range && simplifyRange(range)) getSelection()?.removeAllRanges();
  else if (typed || range)
    void tellBackground({ name: "page-to-background:open", page: "panel", text: typed ?? String(getSelection()) });
  else if (dock.shown) dock.focus();
  else return false;
  return true;
}

function explainSelection() {
  const range = selectedRange();
  const [run] = range ? runsTouching(range) : [];
  if (!range || !run) return;
  const { startContainer: node, startOffset } = range;
  const offset = startOffset + Math.max(0, String(range).search(/\p{L}/u));
  offer.hide();
  getSelection()?.removeAllRanges();
  views.explain(run, node instanceof Text && offset < node.length ? { node, offset } : undefined);
}
