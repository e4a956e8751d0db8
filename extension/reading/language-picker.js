/** The choice of language for the controls. Each is named in itself, so that a lost reader can find their own. */

import { element } from "./controls.js";
import { icon } from "./icons.js";
import { say, screenLanguage } from "./say.js";

/** @param {string[]} codes @param {(code: string) => unknown} onChange */
export function languagePicker(codes, onChange) {
  const options = [...new Set([screenLanguage, ...codes])].sort().map((code) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
    return element("option", { value: code, lang: code }, name[0].toUpperCase() + name.slice(1));
  });
  const list = element("select", {}, ...options);
  list.value = screenLanguage;
  list.addEventListener("change", () => onChange(list.value));
  const picker = element("label", { class: "row language" }, icon("globe"), say("Language"), list);
  picker.hidden = options.length < 2;
  return picker;
}
