// The answers to a question, in a few rows: what does not fit is one tap further.

import { chips, dicePad, searchable } from "page/choices.js";
import { all, button, fill, h, hint } from "page/dom.js";
import { folding, say, spoken } from "page/words.js";

/** @import { Child } from "page/dom.js" */
/** @typedef {(move: string) => unknown} Send */

const ROW = 40; // Letters.
const CARD_ROWS = 5;

/** @param {string[]} texts */
const rowsFor = (texts) => texts.reduce((sum, text) => sum + Math.max(6, text.length + 4), 0) / ROW;

/** @param {Offer} offer @param {Send} send @param {string} label What is shown of its text. */
export const moveChip = ({ move, text }, send, label = text) =>
  button(spoken(label, move), () => send(move), {
    class: "move",
    "data-move": move,
    "aria-label": text,
  });

/**
 * What `content` gives, where it can lead a level down and back.
 * @param {(deeper: (label: string, content: () => Child) => Element) => Child} content
 */
function levels(content) {
  const element = h("div");
  /** @param {string} label @param {() => Child} inner */
  const deeper = (label, inner) => {
    const back = button(`‹ ${label}`, top, { class: "back", "data-key": label });
    return button(label, () => fill(element, h("div", { class: "moves" }, back, inner())), {
      class: "deeper",
    });
  };
  function top() {
    fill(element, content(deeper));
  }
  top();
  return element;
}

/**
 * Moves that start alike share a button, word by word, until they fit into so many `rows`.
 * @param {Offer[]} offers
 * @param {Send} send
 * @param {{rows?: number, named?: boolean}} how If `named`, each says who makes it.
 */
export function narrowing(offers, send, { rows = 3, named = false } = {}) {
  /** @param {Offer} offer */
  const wordsOf = (offer) => (named ? offer.text : offer.said).split(" ");
  /** How many first words they share. @param {Offer[]} own */
  function shared(own) {
    const [first, ...others] = own.map(wordsOf);
    const ends = first.findIndex((word, at) =>
      [first, ...others].some((each) => each[at] !== word || each.length === at + 1),
    );
    return Math.max(0, ends);
  }
  return levels((deeper) => {
    /** @param {Offer[]} own @param {number} cut @returns {Child} */
    function level(own, cut) {
      /** @param {Offer} offer */
      const rest = (offer) => wordsOf(offer).slice(cut).join(" ");
      const starts = [...new Set(own.map((each) => wordsOf(each)[cut]))];
      const groups = starts.map((start) => own.filter((each) => wordsOf(each)[cut] === start));
      /** @param {Offer[]} group */
      const start = (group, from = cut) => wordsOf(group[0]).slice(from, shared(group)).join(" ");
      const isOpen = groups.map((group) => group.length === 1 || shared(group) <= cut);
      const labels = () => groups.flatMap((own, at) => (isOpen[at] ? own.map(rest) : start(own)));
      for (const at of groups.keys()) {
        if (isOpen[at]) continue;
        isOpen[at] = true;
        const isSmall = groups.length <= 2 || rowsFor(groups[at].map(rest)) <= 1.2;
        isOpen[at] = isSmall && rowsFor(labels()) <= rows;
      }
      if (groups.length === 1 && !isOpen[0]) return [hint(start(own)), level(own, shared(own))];
      return groups.map((group, at) =>
        isOpen[at]
          ? group.map((each) => moveChip(each, send, rest(each)))
          : deeper(start(group), () => level(group, shared(group))),
      );
    }
    return chips(level(offers, 0));
  });
}

/**
 * Cards to search, or to pick by what they say or by their first letter.
 * @param {Offer[]} cards
 * @param {Send} send
 * @param {Offer[]} shown
 */
export function cardPicker(cards, send, shown = cards) {
  /** @param {Offer} offer */
  const chip = (offer) => moveChip(offer, send);
  /** @param {Offer} offer */
  const initial = ({ text }) => (folding(text).match(/\p{L}/u)?.[0] ?? "#").toUpperCase();
  const letters = [...new Set(shown.map(initial))].sort();
  const usual = levels((deeper) =>
    chips(
      rowsFor(shown.map(({ text }) => text)) <= CARD_ROWS
        ? shown.map(chip)
        : letters.map((letter) =>
            deeper(letter, () => shown.filter((each) => initial(each) === letter).map(chip)),
          ),
    ),
  );
  return searchable(say("The card's number or first letters"), cards, chip, usual);
}

/** @param {Pad} pad @param {(faces: string) => unknown} send */
export function realDice(pad, send) {
  const results = pad.hits.map((n) =>
    button(`${n}`, () => send(`${n} hits`), {
      "aria-label": say("{n:# hit|# hits}", { n }),
      "data-hits": n,
    }),
  );
  return [
    dicePad(pad, send, { confirmed: pad.count > 1 }),
    pad.count > 1 &&
      results.length > 0 &&
      h("div", { class: "moves results" }, hint(say("Or hits:")), results),
  ];
}

/** Dice, cards or moves. @param {Play} play @param {Send} send */
export function answersTo({ pad, kind, offers, effects, takes_new }, send) {
  if (pad) return realDice(pad, (faces) => send(`roll ${faces}`));
  if (kind !== "draw" || !offers.length) {
    const named = offers.some(({ actor }) => actor !== offers[0].actor);
    return narrowing(offers, send, { named });
  }
  const picker = cardPicker(offers, send, effects.length ? effects : offers);
  const lacking = h("div");
  picker.addEventListener("input", ({ target }) => {
    const name = target instanceof HTMLInputElement ? target.value.trim() : "";
    const isNew = takes_new && name && !all(picker, ".move").length;
    const text = say("It is a card that we lack: {name}", { name });
    fill(lacking, isNew && button(text, () => send(`draw new ${name}`), { "data-key": "new" }));
  });
  return [picker, lacking];
}
