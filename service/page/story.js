// The story beside the board, with dice as faces.

import { all, button, fill, h, input, options, shape } from "page/dom.js";
import { folding, say } from "page/words.js";

/** @import { Panel, Replay } from "page/replay.js" */

const AROUND = 30; // Steps shown on each side of the point.
const MOST_FOUND = 100;
const RESULT = 3; // The weight of a wound, a kill, or where enemies go.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // Places in a grid of nine.

/** @param {Die} rolled */
export function dieFace({ die, face, name, hit }) {
  const result = hit === null ? "" : hit ? "hit" : "miss";
  const pips = [...((die === "d6" && PIPS[Number(face)]) || "")]
    .map(Number)
    .map((place) =>
      shape("circle", { cx: 7 + (place % 3) * 5, cy: 7 + Math.floor(place / 3) * 5, r: 2 }),
    );
  const marks = pips.length ? shape("svg", { viewBox: "1 1 22 22" }, pips) : name;
  const judged = hit ? say("{face} hit", { face: name }) : say("{face} miss", { face: name });
  const title = hit === null ? name : judged;
  const attributes = { class: `die ${result}`, role: "img", "data-face": face };
  return h("span", { ...attributes, "aria-label": title, title }, marks);
}

/** @param {Replay} replay @returns {Panel} */
export function storyPanel(replay) {
  const element = h("ol", { class: "story" });
  const search = input({
    type: "search",
    placeholder: say("Search the story"),
    "aria-label": say("Search the story"),
  });
  const kind = h(
    "select",
    { "aria-label": say("Show") },
    options([
      ["", say("Everything")],
      ["results", say("What matters")],
      ["dice", say("Rolls")],
    ]),
  );
  for (const each of [search, kind]) each.addEventListener("input", refine);

  /** What is found is read from its start, wherever the story stood. */
  function refine() {
    element.scrollTop = 0;
    render();
  }

  /** The steps that the search and the filter leave, each with those of its sentences. */
  function found() {
    const wanted = folding(search.value.trim());
    /** @param {Sentence} sentence */
    const isKept = ({ weight, dice }) =>
      !kind.value || (kind.value === "dice" ? dice : weight >= RESULT);
    return replay.reel.entries.flatMap((each, step) => {
      const isSaid = folding(each.said).includes(wanted);
      const sentences = each.sentences.filter(
        (own) => isKept(own) && (isSaid || folding(own.text).includes(wanted)),
      );
      return sentences.length ? [{ told: { ...each, sentences }, step }] : [];
    });
  }

  /** @param {number} step @param {Sentence} told */
  function sentence(step, { index, text, dice = [] }) {
    const later = step === replay.step && replay.event !== null && index > replay.event;
    const now = step === replay.step && index === replay.event;
    const attributes = {
      type: "button",
      class: `sentence${later ? " later" : ""}${now ? " now" : ""}`,
      "data-key": `${step}.${index}`,
      tabindex: step === replay.step ? 0 : -1,
      title: say("Why?"),
    };
    return h(
      "button",
      { ...attributes, onclick: () => replay.explain(step, index) },
      text,
      dice.length > 0 && h("span", { class: "dice" }, dice.map(dieFace)),
    );
  }

  /** @param {Entry} told @param {number} step */
  function entry({ said, live, sentences }, step) {
    const style = [step > replay.step && "later", !live && "undone"].filter(Boolean).join(" ");
    const move = step ? said : say("The game opens");
    const title = live ? move : say("{move} (undone)", { move });
    const look = title || !sentences.length ? "said" : "said silent";
    const head = h(
      "button",
      { type: "button", class: look, tabindex: -1, onclick: () => replay.go(step) },
      h("span", { class: "number" }, step),
      title,
    );
    return h(
      "li",
      { class: style, "aria-current": step === replay.step && "step" },
      head,
      sentences.map((each) => sentence(step, each)),
      step === replay.step &&
        live &&
        said &&
        replay.mend &&
        button(say("Mend this step"), () => replay.mend?.(step)),
    );
  }

  function render() {
    if (search.value.trim() || kind.value) {
      const steps = found();
      const left = steps.length - MOST_FOUND;
      const note =
        left > 0
          ? say("And {n:# more step|# more steps}.", { n: left })
          : !steps.length && say("Nothing matches.");
      return fill(
        element,
        steps.slice(0, MOST_FOUND).map(({ told, step }) => entry(told, step)),
        note && h("li", {}, note),
      );
    }
    const { entries } = replay.reel;
    const [first, end] = [Math.max(0, replay.step - AROUND), replay.step + AROUND + 1];
    /** @param {string} text @param {number} step */
    const more = (text, step) =>
      h(
        "li",
        {},
        button(text, () => replay.go(step)),
      );
    const items = entries.slice(first, end).map((each, index) => entry(each, first + index));
    fill(
      element,
      first > 0 && more(say("Earlier steps"), first - 1),
      items,
      end < entries.length && more(say("Later steps"), end),
    );
    const current = /** @type {HTMLElement} */ (
      all(element, ".now")[0] ?? all(element, "[aria-current]")[0]
    );
    const above = (element.clientHeight - current.offsetHeight) / 2;
    element.scrollTop = current.offsetTop - Math.max(0, above);
  }

  const whole = h(
    "div",
    { class: "telling" },
    h("div", { class: "filters" }, search, kind),
    element,
  );
  return { id: "story", name: say("Story"), element: whole, render };
}
