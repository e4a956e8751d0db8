/** One plain message at the top of the window, with what can be done about it. */

import { Refusal, Stopped } from "./host.js";
import { button, element, icon, later, retell, say } from "./shared.js";
import { part } from "./widgets.js";

export function dismiss() {
  part("alert").replaceChildren();
}

/** @param {string} sentence In English, as the host gives it. @param {() => unknown} [retry] */
export function warn(sentence, retry) {
  if (!sentence) return;
  /** @param {() => unknown} [then] */
  const close = (then) => {
    dismiss();
    (part("text").hidden ? part("start").querySelector("button") : part("text"))?.focus({ preventScroll: true });
    then?.();
  };
  const again = retry ? [button("again", say("Try again"), () => close(retry))] : [];
  const words = element("span", {}, retell(sentence));
  part("alert").replaceChildren(
    icon("warning"),
    words,
    ...again,
    button("close", say("Close"), () => close()),
  );
}

/** @param {unknown} error @param {() => unknown} [retry] */
export function report(error, retry) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const { pywebview } = /** @type {{pywebview?: {state: Record<string, unknown>}}} */ (window);
  if (error instanceof Stopped && pywebview)
    warn(later("Plainread stopped."), () => (pywebview.state.restart = Date.now()));
  else if (error instanceof Stopped) warn(error.message);
  else if (error instanceof Refusal) warn(error.message, retry);
  else {
    warn(later("Something went wrong."), retry);
    reportError(error);
  }
}

/** @param {Promise<{trouble: string}>} saving A request that stores something. */
export function watchSaving(saving) {
  return saving.then(({ trouble }) => warn(trouble), report);
}
