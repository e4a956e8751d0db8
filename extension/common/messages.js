/** Every message between the parts of the extension. A name says who sends it, and to whom. */

/**
 * What one frame is doing. `done` and `total` count paragraphs.
 * @typedef {object} Report
 * @property {number} rewritten
 * @property {number} done
 * @property {number} total
 * @property {number} foreign
 * @property {boolean} busy
 * @property {boolean} wholePage
 * @property {number | null} starting The share of the host's start that is done, while the work waits for it.
 * @property {Trouble | null} trouble
 *
 * @typedef {"missing" | "stopped" | "failed" | "refused" | "outdated" | "settings"} Trouble
 *
 * What every frame of a tab does together.
 * @typedef {{do: "start" | "stop" | "undo" | "retry"} | {do: "level", level: import("./settings.js").Level}} Order
 *
 * @typedef {{name: "background-to-page:selection"}
 *   | {name: "background-to-page:order", order: Order, from?: string}
 *   | {name: "background-to-page:report", report: Report, from: string}
 *   | {name: "popup-to-page:site"}} ToPage
 *
 * @typedef {{name: "page-to-background:order", order: Order, from: string}
 *   | {name: "page-to-background:report", report: Report, from: string}
 *   | {name: "page-to-background:open", page: "panel" | "help", text?: string}
 *   | {name: "panel-to-background:text"}} ToBackground
 *
 * A request to the host has a port of its own, which carries one Question and then its Answers.
 * @typedef {{path: string, body?: object}} Question
 * @typedef {{data: unknown} | {done: true} | {trouble: Trouble}} Answer
 */

/** @param {ToBackground} message */
export function tellBackground(message) {
  return chrome.runtime.sendMessage(message);
}

/**
 * Resolves to the first reply, or to nothing where the browser keeps extensions out of the page.
 * @param {number} tab
 * @param {ToPage} message
 * @param {number} [frameId] Without it, every frame gets the message.
 */
export function tellPage(tab, message, frameId) {
  return chrome.tabs.sendMessage(tab, message, frameId === undefined ? {} : { frameId }).catch(() => undefined);
}
