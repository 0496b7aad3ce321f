// Controls that setting up a game, a campaign and a board share.

import { chips } from "page/choices.js";
import { button, fill, h, options } from "page/dom.js";
import { isRemote } from "page/site.js";
import { recall, remember } from "page/tokens.js";
import { say } from "page/words.js";

/** @import { Children } from "page/dom.js" */

/** A list of the games, which starts on the one that was used last. @param {Ruleset[]} rulesets */
export function rulesetChoice(rulesets) {
  const select = h("select", {}, options(rulesets.map(({ id, title }) => [id, title])));
  select.selectedIndex = Math.max(
    0,
    rulesets.findIndex(({ id }) => id === recall("ruleset")),
  );
  select.addEventListener("change", () => remember("ruleset", select.value));
  return select;
}

export function diceChoice() {
  const sources = [
    ["sealed", say("Sealed: provable afterwards")],
    ["table", say("Real dice and cards")],
    ["seeded", say("Seeded")],
  ];
  const select = h("select", {}, options(sources));
  const usual = isRemote() ? "sealed" : "table"; // Sealing proves nothing to those round one phone.
  select.value = sources.find(([id]) => id === recall("dice"))?.[0] ?? usual;
  select.addEventListener("change", () => remember("dice", select.value));
  return select;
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
