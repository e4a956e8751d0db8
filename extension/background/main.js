/** The browser's events. Nothing here needs to outlive a stop of this script. */

import { tellPage } from "../common/messages.js";
import { readSettings } from "../common/settings.js";
import { say, useLanguage } from "../reading/say.js";
import { serve } from "./relay.js";
import { openHelp, openPanel, takePanelText } from "./windows.js";

chrome.runtime.onConnect.addListener(serve);

let naming = Promise.resolve();

/** One at a time, or two runs would both add the items. */
function nameMenus() {
  return (naming = naming.then(async () => {
    await useLanguage((await readSettings()).language);
    await chrome.contextMenus.removeAll();
    chrome.contextMenus.create({ id: "selection", title: say("Simplify"), contexts: ["selection"] });
    chrome.contextMenus.create({ id: "page", title: say("Simplify this page"), contexts: ["page"] });
  }));
}

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await nameMenus();
  if (reason === "install") await openHelp();
});
// The browser's language may have changed since it last ran.
chrome.runtime.onStartup.addListener(nameMenus);
chrome.storage.local.onChanged.addListener(({ language, admin }) => (language || admin) && void nameMenus());

/**
 * A frame replies if it takes the job. If none does, as in a PDF, the panel takes it.
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {import("../common/messages.js").ToPage} message
 * @param {{frameId?: number, selectionText?: string}} [click]
 */
async function pageOrPanel(tab, message, { frameId, selectionText = "" } = {}) {
  const taken = tab?.id !== undefined && tab.id >= 0 && (await tellPage(tab.id, message, frameId));
  if (!taken) await openPanel(selectionText);
}

const START = /** @type {const} */ ({ name: "background-to-page:order", order: { do: "start" } });
const SELECTION = /** @type {const} */ ({ name: "background-to-page:selection" });

chrome.contextMenus.onClicked.addListener((click, tab) =>
  click.menuItemId === "page" ? pageOrPanel(tab, START) : pageOrPanel(tab, SELECTION, click),
);

chrome.commands.onCommand.addListener((command, tab) =>
  pageOrPanel(tab, command === "simplify-page" ? START : SELECTION),
);

chrome.runtime.onMessage.addListener(
  (/** @type {import("../common/messages.js").ToBackground} */ message, sender, reply) => {
    const tab = sender.tab?.id;
    if (message.name === "panel-to-background:text") return reply(takePanelText());
    if (message.name === "page-to-background:open") {
      void (message.page === "panel" ? openPanel(message.text ?? "") : openHelp("#check"));
    } else if (tab !== undefined && message.name === "page-to-background:order") {
      void tellPage(tab, { ...message, name: "background-to-page:order" });
    } else if (tab !== undefined && message.name === "page-to-background:report") {
      void tellPage(tab, { ...message, name: "background-to-page:report" }, 0);
    }
    reply();
  },
);
