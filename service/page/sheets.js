// What goes beside a board: the sheets, and the key's pictures.

import { drawn, h, shape } from "page/dom.js";
import { say } from "page/words.js";

/** @param {Drawing} art */
export const keyIcon = (art) =>
  shape(
    "svg",
    { class: "board icon", viewBox: "-28 -26 54 52", "aria-hidden": "true" },
    drawn(art),
  );

/** @param {string} text @returns {Drawing} */
const badge = (text) => [
  "g",
  { class: "badge" },
  [
    ["circle", { r: "18" }, []],
    ["text", { "font-size": "26" }, [text]],
  ],
];
const SQUARE = "M-18-18h36v36h-36z";

/**
 * What is drawn over a board, each with the selector that finds it there.
 * @returns {[name: string, art: Drawing, selector: string][]}
 */
export const marks = () => [
  [say("acts now"), ["path", { class: "to-act", d: "M-14-12 16 2 2 16Z" }, []], ".to-act"],
  [say("is down"), ["path", { class: "fallen", d: "M-17-17 17 17M17-17-17 17" }, []], ".fallen"],
  [say("so many"), badge("2"), ".badge.count"],
  [say("has markers: tap it"), badge("!"), ".badge.noted"],
  [
    say("is chosen"),
    ["g", { class: "chosen" }, [["circle", { class: "base", r: "16" }, []]]],
    ".chosen",
  ],
  [say("in question"), ["path", { class: "offer", d: SQUARE }, []], ".offer"],
  [say("the edge of a tile"), ["path", { class: "tile", d: SQUARE }, []], ".tile"],
  [say("has just changed"), ["circle", { class: "glow", r: "18" }, []], ".glow"],
  [say("something changed here"), ["path", { class: "changed", d: SQUARE }, []], ".changed"],
  [say("was here"), ["circle", { class: "gone", r: "18" }, []], ".gone"],
  [
    say("has just moved"),
    ["path", { class: "arrow", d: "M-20 0H20M8-10 20 0 8 10", fill: "none" }, []],
    ".arrow",
  ],
];

/** @param {SheetRow[]} rows */
export function rowsOf(rows) {
  /** @param {string} value @param {string | null} before */
  const told = (value, before) =>
    before === null ? value : [before && [h("del", {}, before), " "], h("ins", {}, value)];
  const lines = rows.map(([label, value, before]) =>
    h("div", {}, h("dt", {}, label), " ", h("dd", {}, told(value || "–", before))),
  );
  return h("dl", {}, lines);
}

/** @param {Sheet} sheet @param {Picture["key"]} key */
export function sheet([title, rows, down], key) {
  const art = !down && key.find(([name]) => name === title)?.[1];
  const heading = h("h2", {}, art && keyIcon(art), down ? ["† ", h("s", {}, title)] : title);
  const attributes = { class: down ? "sheet dead" : "sheet", "aria-label": title };
  return h("section", attributes, heading, rowsOf(rows));
}
