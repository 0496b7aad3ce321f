// The line over a board. The goal is too long for it, so that opens under it, whole.

import { button, fill, h } from "page/dom.js";
import { say } from "page/words.js";

/** @param {string} text */
const isSentence = (text) => /[.!]$/.test(text);

export function statusLine() {
  const parts = h("p", { class: "status" });
  const goal = h("p", { class: "goal", hidden: true });
  const opener = button(say("Goal"), () => open(goal.hidden === true), { class: "to-goal" });
  /** @param {boolean} isOpen */
  function open(isOpen) {
    goal.hidden = !isOpen;
    opener.setAttribute("aria-expanded", `${isOpen}`);
  }
  open(false);
  goal.addEventListener("click", () => open(false));

  /** @param {string[]} status */
  function show(status) {
    fill(
      parts,
      status.filter((text) => !isSentence(text)).map((text) => h("span", {}, text)),
    );
    goal.textContent = status.filter(isSentence).join(" ");
    opener.hidden = !goal.textContent;
    if (opener.hidden) open(false);
  }
  show([]);
  return { element: h("div", { class: "over standing" }, parts, opener), goal, show };
}
