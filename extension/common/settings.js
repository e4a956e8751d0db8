/**
 * What the reader chose, and what the host last said of the administrator's settings and its own languages.
 * It is kept on this computer, and never synced. The host keeps to a lock whatever is stored here.
 */

import { ask } from "./ask.js";

export const LEVELS = /** @type {const} */ (["light", "plain", "easiest"]);

/**
 * @typedef {typeof LEVELS[number]} Level
 * @typedef {object} Settings
 * @property {Level} level
 * @property {string | null} language Of the controls. Without one, they follow the browser.
 * @property {string[]} sites
 * @property {Partial<import("../reading/aids.js").Aids>} aids
 * @property {import("../reading/host.js").Admin} admin
 * @property {string[]} languages Those that the host rewrites.
 */

const DEFAULTS = { sites: [], aids: {}, admin: { level: "plain", language: null, locked: [] }, languages: [] };

/** @returns {Promise<Settings>} */
export async function readSettings() {
  const stored = /** @type {any} */ ({ ...DEFAULTS, ...(await chrome.storage.local.get()) });
  /** @param {"level" | "language"} name */
  const inForce = (name) => (stored.admin.locked.includes(name) ? null : stored[name]) ?? stored.admin[name];
  return { ...stored, level: inForce("level"), language: inForce("language") };
}

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set(changes);
}

/** This starts the host, so it waits until the reader wants something. */
export async function learnFromHost() {
  for await (const { settings, languages } of ask("/v1/status")) await saveSettings({ admin: settings, languages });
  return readSettings();
}

/**
 * Calls `use` now, and after each change.
 * @param {(settings: Settings) => void} use
 */
export async function followSettings(use) {
  chrome.storage.local.onChanged.addListener(() => void readSettings().then(use));
  use(await readSettings());
}
