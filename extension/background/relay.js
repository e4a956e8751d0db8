/** Carries each page's questions over one native messaging port. reader/browsers/relay.py is the other end. */

/** @import { Answer, Question, Trouble } from "../common/messages.js" */

const RELAY = "org.plainread.relay";
const PATHS = ["/v1/simplify", "/v1/word", "/v1/speak", "/v1/status"];
// An open port keeps this script and the relay alive, which makes the next click quick.
const IDLE_MS = 120_000;
// How Chromium and Firefox say that no relay is registered for this extension.
const NOT_REGISTERED = /not found|forbidden|no such native application/i;

/** @type {Map<number, {page: chrome.runtime.Port, held: string}>} */
const waiting = new Map();
/** @type {chrome.runtime.Port | null} */
let relay = null;
let lastId = 0;
let idleTimer = 0;

/** @param {number} id */
function forget(id) {
  const known = waiting.delete(id);
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    if (waiting.size) return;
    relay?.disconnect();
    relay = null;
  }, IDLE_MS);
  return known;
}

/** @param {number} id @param {Answer} answer */
function answer(id, answer) {
  const page = waiting.get(id)?.page;
  if (!("data" in answer)) forget(id);
  try {
    page?.postMessage(answer);
  } catch {
    // The page has just gone, and its disconnect event is on the way.
  }
}

/** @param {number} status @returns {Trouble} */
function troubleFor(status) {
  if (status === 503) return "failed";
  if (status === 423) return "settings";
  return status >= 400 && status < 500 ? "refused" : "stopped";
}

/** @param {{id: number, data?: unknown, done?: true, status?: number, part?: string, more?: boolean}} message */
function receive(message) {
  const request = waiting.get(message.id);
  if (!request) return;
  if (message.part !== undefined) {
    request.held += message.part;
    if (message.more) return;
    message = JSON.parse(request.held);
    request.held = "";
  }
  if (message.status !== undefined) answer(message.id, { trouble: troubleFor(message.status) });
  else answer(message.id, message.done ? { done: true } : { data: message.data });
}

function connect() {
  const port = chrome.runtime.connectNative(RELAY);
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => {
    const error = chrome.runtime.lastError ?? /** @type {{error?: Error}} */ (port).error;
    const trouble = NOT_REGISTERED.test(error?.message ?? "") ? "missing" : "stopped";
    relay = null;
    for (const id of [...waiting.keys()]) answer(id, { trouble });
  });
  return port;
}

/**
 * Serves one question. When its port closes, as it does with its tab, the host drops the work.
 * @param {chrome.runtime.Port} page
 */
export function serve(page) {
  const id = ++lastId;
  page.onMessage.addListener((/** @type {Question} */ { path, body }) => {
    waiting.set(id, { page, held: "" });
    if (!PATHS.includes(path)) return answer(id, { trouble: "refused" });
    relay ??= connect();
    relay.postMessage({ id, path, body });
  });
  page.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    if (forget(id)) relay?.postMessage({ id, cancel: true });
  });
}
