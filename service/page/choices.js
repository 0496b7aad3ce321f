// Ways to choose with one thumb: chips, a list to search, real dice, and a second tap to be sure.

import { button, fill, folded, h, hint, input, row } from "page/dom.js";
import { dieFace } from "page/story.js";
import { folding, say } from "page/words.js";

/** @import { Children } from "page/dom.js" */

const FEW_MOVES = 8; // Past so many, a verb with more than a few moves is folded.
const FEW_OF_A_VERB = 3;
const MOST_FOUND = 24;

/** @param {Children} children */
export const chips = (...children) => h("div", { class: "moves" }, children);

/** @param {Offer[]} offers @param {(offer: Offer) => Element} chip */
export function byVerb(offers, chip) {
  const verbs = [...new Set(offers.map(({ verb }) => verb))];
  const groups = verbs.map((verb) => offers.filter((each) => each.verb === verb));
  const isShort = offers.length <= FEW_MOVES || verbs.length === 1;
  const many = groups.filter((own) => !isShort && own.length > FEW_OF_A_VERB);
  return chips(
    groups.filter((own) => !many.includes(own)).map((own) => own.map(chip)),
    many.map((own) => folded(`${own[0].verb} (${own.length})`, chips(own.map(chip)))),
  );
}

/**
 * A box that finds chips by the first letters of their words, with or without accents.
 * @template {{text: string}} T
 * @param {string} label
 * @param {T[]} items
 * @param {(item: T) => Element} chip
 * @param {Children} otherwise What is shown while the box is empty.
 */
export function searchable(label, items, chip, ...otherwise) {
  const box = input({ type: "search", placeholder: label, "aria-label": label, class: "search" });
  const found = h("div", {}, otherwise);
  /** @param {string} text */
  const wordsOf = (text) => folding(text).match(/[\p{L}\d+]+/gu) ?? [];
  box.addEventListener("input", () => {
    const typed = wordsOf(box.value);
    const fitting = items.filter(({ text }) =>
      typed.every((start) => wordsOf(text).some((word) => word.startsWith(start))),
    );
    const shown = fitting.length
      ? chips(fitting.slice(0, MOST_FOUND).map(chip))
      : hint(say("Nothing matches."));
    fill(found, typed.length ? shown : otherwise);
  });
  return h("div", {}, box, found);
}

/**
 * A key for each face. The last die sends the roll, unless it must be `confirmed`.
 * @param {Pad} pad
 * @param {(faces: string) => unknown} send
 */
export function dicePad({ count, faces }, send, { confirmed = false } = {}) {
  const die = faces.map(([face]) => face).join("") === "123456" ? "d6" : "";
  /** @type {Pad["faces"]} */
  const rolled = [];
  const shown = h("span", { class: "dice", "aria-live": "polite" });
  const record = () => send(rolled.map(([face]) => face).join(" "));
  const sending = button("✓", record, { class: "primary", "aria-label": say("Record the roll") });
  /** @param {[string, string]} side */
  const drawn = ([face, name]) => dieFace({ die, face, name, hit: null });
  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    fill(
      shown,
      Array.from({ length: count }, (_, index) => drawn(rolled[index] ?? ["?", "?"])),
    );
    sending.disabled = rolled.length < count;
    if (!confirmed && rolled.length === count) record();
  }
  change(() => {});
  const keys = faces.map((side) =>
    button(drawn(side), () => change(() => rolled.length < count && rolled.push(side)), {
      "aria-label": say("Face {face}", { face: side[1] }),
      "data-key": side[0],
    }),
  );
  const erase = button("⌫", () => change(() => rolled.pop()), { "aria-label": say("Erase") });
  const progress = (confirmed || count > 1) && row(shown, erase, confirmed && sending);
  return h("div", { class: "pad" }, chips(keys), progress);
}

/** A button that first says what it would do. @param {string} text @param {string} warning @param {() => unknown} act */
export function afterWarning(text, warning, act) {
  const element = h("div");
  const reset = () => fill(element, row(button(text, warn)));
  function warn() {
    const sure = () => [reset(), act()].at(-1);
    const answers = row(
      button(say("No, leave it"), reset, { "data-key": text }),
      button(text, sure, { class: "primary", "data-key": "sure" }),
    );
    fill(element, h("div", { class: "warning", role: "alert" }, h("p", {}, warning), answers));
    element.scrollIntoView({ block: "nearest" });
  }
  reset();
  return element;
}

/** What a figure's cards and skills do. @param {[string, string][]} holdings */
export const holdingsOf = (holdings = []) =>
  holdings.length > 0 &&
  h(
    "dl",
    { class: "glossary" },
    holdings.map(([name, meaning]) => [h("dt", {}, name), h("dd", {}, meaning)]),
  );
