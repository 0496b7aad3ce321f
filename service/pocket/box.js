// The group's box: one pack for each ruleset, which all its new games take.

import { afterWarning } from "page/choices.js";
import { button, download, field, fill, folded, form, h, hint, row, submit } from "page/dom.js";
import { filesButton, rulesetChoice } from "page/fields.js";
import { packOf } from "page/sent.js";
import { say } from "page/words.js";
import { showAnew } from "pocket/notices.js";
import { answerTo } from "pocket/requests.js";

/** @param {Ruleset} ruleset @param {string} before */
function packSheet({ id, title }, before) {
  const box = h("textarea", { rows: 10, spellcheck: "false", autocapitalize: "off" }, before);
  /** @param {string} text */
  async function rewrite(text) {
    await answerTo(`/app/box/${id}`, { before, text });
    showAnew(say("Your box is changed. Games that have started keep what they had."));
  }
  return folded(
    title,
    form(
      () => rewrite(box.value),
      field(`${id}.toml`, box),
      row(
        submit(say("Keep the changes")),
        button(say("Save it as a pack"), () => download(`${id}.toml`, before)),
      ),
    ),
    afterWarning(
      say("Take it out of the box"),
      say("New games will lack all that is in this pack."),
      () => rewrite(""),
    ),
  );
}

/** @param {Ruleset[]} rulesets */
export function boxSection(rulesets) {
  const kept = h("div");
  answerTo("/app/box").then(
    (/** @type {Record<string, string>} */ texts) =>
      fill(
        kept,
        rulesets.filter(({ id }) => id in texts).map((each) => packSheet(each, texts[each.id])),
      ),
    () => {}, // The list of games says why.
  );
  const ruleset = rulesetChoice(rulesets);
  /** @param {File[]} files */
  async function add(files) {
    const packs = await Promise.all(files.map(packOf));
    await answerTo(`/app/box/${ruleset.value}/packs`, { packs });
    showAnew(say("Your box is changed. Games that have started keep what they had."));
  }
  return h(
    "section",
    { class: "box" },
    h("h2", {}, say("Your box")),
    hint(say("Your group's own cards, quests and readings. Every new game takes them.")),
    kept,
    field(say("The box of"), ruleset),
    row(filesButton(say("Add packs"), add)),
  );
}
