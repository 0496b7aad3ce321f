// Rulings, reasons and odds. The back end words them, as it does for the command line.

import { button, fill, folded, h, hint } from "page/dom.js";
import { say } from "page/words.js";

/** @import { Board } from "page/board.js" */
/** @import { Child, Children } from "page/dom.js" */

/** @type {Record<string, string>} */
const SIGNS = { yes: "✓ ", no: "✗ " };
const RULE = /([\w-]+(?:\.[\w*+-]+)+)(?=[^`]*(?:`[^`]*`[^`]*)*$)/; // Unless it is to be typed.

/** A text whose parts in backquotes are to be typed. @param {string} text */
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));

/** @param {Line} line @param {Children} children */
function proseLine({ text, depth, style }, ...children) {
  const attributes = { class: `${style} depth-${Math.min(depth, 4)}` };
  const [, figures, share] = text.match(/^(.*?([\d.,]+)\s?%)\s+[█▏]+$/) ?? [];
  if (figures) {
    const bar = h("meter", { max: 100, value: share.replace(",", "."), "aria-hidden": "true" });
    return h("p", { class: `${attributes.class} chance` }, figures, bar);
  }
  return h(style === "heading" ? "h2" : "p", attributes, SIGNS[style], children);
}

/**
 * The first `brief` lines and what `follows` them are shown, and the rest is folded.
 * A rule goes by its title. Where it is first cited, a tap puts its statement under that line.
 * @param {Reply} reply
 * @param {Child} follows
 */
export function prose({ lines, brief = 0, titles = {} }, follows = null) {
  /** @param {string} rule */
  const titleOf = (rule) => (Object.hasOwn(titles, rule) ? titles[rule] : "");
  /** @param {Line} line */
  const statedIn = ({ text }) => text.split(/\s?: /)[0];

  /** @param {string} rule */
  function link(rule) {
    const place = lines.findIndex((line) => statedIn(line) === rule);
    if (place < 0) return h("span", { class: "hint" }, titleOf(rule));
    const source = lines[place + 1]?.depth > lines[place].depth && hint(lines[place + 1].text);
    const statement = lines[place].text.replace(/^.*?: /, "");
    const stated = h("div", { class: "stated" }, h("p", {}, withCode(statement)), source);
    function toggle() {
      if (stated.isConnected) stated.remove();
      else element.closest("p, h2")?.after(stated);
      element.setAttribute("aria-expanded", `${stated.isConnected}`);
      stated.scrollIntoView({ block: "nearest" });
    }
    const attributes = { class: "rule", "data-rule": rule, "aria-expanded": "false" };
    const element = button(titleOf(rule) || rule, toggle, attributes);
    return element;
  }

  /** @param {Line[]} part */
  function written(part) {
    const linked = new Set();
    /** @param {string} rule */
    const isNew = (rule) => !linked.has(rule) && linked.add(rule);
    return part.map((line) => {
      const parts = line.text.split(RULE);
      const isStatement = Boolean(titleOf(statedIn(line)));
      // A rule that a line starts with stands over it, as those that it cites stand under it.
      const first = !isStatement && !parts[0] && titleOf(parts[1]) && parts.splice(0, 2)[1];
      if (first) parts[0] = parts[0].replace(/^, /, "");
      const words = parts.map((word) => {
        if (!titleOf(word)) return withCode(word);
        return isStatement ? h("strong", {}, titleOf(word)) : link(word);
      });
      /** @param {string[]} rules */
      const row = (rules) => rules.length > 0 && h("span", { class: "cited" }, rules.map(link));
      return proseLine(line, row(first ? [first] : []), words, row(line.rules.filter(isNew)));
    });
  }

  const rest = brief > 0 ? lines.slice(brief) : [];
  return h(
    "div",
    { class: "prose" },
    written(lines.slice(0, brief || undefined)),
    follows,
    rest.length > 0 && folded(say("In full"), written(rest)),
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
      clear(prose(reply, follow?.(reply)));
      board?.point(reply.pointed ?? []);
    } catch (error) {
      if (latest === coming) clear();
      throw error;
    }
  }
  return { element, show, clear };
}
