// The slider with its rounds, marks and deaths, and the buttons and keys that move the point.

import { button, fill, h, options } from "page/dom.js";
import { listen } from "page/screen.js";
import { say } from "page/words.js";

/** @import { Replay, Stride } from "page/replay.js" */

/** @returns {{sign: string, stride: Stride, way: number, key: string, name: string}[]} */
const walks = () => [
  { sign: "«", stride: "round", way: -1, key: "[", name: say("Previous round") },
  { sign: "‹", stride: "step", way: -1, key: "ArrowLeft", name: say("Previous step") },
  { sign: "↑", stride: "event", way: -1, key: "k", name: say("Previous event") },
  { sign: "↓", stride: "event", way: 1, key: "j", name: say("Next event") },
  { sign: "›", stride: "step", way: 1, key: "ArrowRight", name: say("Next step") },
  { sign: "»", stride: "round", way: 1, key: "]", name: say("Next round") },
];
/** @type {Record<string, string>} */
const SIGNS = {
  ArrowLeft: "←",
  ArrowRight: "→",
  mark: "⚑",
  death: "†",
  wound: "•",
  objective: "★",
};
const MOST_NUMBERS = 12;

/** @param {Replay} replay */
export function timeline(replay) {
  const slider = h("input", { type: "range", min: 0, "aria-label": say("Step") });
  const ticks = h("div", { class: "ticks", "aria-hidden": "true" });
  const where = h("output", { class: "where" });
  const jump = h("select", { "aria-label": say("Go to") });
  const strides = { round: replay.reel.round, step: say("step"), event: say("event") };
  const buttons = walks().map(({ sign, stride, way, key, name }) =>
    button([sign, h("small", {}, strides[stride])], () => replay.walk(stride, way), {
      "data-key": name,
      "aria-label": name,
      title: `${name} (${SIGNS[key] ?? key})`,
    }),
  );
  /** @type {Reel | null} */
  let drawnFor = null;

  slider.addEventListener("input", () => replay.go(slider.valueAsNumber));
  jump.addEventListener("change", () => replay.go(Number(jump.value)));
  listen("keydown", (event) => {
    const typing =
      event.target instanceof Element &&
      event.target.closest("textarea, select, input:not([type=range]), [role=tab]");
    const altGraph = event.getModifierState("AltGraph");
    if (
      typing ||
      event.metaKey ||
      (!altGraph && (event.ctrlKey || (event.altKey && event.key.length > 1)))
    )
      return;
    const move = walks().find((each) => each.key === event.key);
    if (move) replay.walk(move.stride, move.way);
    else if (event.key === "Home" || event.key === "End")
      replay.go(event.key === "End" ? replay.last : 0);
    else return;
    event.preventDefault();
  });

  function landmarks() {
    const all = replay.reel.landmarks;
    const every = Math.ceil(all.filter(({ kind }) => kind === "round").length / MOST_NUMBERS);
    fill(
      ticks,
      all.map((each) => {
        const text = SIGNS[each.kind] ?? ((Number(each.name) - 1) % every ? "" : each.name);
        const tick = h("span", { class: `tick ${each.kind}` }, text);
        tick.style.left = `${(100 * each.step) / (replay.last || 1)}%`;
        return tick;
      }),
    );
    const places = all.map((each) => [each.step, `${SIGNS[each.kind] ?? ""} ${each.title}`.trim()]);
    fill(
      jump,
      h("option", { value: "", hidden: true }, "⚑"),
      options([[0, say("The start")], ...places, [replay.last, say("The end")]]),
    );
    slider.max = `${replay.last}`;
  }

  function render() {
    if (drawnFor !== replay.reel) landmarks();
    drawnFor = replay.reel;
    const { step, last, event } = replay;
    const { rounds, stops } = replay.reel.entries[step];
    const round = rounds[event === null ? stops.length : stops.indexOf(event)];
    where.textContent =
      event === null
        ? say("{round}, step {step} of {last}", { round, step, last })
        : say("{round}, step {step} of {last}, event {n} of {events}", {
            round,
            step,
            last,
            n: stops.indexOf(event) + 1,
            events: stops.length + 1,
          });
    slider.value = `${step}`;
    slider.setAttribute("aria-valuetext", where.textContent);
    if (document.activeElement !== jump) jump.value = "";
  }

  const controls = h("div", { class: "buttons" }, buttons, jump);
  return { element: h("div", { class: "timeline" }, ticks, slider, where, controls), render };
}
