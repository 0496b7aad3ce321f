// What to do on the real board: its newest lines at a glance, and all of it to tick off.

import { button, fill, h } from "page/dom.js";
import { say } from "page/words.js";

/** @import { Replay } from "page/replay.js" */

const GLANCE = 4; // Lines.

/** Gives a function that draws a checklist, and remembers its ticks. @param {Replay} replay */
export function checklists(replay) {
  const ticked = new Set();
  let [seen, since] = [-1, -1];

  /** @param {Chore[]} chores */
  return (chores) => {
    const lines = chores.map((each, place) => ({ ...each, key: `${each.step} ${place}` }));
    const newest = Math.max(-1, ...lines.map(({ step }) => step));
    if (newest !== seen) [seen, since] = [newest, newest > seen ? seen : -1];
    const glance = h("span");
    const list = h("div", { class: "ticking" });

    /** @param {Chore & {key: string}} line */
    function box({ key, text }) {
      function onchange() {
        if (!ticked.delete(key)) ticked.add(key);
        draw();
      }
      const attributes = { type: "checkbox", checked: ticked.has(key), "data-key": key, onchange };
      return h("label", {}, h("input", attributes), text);
    }

    /** What is done goes to the end, so that what comes next is always at the top. */
    function draw() {
      const left = lines.filter(({ key }) => !ticked.has(key));
      const fresh = left.filter(({ step }) => step > since);
      const shown = fresh.slice(0, fresh.length > GLANCE ? GLANCE - 1 : GLANCE);
      const n = left.length - shown.length;
      const others = n > 0 ? say("{n:# more line|# more lines}", { n }) : say("tick off");
      fill(
        glance,
        h("span", { class: "over" }, h("strong", {}, say("On the real board:")), `${others} ›`),
        shown.map(({ text }) => h("span", { class: "chore" }, text)),
      );
      fill(list, [...left, ...lines.filter(({ key }) => ticked.has(key))].map(box));
    }

    draw();
    const open = () => replay.tallSheet(say("On the real board:"), list);
    return lines.length > 0 && button(glance, open, { class: "checklist", "data-key": "chores" });
  };
}
