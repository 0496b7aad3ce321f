// Was it the dice, or us? The back end works in slices, and the page keeps the evidence.

import { button, download, field, fill, h, hint, once, options, row } from "page/dom.js";
import { prose } from "page/prose.js";
import { enter } from "page/tokens.js";
import { say } from "page/words.js";

/** @import { Hosted } from "page/hosted.js" */
/** @import { Replay } from "page/replay.js" */

const MINUTE = 60_000;

/** The way from a game that is over to its review. @param {Replay} replay */
export const toReview = (replay) =>
  button(say("Was it the dice, or us?"), () =>
    replay.open(replay.panels.find(({ id }) => id === "record") ?? replay.panel),
  );

/** @param {Replay} replay @param {Hosted} game @param {Backend} backend */
export function reviewSection(replay, game, backend) {
  const controls = h("div", { class: "row" });
  const bar = h("progress", { max: MINUTE, "aria-label": say("Working it out…") });
  const shown = h("div");
  const sides = h("select");
  const choosing = field(say("The chance of"), sides);
  const element = h("div", { class: "review" }, controls, shown);
  /** @type {Reviewed | null} */
  let found = null;
  let at = -1;
  /** The run under way. An earlier one stops as soon as it sees another. @type {object | null} */
  let running = null;

  sides.addEventListener("change", () => run(true));

  async function run(afresh = at !== game.summary.step) {
    const [own, began] = [{}, Date.now()];
    const { role, step } = game.summary;
    const side = sides.value || (["referee", "spectator"].includes(role) ? "" : role);
    if (afresh) [found, at] = [null, step];
    running = own;
    bar.removeAttribute("value");
    showControls();
    try {
      while (Date.now() - began < MINUTE && !found?.is_done) {
        const width = Math.max(300, Math.min(1200, element.clientWidth || 400));
        const evidence = found?.evidence ?? "";
        const next = await game.backend.review({ at: `${at}`, side, evidence, width });
        if (running !== own) return;
        if ("lines" in next) return fill(shown, prose(next));
        found = next;
        bar.value = Date.now() - began;
        show(next);
      }
    } finally {
      if (running === own) stop();
    }
  }

  function stop() {
    running = null;
    showControls();
  }

  function showControls() {
    const isCurrent = found && at === game.summary.step;
    const start = isCurrent ? say("Refine it for another minute") : say("Review the game");
    const saving = () => download("review.html", found?.html ?? "");
    fill(
      controls,
      running
        ? [bar, button(say("Stop"), stop, { "data-key": "run" })]
        : [
            !(isCurrent && found?.is_done) && button(start, () => run(), { "data-key": "run" }),
            found && button(say("Save this review"), saving),
          ],
    );
  }

  /** @param {Reviewed} review */
  function show({ finding, warnings, curve: [name, src], parts, side, sides: seats }) {
    if (seats.length !== sides.length) fill(sides, options(seats));
    sides.value = side;
    fill(
      shown,
      h("p", {}, h("strong", {}, finding)),
      warnings.map((text) => h("p", { class: "warning" }, text)),
      h("figure", {}, h("figcaption", { class: "hint" }, name), h("img", { src, alt: name })),
      parts.map(part),
    );
    if (seats.length && !choosing.isConnected) shown.before(choosing);
  }

  /** @param {ReviewPart} part */
  function part({ title, rows, items, notes }) {
    /** @param {string[]} texts @param {number} line */
    const cells = (texts, line) =>
      h(
        "tr",
        {},
        texts.map((text, n) => h(line && n ? "td" : "th", { class: n > 0 && "figures" }, text)),
      );
    return [
      h("h3", {}, title),
      rows.length > 0 &&
        h("div", { class: "scrolling", tabindex: 0 }, h("table", {}, rows.map(cells))),
      items.map(item),
      notes.map((text) => hint(text)),
    ];
  }

  /** @param {ReviewItem} each */
  function item(each) {
    const { mark, step, heading, lines, at, better } = each;
    const seeing = () => replay.go(better ? at : step);
    return [
      h("p", {}, h("strong", {}, `${mark}. ${heading}`), h("br"), lines.join(" ")),
      row(
        button(say("Show it on the board"), seeing, { "data-key": `see ${mark}` }),
        better &&
          button(say("Try the better move"), () => tryIt(each), { "data-key": `try ${mark}` }),
      ),
    ];
  }

  const tryIt = once(async (/** @type {ReviewItem} */ { at, step, better }) => {
    stop();
    const label = say("Step {step}, played better", { step });
    const seating = await game.backend.branch({ at: `${at}`, label, fresh_dice: false });
    const branch = backend.game(seating.id, seating.tokens.referee ?? game.token);
    await branch.move({ move: better, expect: at + 1 }, () => {});
    await enter(seating, "play");
  });

  showControls();
  return { element, render: showControls };
}
