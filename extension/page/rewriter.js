/** Gets paragraphs rewritten, and remembers the latest, so that going back a level costs nothing. */

/**
 * @import { Ask, Paragraph } from "../reading/host.js"
 * One paragraph. The host lets other requests overtake a `background` one.
 * @typedef {{text: string, level: string, hint?: string, background?: boolean}} Request
 */

const CACHE_CHARACTERS = 200_000;
const STATUS_MS = 1500;

export class Rewriter {
  /** In order of last use. @type {Map<string, Paragraph>} */
  #cache = new Map();
  #size = 0;
  #ask;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   * @param {(share: number | null) => void} [onStarting] Told how far the host's start has got, if the reply is slow.
   */
  async rewrite(request, signal, onStarting) {
    const key = `${request.level} ${request.hint} ${request.text}`;
    const paragraph = this.#cache.get(key) ?? (await this.#request(request, signal, onStarting));
    if (!this.#cache.delete(key)) this.#size += key.length;
    this.#cache.set(key, paragraph);
    for (const oldest of this.#cache.keys()) {
      if (this.#size <= CACHE_CHARACTERS) break;
      this.#cache.delete(oldest);
      this.#size -= oldest.length;
    }
    return paragraph;
  }

  /** @type {(...parameters: Parameters<Rewriter["rewrite"]>) => Promise<Paragraph>} */
  async #request(request, signal, onStarting) {
    const answered = new AbortController();
    // If the status cannot be had, the request itself fails too, and says why.
    if (onStarting) this.#followStart(answered.signal, onStarting).catch(() => {});
    try {
      const paragraphs = [];
      for await (const paragraph of this.#ask("/v1/simplify", request, { signal })) paragraphs.push(paragraph);
      // Offsets into any other text would put words in the wrong place.
      if (paragraphs[0]?.source !== request.text) throw new Error("The host answered about another text.");
      return paragraphs[0];
    } finally {
      answered.abort();
      onStarting?.(null);
    }
  }

  /** @param {AbortSignal} signal @param {(share: number | null) => void} onStarting */
  async #followStart(signal, onStarting) {
    for (let starting = true; starting;) {
      await new Promise((resolve) => setTimeout(resolve, STATUS_MS));
      signal.throwIfAborted();
      for await (const { state, share } of this.#ask("/v1/status", undefined, { signal })) {
        starting = state === "starting";
        onStarting(starting ? share : null);
      }
    }
  }
}
