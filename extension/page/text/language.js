/** The language that a page gives for its text. It is often wrong, so the host takes it as a hint only. */

import { codeOf } from "../../reading/say.js";
import { ancestorsOf } from "./runs.js";

/** Empty if the page gives none. @param {import("./runs.js").Run} run */
export function declaredLanguage({ block }) {
  const tags = ancestorsOf(block).map((one) => one.getAttribute("lang") ?? one.getAttribute("xml:lang"));
  const header = document.querySelector("meta[http-equiv=content-language i]")?.getAttribute("content");
  return codeOf((tags.find((tag) => tag !== null) ?? header ?? "").split(",")[0].trim());
}
