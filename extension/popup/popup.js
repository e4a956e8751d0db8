/** The toolbar's menu. */

import { tellBackground, tellPage } from "../common/messages.js";
import { readSettings, saveSettings } from "../common/settings.js";
import { CANNOT_CHANGE } from "../page/view/wording.js";
import { button, element, relabel } from "../reading/controls.js";
import { languagePicker } from "../reading/language-picker.js";
import { say, translatePage, useLanguage } from "../reading/say.js";

const settings = await readSettings();
await useLanguage(settings.language);
translatePage();
const ALWAYS = say("Always on this site");

const [{ id: tab = -1 } = {}] = await chrome.tabs.query({ active: true, currentWindow: true });
/** Nothing answers from a PDF, or from one of the browser's own pages. @type {{site: string} | undefined} */
const page = await tellPage(tab, { name: "popup-to-page:site" }, 0);

function start() {
  return tellPage(tab, { name: "background-to-page:order", order: { do: "start" } });
}

/** @param {Promise<unknown>} task */
async function closeAfter(task) {
  await task;
  window.close();
}

/** @param {string} site */
async function alwaysSwitch(site) {
  const isOn = async () => (await readSettings()).sites.includes(site);
  const show = async () => {
    const on = await isOn();
    made.setAttribute("aria-checked", String(on));
    relabel(made, on ? "on" : "off", ALWAYS);
  };
  const flip = async () => {
    const { sites } = await readSettings();
    await saveSettings({ sites: sites.includes(site) ? sites.filter((other) => other !== site) : [...sites, site] });
    await show();
    if (await isOn()) await start();
  };
  const made = button("off", ALWAYS, flip, { role: "switch" });
  await show();
  return made;
}

/** @param {"panel" | "help"} which */
function opener(which) {
  return () => closeAfter(tellBackground({ name: "page-to-background:open", page: which }));
}

const paste = button("paste", say("Paste text"), opener("panel"), page ? {} : { class: "main" });
document
  .querySelector("main")
  ?.append(
    page
      ? button("simplify", say("Simplify this page"), () => closeAfter(start()), { class: "main" })
      : element("p", {}, say(CANNOT_CHANGE)),
    page?.site ? await alwaysSwitch(page.site) : "",
    element("div", { class: "row" }, paste, button("help", say("Help"), opener("help"))),
    settings.admin.locked.includes("language")
      ? ""
      : languagePicker(settings.languages, (language) => saveSettings({ language }).then(() => location.reload())),
  );
document.querySelector("button")?.focus();
