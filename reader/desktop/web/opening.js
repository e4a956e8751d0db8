/** The ways to hand a document to the host. Each resolves to its handle. */

import { history } from "./history.js";
import { Refusal, call } from "./host.js";
import { later } from "./shared.js";

/** @typedef {(signal: AbortSignal) => Promise<string>} Opener */

// In base64, this fits the host's largest request.
const PIECE_BYTES = 6_000_000;

/** @param {object} source @returns {Opener} */
function opener(source) {
  return async (signal) => (await call("open", source, signal)).document;
}

/** @param {string} key */
export const fromRecent = (key) => opener({ recent: key });

/** @param {string} text */
export const fromText = (text) => opener({ text: text.toWellFormed() });

/** @param {File} file @returns {Opener} */
export function fromFile(file) {
  return async (signal) => {
    if (file.size > history.files.largest) throw new Refusal(history.files.tooBig);
    let upload = "";
    for (let at = 0; !upload || at < file.size; at += PIECE_BYTES) {
      ({ upload } = await call("upload", { upload, data: await base64(file.slice(at, at + PIECE_BYTES)) }, signal));
    }
    return opener({ upload, name: file.name.toWellFormed() })(signal);
  };
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal(later("We cannot read that. If it is a folder, pick one file from it.")));
    reader.readAsDataURL(blob);
  });
}

/**
 * Opens whatever is dropped on the window, or pasted outside a box. A pasted file opens from a box too.
 * @param {(opener: Opener) => unknown} open
 */
export function acceptDropsAndPastes(open) {
  // Text that is dragged within the page is a slip of the hand.
  let ours = false;
  const { classList } = document.body;
  /** @param {Event} event @param {DataTransfer | null} data */
  const take = (event, data) => {
    const [file] = data?.files ?? [];
    const text = data?.getData("text/plain") ?? "";
    const inBox = event.target instanceof Element && event.target.matches("textarea, input");
    // A word processor copies a picture of the text along with it.
    const isFile = file && (event.type === "drop" || !text.trim() || text.includes(file.name));
    if (inBox && !isFile) return;
    event.preventDefault();
    if (ours || document.querySelector("dialog")) return;
    if (isFile || text.trim()) open(isFile ? fromFile(file) : fromText(text));
  };
  window.addEventListener("dragstart", () => (ours = true));
  window.addEventListener("dragend", () => (ours = false));
  window.addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.toggle("dropping", !ours);
  });
  for (const type of ["dragleave", "drop"]) window.addEventListener(type, () => classList.remove("dropping"));
  window.addEventListener("drop", (event) => take(event, event.dataTransfer));
  window.addEventListener("paste", (event) => take(event, event.clipboardData));
}
