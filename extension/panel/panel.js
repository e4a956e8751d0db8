/** A window for text from a page that cannot be changed. The text is set out here, and then treated like any page's. */

import { tellBackground } from "../common/messages.js";
import { obey, simplifyAllIn, whenShown } from "../page/main.js";
import { button, element } from "../reading/controls.js";
import { say, translatePage } from "../reading/say.js";

// A long chapter. The desktop reader takes whole books.
const LONGEST_CHARACTERS = 100_000;

const [box, problem, easy] = /** @type {[HTMLTextAreaElement, HTMLElement, HTMLElement]} */ (
  ["text", "problem", "easy"].map((id) => document.getElementById(id))
);

/** Text copied from a PDF has a break at each line's end. A short line, or a list's mark, is one to keep. @param {string} text */
function unwrap(text) {
  return text.replace(/(?<=[^\n]{45})\n(?![-*•\d])/g, (_, at) => (/\p{L}-$/u.test(text.slice(at - 2, at)) ? "" : " "));
}

function simplify() {
  const text = box.value.trim();
  problem.textContent = text.length > LONGEST_CHARACTERS ? say("That is too long. Paste a smaller part.") : "";
  if (!/\p{L}/u.test(text)) problem.textContent = say("Paste some text first.");
  if (problem.textContent) return;
  obey({ do: "undo" });
  easy.replaceChildren(...text.split(/\n\s*\n/).map((paragraph) => element("p", {}, unwrap(paragraph))));
  simplifyAllIn(easy);
}

translatePage();
whenShown(({ run, language }) => run.block.setAttribute("lang", language));
problem.before(button("simplify", say("Simplify"), simplify, { class: "main" }));
box.addEventListener("paste", () => setTimeout(simplify));
const given = await tellBackground({ name: "panel-to-background:text" });
if (given) {
  box.value = given;
  simplify();
}
