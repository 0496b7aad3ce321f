// What the judge's drawer has for a zone, a figure and an edge.

import { byVerb, chips, holdingsOf, searchable } from "page/choices.js";
import { button, fill, folded, h, hint } from "page/dom.js";
import { mentions } from "page/moves.js";
import { say, spoken } from "page/words.js";

/** @import { Tap } from "page/board.js" */
/** @import { Case } from "page/judge.js" */

const NO_TILE = ".";
const FEW = 3; // Attacks that a sheet leads with.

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
  function put({ id, name, spans }) {
    const start = area || `${x},${y}`;
    const prompt = area
      ? say("{name}: tap the zone that it leads to.", { name })
      : say("{name}: tap the opposite corner.", { name });
    /** @param {Tap} end */
    const finish = (end) =>
      judge.edit({ kind: "put", name: id, area: end.area, x: end.x, y: end.y, start });
    const act = () =>
      spans ? judge.awaitTap(prompt, finish) : judge.edit({ kind: "put", name: id, area, x, y });
    return button(name, act, { "data-put": id });
  }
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

/** What is held can be taken away, and the rest is searched or browsed.
 * @param {Case} judge @param {Detail[]} details */
export function detailSearch(judge, details) {
  /** @param {Detail} detail */
  const add = ({ line }) => judge.edit({ kind: "add", name: line });
  const [held, others] = [true, false].map((is) => details.filter((each) => each.held === is));
  /** @param {Detail & {text: string}} detail */
  const chip = (detail) => button(detail.text, () => add(detail));
  const every = others.map((each) => ({
    ...each,
    text: say("{kind}: {text}", { kind: each.group, text: each.name }),
  }));
  /** Its chips are made when it is opened, since there are hundreds. @param {string} group */
  function kind(group) {
    const own = others.filter((each) => each.group === group);
    const element = folded(group);
    const show = () => element.append(chips(own.map((each) => chip({ ...each, text: each.name }))));
    element.addEventListener("toggle", show, { once: true });
    return element;
  }
  /** @param {Detail} detail */
  const removable = (detail) =>
    button(`${detail.name} ✕`, () => add(detail), {
      class: "held",
      "aria-label": say("Remove {name}", { name: detail.name }),
    });
  const browsing = [
    chips(held.map(removable)),
    chips([...new Set(others.map(({ group }) => group))].map(kind)),
  ];
  return (
    details.length > 0 && searchable(say("Add a card, a skill, a wound…"), every, chip, browsing)
  );
}

/** @param {Case} judge @param {Position} position @param {Standing} figure @param {Standing["aims"][0]} aim */
function aiming(judge, position, figure, { name, line }) {
  /** @param {Tap} tapped */
  function finish({ area, figure: id, x, y }) {
    const there = position.standing.filter((each) => each.aims.length && each !== figure);
    const target = there.find((each) => (id ? each.id === id : area && each.area === area));
    /** @type {Record<string, string | number | undefined>} */
    const values = { area, figure: target?.word, x, y };
    const move = line.replace(/\{(\w+)\}/g, (gap, key) => `${values[key] ?? gap}`);
    return move.includes("{") ? judge.awaitTap(prompt, finish) : judge.rule(move);
  }
  const asked = { name: figure.name, what: name };
  const prompt = line.includes("{figure}")
    ? say("{name}: {what} Tap a figure.", asked)
    : say("{name}: {what} Tap the board.", asked);
  const act = () => (line.includes("{") ? judge.awaitTap(prompt, finish) : judge.rule(line));
  return button(name, act, { "data-aim": line });
}

/** @param {Case} judge @param {Position} position @param {Standing} figure */
export function figureSheet(judge, position, figure) {
  const { id, area, aims, details } = figure;
  const own = position.offers.filter(({ actor }) => actor === id);
  const offers = own.length
    ? own
    : position.offers.filter(({ move }) => mentions(move, id) || mentions(move, area));
  const rolled = offers.filter(({ move }) => position.rolled.includes(move));
  const others = offers.filter((each) => !rolled.includes(each));
  /** @param {Offer} offer */
  const chip = ({ move, text, said }) =>
    button(spoken(own.length ? said : text, move), () => judge.rule(move), {
      class: "move",
      "data-move": move,
    });
  /** @param {Offer} offer */
  const withOdds = (offer) =>
    h(
      "div",
      { class: "with-odds" },
      chip(offer),
      button(say("Odds"), () => judge.rule(offer.move, "odds"), {
        "aria-label": say("Odds: {move}", { move: offer.text }),
        "data-odds": offer.move,
      }),
    );
  const [shown, rest] = [rolled.slice(0, FEW), rolled.slice(FEW)];
  const count = { n: others.length + rest.length };
  return [
    chips(shown.map(withOdds)),
    chips(
      aims.map((each) => aiming(judge, position, figure, each)),
      button(say("Sight and route"), () => judge.about(figure), { "data-about": id }),
    ),
    detailSearch(judge, details),
    aims.length > 0 && count.n > 0
      ? folded(
          say("Other legal moves ({n})", count),
          chips(rest.map(withOdds)),
          byVerb(others, chip),
        )
      : byVerb([...rest, ...others], chip),
    judge.board.sheetOf(figure.name),
    holdingsOf(position.holdings[id]),
    chips(
      area && button(say("Add to this zone"), () => judge.tap({ area })),
      removal(judge, figure, say("Remove")),
    ),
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
