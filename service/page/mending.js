// Corrections by moving pieces on the board: figures, tokens, and those that the record lacks.

import { chips, searchable } from "page/choices.js";
import { button, fill, h, hint, once } from "page/dom.js";
import { say } from "page/words.js";

/** @import { Tap } from "page/board.js" */
/** @import { Hosted } from "page/hosted.js" */
/** @import { Tapping } from "page/tapping.js" */

const BESIDE = 2; // On an open table, in its units.
const FEW = 24; // More spare pieces than these are searched.

/** @param {Hosted} game @param {Tap} tapped */
export const movableAt = ({ opened }, { figure, area = "" }) =>
  opened.movables.find((each) => !each.is_token && each.id === figure && each.area === area);

/** @param {Hosted} game @param {Tap} place */
export const tokensAt = ({ opened }, { area, x = 0, y = 0 }) =>
  opened.movables.filter(
    (each) =>
      each.is_token && (area ? each.area === area : Math.hypot(each.x - x, each.y - y) < BESIDE),
  );

/** Gives a function that records a correction, and closes the sheet. @param {Tapping} tapping */
export const correcting = ({ game, replay }) =>
  once(async (/** @type {string[]} */ placements) => {
    await game.add(game.backend.correct, { placements, expect: game.summary.step });
    replay.drawer.close();
  });

/** The next tap says where a piece really is. @param {Tapping} tapping @param {Movable} piece */
export function relocate(tapping, { id, name, area, relocations, removals }) {
  const correct = correcting(tapping);
  const counts = chips();
  let chosen = 0;
  /** @param {number} last */
  function count(last) {
    chosen = last;
    const keys = relocations.map((_, index) =>
      button(`${index + 1}`, () => count(index), { "aria-pressed": `${index === chosen}` }),
    );
    fill(counts, keys.length > 1 && [hint(say("How many?")), keys]);
  }
  count(relocations.length - 1);
  const removal =
    removals.length > 0 &&
    button(say("It is not on the board"), () => correct(removals[chosen]), { "data-gone": id });
  /** @param {Record<string, unknown>} place */
  const finish = (place) =>
    correct(
      relocations[chosen].map((line) => line.replace(/\{(\w+)\}/g, (_, gap) => `${place[gap]}`)),
    );
  const content = [
    hint(say("Tap where it really stands. This is recorded as a correction.")),
    counts,
    chips(removal),
  ];
  const title = area ? say("{who} in {zone}", { who: name, zone: area }) : name;
  tapping.awaitPlace(title, content, finish, id);
}

/** One of these is chosen, and then its place. @param {Tapping} tapping @param {Movable[]} pieces */
export function piecePicker(tapping, pieces) {
  const items = pieces.map((piece) => {
    const { name, area } = piece;
    return { piece, text: area ? say("{who} in {zone}", { who: name, zone: area }) : name };
  });
  /** @param {(typeof items)[0]} item */
  const chip = ({ piece, text }) =>
    button(text, () => relocate(tapping, piece), { "data-who": piece.id });
  const listed = chips(items.map(chip));
  return items.length > FEW
    ? searchable(say("A piece"), items, chip, listed)
    : h("div", {}, listed);
}
