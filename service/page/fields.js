// Controls that setting up a game, a campaign and a board share.

import { chips } from "page/choices.js";
import { button, fill, h, hint, options } from "page/dom.js";
import { address, isRemote } from "page/site.js";
import { recall, remember } from "page/tokens.js";
import { say } from "page/words.js";

/** @import { Children } from "page/dom.js" */

/** @param {Record<string, string>} values */
export const judgeAt = (values) => `${address("/judge")}#${new URLSearchParams(values)}`;

/** @param {Record<string, string>} values The `game`, and perhaps a `plan` and a `name` to open. */
export const boardsAt = (values) => `${address("/boards")}#${new URLSearchParams(values)}`;

/** A title's series, if it has one, and its own name. @param {string} title */
export const titleParts = (title) => ["", ...title.split(/\s?: /)].slice(-2);

/** Books number their quests. @param {string} id @param {string} title */
export const numbered = (id, title) =>
  [/^(?:[a-z]{2}|quest)-(\d+)$/.exec(id)?.[1], title].filter(Boolean).join(". ");

/** A list of the games, which starts on the one that was used last. @param {Ruleset[]} rulesets */
export function rulesetChoice(rulesets) {
  const series = [...new Set(rulesets.map(({ title }) => titleParts(title)[0]))];
  const groups = series.map((label) => {
    const own = rulesets.filter(({ title }) => titleParts(title)[0] === label);
    const listed = options(own.map(({ id, title }) => [id, titleParts(title)[1]]));
    return label ? h("optgroup", { label }, listed) : listed;
  });
  const select = h("select", {}, groups);
  if (rulesets.some(({ id }) => id === recall("ruleset"))) select.value = recall("ruleset");
  select.addEventListener("change", () => remember("ruleset", select.value));
  return select;
}

/** Where a game's dice come from, and what that means. */
export function diceChoice() {
  const sources = [
    ["sealed", say("Sealed dice"), say("It rolls for you, once every seat has opened its link.")],
    ["table", say("Real dice"), say("You roll and draw on the table, and tap what came up.")],
    ["seeded", say("Seeded dice"), say("It rolls for you at once, and the same seed repeats.")],
  ];
  const [select, meaning] = [h("select", {}, options(sources)), hint()];
  const explain = () => fill(meaning, sources[select.selectedIndex][2]);
  const usual = isRemote() ? "sealed" : "table"; // Sealing proves nothing to those round one phone.
  select.value = sources.find(([id]) => id === recall("dice"))?.[0] ?? usual;
  select.addEventListener("change", () => {
    remember("dice", select.value);
    explain();
  });
  explain();
  return Object.assign(select, { meaning });
}

/** @param {string} title @param {Children} children */
export const group = (title, ...children) => h("fieldset", {}, h("legend", {}, title), children);

/**
 * A chip for each who can play. `chosen` keeps the order in which they were tapped.
 * @param {Record<string, string>} names
 * @param {string[]} chosen
 * @param {() => void} onchange
 */
export function partyChips(names, chosen, onchange = () => {}) {
  const element = chips();
  /** @param {string} id */
  function toggle(id) {
    if (chosen.includes(id)) chosen.splice(chosen.indexOf(id), 1);
    else chosen.push(id);
    draw();
    onchange();
  }
  /** @param {[string, string]} member */
  const chip = ([id, name]) =>
    button(name, () => toggle(id), { "aria-pressed": `${chosen.includes(id)}`, "data-member": id });
  const draw = () => fill(element, Object.entries(names).map(chip));
  draw();
  element.classList.add("party");
  return element;
}

/**
 * A button that opens the browser's file picker, whose own words cannot be translated.
 * @param {string} text
 * @param {(files: File[]) => unknown} take
 */
export function filesButton(text, take) {
  const picker = h("input", { type: "file", multiple: true, "aria-label": text });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    return files.length > 0 && take(files);
  });
  return h("label", { class: "button files" }, text, picker);
}

/** Why something was not done, where the eye is. */
export function complaints() {
  const element = h("p", { class: "problem", role: "alert" });
  /** @param {Reply} [reply] */
  function show(reply) {
    element.textContent = reply?.lines.map(({ text }) => text).join("\n") ?? "";
    if (reply) element.scrollIntoView({ block: "center" });
  }
  return { element, show };
}
