/** The first-run page, which is also the help page. Opened for help, it says whether the host works. It has a paragraph to practise on. */

import { ask, HostError, troubleOf } from "../common/ask.js";
import { learnFromHost } from "../common/settings.js";
import { player, simplifyAllIn } from "../page/main.js";
import { STARTING, TROUBLES } from "../page/view/wording.js";
import { button } from "../reading/controls.js";
import { icon } from "../reading/icons.js";
import { say, screenLanguage, translatePage } from "../reading/say.js";
import { textIn } from "../reading/text.js";

const SLOW_MS = 1000;

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

translatePage();
const state = find("#host p");
const again = button("again", say("Try again"), check, { class: "main", hidden: "" });

/** @param {import("../common/messages.js").Trouble} trouble */
function showTrouble(trouble) {
  state.textContent = `${say(TROUBLES[trouble].sentence)} ${say("Ask someone to help you with this page.")}`;
  again.hidden = false;
  find("#helper").setAttribute("open", "");
  find("#host").after(find("#helper"));
}

async function check() {
  const timer = setTimeout(() => (state.textContent = say(STARTING)), SLOW_MS);
  try {
    const { error = "" } = (await learnFromHost()).admin;
    Object.assign(find("#cause"), { textContent: error, hidden: !error });
    if (error) throw new HostError("settings");
    // Unlike a question about its state, a request for work makes a host that failed to load try again.
    await Array.fromAsync(ask("/v1/word", { text: "ready", at: 0 }));
    state.textContent = say("Plainread is ready.");
    again.hidden = true;
    find("#helper").removeAttribute("open");
  } catch (error) {
    showTrouble(troubleOf(error));
  }
  clearTimeout(timer);
}

for (const tip of document.querySelectorAll("li")) {
  if (tip.dataset.icon) tip.prepend(icon(/** @type {import("../reading/icons.js").Icon} */ (tip.dataset.icon)));
}
find("#host").append(again);
find("#controls").append(
  player.button(
    () =>
      [...document.querySelectorAll("#lead, #steps li, #tips span")].map((line) => ({
        ...textIn(line),
        language: screenLanguage,
      })),
    say("Read this page to me"),
  ),
  button("simplify", say("Do it for me"), () => simplifyAllIn(find("#practice"))),
);
if (location.hash === "#check") {
  find("#host").hidden = false;
  await check();
}
