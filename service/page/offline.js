// The replay in an exported file, which holds every frame and every reason.

import { all, announceErrors, h, hint, showPage } from "page/dom.js";
import { Replay } from "page/replay.js";
import { say, useWords } from "page/words.js";

/**
 * Each number stands for the value at that place in `pool`.
 * @typedef {object} Stored
 * @property {Words} words
 * @property {Reel} reel
 * @property {string} note
 * @property {Record<string, Record<"layers" | "key" | "sheets", number[]> & {rest: number}>} frames
 * @property {Record<string, number[]>} reasons Each starts with how many of its lines are brief.
 * @property {Record<string, string>} titles
 * @property {unknown[]} pool
 */

/** @param {string} text @returns {Promise<Stored>} */
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

/** @param {Stored} stored @returns {Source} */
function storedSource({ frames, reasons, titles, pool }) {
  /** @template T @param {number} number */
  const one = (number) => /** @type {T} */ (pool[number]);
  return {
    async frame(step, event) {
      const { rest, layers, key, sheets } = frames[`${step}.${event ?? ""}`];
      /** @type {[string[], number[], number]} */
      const [status, box, per_unit] = one(rest);
      return {
        status,
        sheets: sheets.map((each) => one(each)),
        picture: {
          box,
          per_unit,
          layers: layers.map((each) => one(each)),
          key: key.map((each) => one(each)),
        },
      };
    },
    async inquire(step, { kind, text }) {
      if (kind === "why") {
        const [brief, ...lines] = reasons[`${step}.${text}`];
        return { brief, titles, lines: lines.map((each) => one(each)) };
      }
      const needsRules = say(
        "What a figure sees and where it will go needs the rules: open the log with `deadreckon view`.",
      );
      return { lines: [{ text: needsRules, depth: 0, style: "aside", rules: [] }] };
    },
  };
}

async function openStored() {
  const stored = await unpack(all(document.body, "#game")[0].textContent);
  useWords(stored.words);
  const replay = new Replay(storedSource(stored), stored.reel);
  const header = h(
    "header",
    {},
    h("span", { class: "brand" }, "deadreckon"),
    h("h1", {}, stored.reel.title),
  );
  showPage(header, replay.element, h("footer", {}, hint(stored.note)));
  await replay.follow(0);
}

announceErrors();
openStored();
