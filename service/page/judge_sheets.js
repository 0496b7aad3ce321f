// What the judge's drawer has for a zone, a figure and an edge.

import { byVerb, chips, holdingsOf, searchable } from "page/choices.js";
import { button, fill, folded, h, hint } from "page/dom.js";
import { mentions } from "page/moves.js";
import { say } from "page/words.js";

/** @import { Tap } from "page/board.js" */
/** @import { Case } from "page/judge.js" */

const NO_TILE = ".";

/** @param {Case} judge @param {Border} border */
export const edgeSheet = (judge, { kinds }) => [
  chips(
    kinds.map(([line, text]) =>
      button(text, () => {
        judge.drawer.close();
        return judge.edit({ kind: "add", name: line });
      }),
    ),
  ),
];

/** @param {Case} judge @param {Standing} piece @param {string} text */
const removal = (judge, { id, name, area }, text) =>
  button(text, () => judge.edit({ kind: "take", name: id, area }), {
    "aria-label": say("Remove {name}", { name }),
    "data-take": id,
    "data-key": `take ${id}`,
  });

/**
 * What is there has a row of its own, so that nothing moves under a finger that taps twice.
 * @param {Case} judge
 * @param {Position} position
 * @param {Piece[]} pieces
 * @param {Tap} tapped
 */
export function zoneSheet(judge, position, pieces, { area = "", x = 0, y = 0 }) {
  if (!pieces.length) return [hint(say("Type this game's position as a script."))];
  const here = position.standing.filter((each) => area && each.area === area);
  /** @param {Piece} piece */
  const put = ({ id, name }) =>
    button(name, () => judge.edit({ kind: "put", name: id, area, x, y }), { "data-put": id });
  const groups = [...new Set(pieces.map(({ group }) => group))];
  const edges = position.borders.filter(({ zones }) => zones.includes(area));
  return [
    area &&
      h(
        "div",
        { class: "here" },
        here.map((each) =>
          removal(judge, each, `− ${each.name}${each.count > 1 ? ` ×${each.count}` : ""}`),
        ),
        !here.length && hint(say("Nothing is here yet.")),
      ),
    groups.map((group) => [
      h("h3", {}, group),
      chips(pieces.filter((each) => each.group === group).map(put)),
    ]),
    chips(edges.map((each) => button(titleOf(each), () => judge.tap({ border: each })))),
  ];
}

/** @param {Border} border */
export const titleOf = ({ zones: [a, b] }) => say("Between {a} and {b}", { a, b });

/** @param {Case} judge @param {Details} details */
export function detailSearch(judge, details = {}) {
  /** @param {{line: string, text: string}} detail */
  const chip = ({ line, text }) => button(text, () => judge.edit({ kind: "add", name: line }));
  const kinds = Object.entries(details);
  const every = kinds.flatMap(([kind, own]) =>
    own.map(([line, text]) => ({ line, text: say("{kind}: {text}", { kind, text }) })),
  );
  const browsing = kinds.map(([kind, own]) =>
    folded(kind, chips(own.map(([line, text]) => chip({ line, text })))),
  );
  return (
    every.length > 0 && searchable(say("Add a card, a skill, a wound…"), every, chip, browsing)
  );
}

/** @param {Case} judge @param {Position} position @param {Standing} figure */
export function figureSheet(judge, position, figure) {
  const { id, area } = figure;
  const own = position.offers.filter(({ actor }) => actor === id);
  const offers = own.length
    ? own
    : position.offers.filter(({ move }) => mentions(move, id) || mentions(move, area));
  /** @param {Offer} offer */
  const chip = (offer) =>
    button(offer.text, () => judge.rule(offer), { class: "move", "data-move": offer.move });
  return [
    byVerb(offers, chip),
    chips(
      button(say("Sight and route"), () => judge.about(figure)),
      area && button(say("Add to this zone"), () => judge.tap({ area })),
      removal(judge, figure, say("Remove")),
    ),
    detailSearch(judge, position.details[id]),
    judge.board.sheetOf(figure.name),
    holdingsOf(position.holdings[id]),
  ];
}

/**
 * The tiles as they lie. A tap turns one, and + adds one to its row or starts another.
 * @param {Case} judge
 * @param {Position} position
 * @param {string[]} codes
 */
export function tileSheet(judge, { tiles: rows }, codes) {
  const choosing = h("div");
  /** @param {string[][]} laid */
  function lay(laid) {
    const width = Math.max(...laid.map((row) => row.length));
    const padded = laid.map((row) => [...row, ...Array(width - row.length).fill(NO_TILE)]);
    return judge.edit({ kind: "tiles", name: padded.map((row) => row.join(" ")).join(" / ") });
  }
  /** @param {number} y @param {number} x @param {string} tile */
  const put = (y, x, tile) =>
    lay(
      (rows[y] ? rows : [...rows, []]).map((row, place) =>
        place === y ? row.toSpliced(x, 1, tile) : row,
      ),
    );
  /** @param {number} y @param {number} x */
  function slot(y, x) {
    /** @param {{text: string}} tile */
    const chip = ({ text }) => button(text, () => put(y, x, `${text}@0`), { "data-tile": text });
    const tiles = codes.map((text) => ({ text }));
    const choose = () =>
      fill(choosing, searchable(say("The tile's code"), tiles, chip, chips(tiles.map(chip))));
    const name = say("Add a tile in row {row}, column {column}", { row: y + 1, column: x + 1 });
    return button("+", choose, {
      "aria-label": name,
      "data-key": `${y} ${x}`,
      "data-slot": `${y} ${x}`,
    });
  }
  /** @param {string} tile @param {number} y @param {number} x */
  function laid(tile, y, x) {
    const [code, turn = "0"] = tile.split("@");
    const turned = `${code}@${(Number.parseInt(turn, 10) + 90) % 360}`;
    return button(`${code} ↻ ${turn}°`, () => put(y, x, turned), {
      "data-key": `${y} ${x}`,
      "data-laid": tile,
    });
  }
  return [
    [...rows, []].map((row, y) =>
      chips(
        row.map((tile, x) => (tile === NO_TILE ? slot(y, x) : laid(tile, y, x))),
        slot(y, row.length),
      ),
    ),
    choosing,
    hint(say("Tap a tile to turn it. Then tap the board's edges for its doors.")),
  ];
}
