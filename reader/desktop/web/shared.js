/** The reading code that the extension also uses. In a browser, these paths end at the host's /extension/reading/. */

export { AidsForm } from "../../../extension/reading/aids-form.js";
export { DEFAULT_AIDS, STEPS, TINTS, textStyle, useAids } from "../../../extension/reading/aids.js";
export { WordCard, easierWords } from "../../../extension/reading/card.js";
export { button, element, enable, relabel } from "../../../extension/reading/controls.js";
export { FONTS } from "../../../extension/reading/fonts.js";
export { isForeign, unitsIn } from "../../../extension/reading/host.js";
export { icon } from "../../../extension/reading/icons.js";
export { languagePicker } from "../../../extension/reading/language-picker.js";
export { note } from "../../../extension/reading/note.js";
export { Player } from "../../../extension/reading/player.js";
export { later, retell, say, translatePage, useLanguage } from "../../../extension/reading/say.js";
export { adopt, loadSheet } from "../../../extension/reading/styles.js";
export { characterAt, textIn } from "../../../extension/reading/text.js";

/**
 * @typedef {import("../../../extension/reading/aids.js").Aids} Aids
 * @typedef {import("../../../extension/reading/host.js").Admin} Admin
 * @typedef {import("../../../extension/reading/host.js").Ask} Ask
 * @typedef {import("../../../extension/reading/host.js").Paragraph} Paragraph
 * @typedef {import("../../../extension/reading/icons.js").Icon} Icon
 */
