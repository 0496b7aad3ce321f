// Rulings, reasons and odds. The back end words them, as it does for the command line.

import { fill, folded, h, hint } from "page/dom.js";
import { say } from "page/words.js";

/** @import { Board } from "page/board.js" */
/** @import { Child, Children } from "page/dom.js" */

/** @type {Record<string, string>} */
const SIGNS = { yes: "✓ ", no: "✗ " };

/** A text whose parts in backquotes are to be typed. @param {string} text */
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));

/** @param {Line} line @param {(rule: string) => Child} cite */
function proseLine({ text, depth, style, rules }, cite) {
  const attributes = { class: `${style} depth-${Math.min(depth, 4)}` };
  const cited = rules.map((rule) => [" ", cite(rule)]);
  const [, figures, share] = text.match(/^(.*?([\d.,]+)\s?%)\s+[█▏]+$/) ?? [];
  if (figures) {
    const bar = h("meter", { max: 100, value: share.replace(",", "."), "aria-hidden": "true" });
    return h("p", { class: `${attributes.class} chance` }, figures, bar);
  }
  return h(style === "heading" ? "h2" : "p", attributes, SIGNS[style], withCode(text), cited);
}

/**
 * The first `brief` lines and what `follows` them are shown, and the rest is folded.
 * Each rule that a line cites leads to its statement.
 * @param {Line[]} lines
 * @param {Child} follows
 */
export function prose(lines, brief = 0, follows = null) {
  /** @param {string} rule */
  function cite(rule) {
    const place = lines.findIndex(({ text }) => text.split(/\s?: /)[0] === rule);
    if (place < 0) return h("code", { class: "rule" }, rule);
    /** @param {Event} event */
    function onclick(event) {
      event.preventDefault();
      shown[place].closest("details")?.setAttribute("open", "");
      shown[place].tabIndex = -1;
      shown[place].focus();
      shown[place].scrollIntoView({ block: "start" });
    }
    return h("a", { class: "rule", href: `#${rule}`, onclick }, rule);
  }
  /** @type {HTMLElement[]} */
  const shown = lines.map((line) => proseLine(line, cite));
  return h(
    "div",
    { class: "prose" },
    shown.slice(0, brief || undefined),
    follows,
    brief > 0 && brief < shown.length && folded(say("In full"), shown.slice(brief)),
  );
}

/**
 * How lines are typed, from `[form, meaning]` pairs.
 * @param {string} title
 * @param {Forms} forms
 */
export function glossary(title, forms) {
  const items = forms.map(([form, meaning]) => [
    h("dt", {}, h("code", {}, form)),
    h("dd", {}, meaning),
  ]);
  return forms.length ? folded(title, h("dl", { class: "glossary" }, items)) : null;
}

/**
 * A place for replies, which points their zones out on a board. Only the last one asked shows.
 * @param {Board} [board]
 * @param {(reply: Reply) => Child} [follow] What can be done next.
 */
export function replies(board, follow) {
  const element = h("div", { class: "reply", "aria-live": "polite" });
  /** @type {unknown} */
  let latest = null;
  /** @param {Children} children */
  function clear(...children) {
    latest = null;
    element.removeAttribute("aria-busy");
    fill(element, children);
    board?.point([]);
  }
  /** @param {Reply | Promise<Reply>} coming */
  async function show(coming) {
    latest = coming;
    element.setAttribute("aria-busy", "true");
    if (!element.children.length) fill(element, hint(say("Working it out…")));
    try {
      const reply = await coming;
      if (latest !== coming) return;
      clear(prose(reply.lines, reply.brief, follow?.(reply)));
      board?.point(reply.pointed ?? []);
    } catch (error) {
      if (latest === coming) clear();
      throw error;
    }
  }
  return { element, show, clear };
}
