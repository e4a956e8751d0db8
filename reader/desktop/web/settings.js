/** The reader's choices, and the controls that show and set them. */

import { watchSaving } from "./alert.js";
import { call } from "./host.js";
import { DEFAULT_AIDS, FONTS, STEPS, TINTS, element, enable, later, say } from "./shared.js";
import { tool } from "./widgets.js";

/** Each choice's values, with their words and icons. */
export const CHOICES = /** @type {const} */ ({
  mode: {
    easy: [later("Easy"), "simplify"],
    original: [later("Original"), "page"],
    both: [later("Side by side"), "columns"],
    tap: [later("Hard words"), "tap"],
  },
  level: { light: [later("Light"), null], plain: [later("Plain"), null], easiest: [later("Easiest"), null] },
  lines: { close: [later("Normal"), null], apart: [later("Apart"), null], far: [later("Far apart"), null] },
  width: { narrow: [later("Narrow"), null], medium: [later("Medium"), null], wide: [later("Wide"), null] },
  syllables: { off: [later("Off"), null], on: [later("On"), null] },
  colours: { off: [later("Off"), null], on: [later("On"), null] },
});

/**
 * @typedef {{[Name in keyof typeof CHOICES]: keyof (typeof CHOICES)[Name]}} Chosen
 * @typedef {Chosen & {aids: import("./shared.js").Aids}} Settings
 */

export const DEFAULT_LOOK = /** @type {const} */ ({
  lines: "close",
  width: "medium",
  syllables: "off",
  colours: "off",
  aids: DEFAULT_AIDS,
});

/** @type {Settings} */
export const settings = { mode: "easy", level: "plain", ...DEFAULT_LOOK };
/** What the host holds to, and the languages that it rewrites. @type {import("./shared.js").Admin & {languages: string[]}} */
export const admin = { level: "plain", language: null, locked: [], languages: [] };
/** Only a reader's own choice is kept, so that one who made none follows the administrator's. */
const own = /** @type {{level?: string, language?: string}} */ ({});
/** Sends "change", after `settings` has changed. */
export const changes = new EventTarget();
/** @type {Promise<unknown>} */
let saving = Promise.resolve();

/** Is rewritten text on the screen? */
export function showsEasy() {
  return settings.mode === "easy" || settings.mode === "both";
}

/** Takes only the values that this version knows. @param {any} stored */
export function restore(stored) {
  const flag = [true, false];
  const aids = { ...STEPS, font: Object.keys(FONTS), tint: Object.keys(TINTS), ruler: flag, markWords: flag };
  const choices = Object.entries(CHOICES).map(([name, values]) => /** @type {const} */ ([name, Object.keys(values)]));
  /** @param {(readonly [string, unknown[]])[]} allowed @param {any} from */
  const known = (allowed, from) =>
    Object.fromEntries(allowed.filter(([name, all]) => all.includes(from?.[name])).map(([name]) => [name, from[name]]));
  Object.assign(own, { level: stored.level, language: stored.language });
  const locked = admin.locked.includes("level") ? { level: admin.level } : {};
  Object.assign(settings, { level: admin.level }, known(choices, stored), locked, {
    aids: { ...DEFAULT_AIDS, ...known(Object.entries(aids), stored.aids) },
  });
  changes.dispatchEvent(new Event("change"));
}

/** @param {Partial<Settings>} chosen */
export function change(chosen) {
  Object.assign(settings, chosen);
  own.level = chosen.level ?? own.level;
  changes.dispatchEvent(new Event("change"));
  void save();
}

/** Every control is built anew. @param {string} language */
export async function changeLanguage(language) {
  own.language = language;
  await save();
  location.reload();
}

/** One after another, so that the last choice is the one that stays. */
function save() {
  return (saving = saving.then(() => watchSaving(call("settings", { settings: { ...settings, ...own } }))));
}

/** Runs `listener` now, and after each change. @param {() => void} listener */
export function follow(listener) {
  changes.addEventListener("change", listener);
  listener();
}

/** A row of buttons, of which one is pressed. @param {keyof typeof CHOICES} name @param {string} label */
export function choiceControl(name, label) {
  const buttons = Object.entries(CHOICES[name]).map(([value, [word, picture]]) => {
    const made = tool(picture, say(word), () => admin.locked.includes(name) || change({ [name]: value }));
    follow(() => {
      made.setAttribute("aria-pressed", String(settings[name] === value));
      enable(made, !admin.locked.includes(name) || settings[name] === value);
    });
    return made;
  });
  return element("div", { class: "choices", role: "group", "aria-label": label }, ...buttons);
}
