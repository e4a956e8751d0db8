/** Requests to the host. The token lives in this module alone: not in an address, a cookie or any storage. */

import { later } from "./shared.js";

/** The host has ended, and its port may now be someone else's. */
export class Stopped extends Error {
  constructor() {
    super(later("Plainread stopped. Open it again."));
  }
}

/** The host's own words for what went wrong. */
export class Refusal extends Error {}

const STILL_OPEN_MS = 5 * 60_000;
const HMAC = { name: "HMAC", hash: "SHA-256" };
/** @param {string} text */
const bytesOf = (text) => new TextEncoder().encode(text);
let token = "";

/**
 * Swaps the ticket in the address for the token, and for another ticket with which the page can reload.
 * @returns {Promise<{document?: string, error?: string, easy?: boolean, language?: string}>} What the launcher had to say, and the language for the controls.
 */
export async function enter() {
  const ticket = location.hash.slice(1) || sessionStorage.getItem("ticket") || "";
  history.replaceState(null, "", location.pathname);
  const reply = await (await send("/desktop/enter", { ticket })).json();
  if (reply.error) throw new Refusal(reply.error);
  token = reply.token;
  sessionStorage.setItem("ticket", reply.ticket);
  // An idle host stays only while a page is open.
  setInterval(() => fetch("/desktop/", { method: "HEAD" }).catch(() => {}), STILL_OPEN_MS);
  return { ...reply.greeting, language: reply.language };
}

/** @param {string} path @param {object} [body] @param {AbortSignal} [signal] */
async function send(path, body, signal, bearer = "") {
  const headers = { "Content-Type": "application/json", ...(bearer && { Authorization: `Bearer ${bearer}` }) };
  try {
    return await fetch(path, { headers, signal, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  } catch {
    throw signal?.aborted ? signal.reason : new Stopped();
  }
}

/** @param {AbortSignal} [signal] */
async function proveHost(signal) {
  const challenge = crypto.randomUUID();
  const reply = await (await send(`/v1/proof?challenge=${challenge}`, undefined, signal)).text();
  const key = await crypto.subtle.importKey("raw", bytesOf(token), HMAC, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign(HMAC, key, bytesOf(`${location.origin} ${challenge}`)));
  if (!reply.includes([...signature].map((byte) => byte.toString(16).padStart(2, "0")).join(""))) throw new Stopped();
}

/** @type {import("./shared.js").Ask} */
export async function* ask(path, body, { signal } = {}) {
  await proveHost(signal);
  const reply = await send(path, body, signal, token);
  if (!reply.body) throw new Stopped();
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  const broken = () => Promise.reject(signal?.aborted ? signal.reason : new Stopped());
  try {
    let held = "";
    for (let chunk; !(chunk = await reader.read().catch(broken)).done;) {
      const lines = chunk.value.split("\n");
      lines[0] = held + lines[0];
      held = lines.pop() ?? "";
      for (const line of lines) {
        const data = JSON.parse(line);
        signal?.throwIfAborted();
        // A failed start is reported by /v1/status, which has itself succeeded.
        if (data.error && !data.state) throw new Refusal(data.error);
        yield data;
      }
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** As the page goes there is no time for a proof, so this carries no text. @param {string} route */
export function callOnLeaving(route) {
  const headers = { Authorization: `Bearer ${token}` };
  fetch(`/desktop/${route}`, { method: "POST", headers, keepalive: true }).catch(() => {});
}

/**
 * One of the desktop reader's routes that answers with one line.
 * @param {string} route @param {object} [body] @param {AbortSignal} [signal]
 */
export async function call(route, body = {}, signal) {
  let last;
  for await (last of ask(`/desktop/${route}`, body, { signal }));
  return last;
}
