// Branching from the point, the tree of branches, and two points side by side.

import { Board } from "page/board.js";
import { button, field, fill, form, h, hint, input, once, options, row, submit } from "page/dom.js";
import { prose } from "page/prose.js";
import { enter } from "page/tokens.js";
import { nameOf, say } from "page/words.js";

/** @import { Child } from "page/dom.js" */
/** @import { Hosted } from "page/hosted.js" */
/** @import { Panel, Replay } from "page/replay.js" */

/** @param {Replay} replay @param {Hosted} game @returns {Panel} */
export function branchPanel(replay, game) {
  const own = game.summary.id;
  const isReal = game.summary.dice === "table";
  const label = input();
  const dice = h(
    "select",
    {},
    options([
      ["", isReal ? say("Real dice and cards") : say("The same")],
      ["fresh", isReal ? say("Rolled by the computer") : say("Fresh")],
    ]),
  );
  const branching = submit("");
  const tree = h("div", { class: "tree" });
  const other = h("select");
  const point = input({ placeholder: say("41 or round:3") });
  const problem = h("div", { "aria-live": "polite" });
  const comparing = submit("");
  /** @type {Relative[]} */
  let relatives = [];

  /** A file's name is shown only if someone chose it. @param {Relative} relative */
  function titleOf(relative) {
    const { id, label, name, fork } = relative;
    const stem = name.replace(/\.jsonl$/, "");
    const n = relatives.filter((each) => each.fork !== null).indexOf(relative) + 1;
    const usual = fork === null ? say("The first game") : say("Branch {n}", { n });
    return (
      label || (id === own && game.summary.title) || (/^[\da-f]{16}$/.test(stem) ? usual : stem)
    );
  }

  async function branch() {
    const order = { at: `${replay.step}`, label: label.value, fresh_dice: Boolean(dice.value) };
    await enter(await game.backend.branch(order), "play");
  }

  async function compare() {
    const order = {
      at: `${replay.step}`,
      to: point.value.trim() || null,
      other: other.value,
      other_token: game.tokenFor(other.value) ?? "",
    };
    const found = await game.backend.compare(order);
    if ("lines" in found) return fill(problem, prose(found));
    fill(problem);
    const compared = [own, other.value].flatMap((id) => relatives.filter((each) => each.id === id));
    sideBySide(found, (found.swapped ? compared.toReversed() : compared).map(titleOf));
  }

  /** @param {Relative} relative */
  function twig(relative) {
    const { id, fork, step, outcome } = relative;
    const name = titleOf(relative);
    const steps =
      fork === null
        ? say("to step {step}", { step })
        : say("from step {fork}, to step {step}", { fork, step });
    return h(
      "li",
      {},
      id === own
        ? h("strong", {}, say("{name} (this one)", { name }))
        : h("a", { href: `/games/${id}` }, name),
      h("span", { class: "hint" }, ` ${steps}${outcome ? `, ${nameOf(outcome.result)}` : ""}`),
      twigs(relatives.filter((each) => each.parent === id && each.id !== id)),
    );
  }

  /** @param {Relative[]} games @returns {Child} */
  const twigs = (games) => games.length > 0 && h("ul", {}, games.map(twig));

  async function opened() {
    relatives = await game.backend.tree();
    /** @param {string} id */
    const isKnown = (id) => relatives.some((each) => each.id === id);
    fill(tree, twigs(relatives.filter(({ parent }) => !isKnown(parent))));
    fill(
      other,
      options(
        relatives.filter(({ id }) => game.tokenFor(id)).map((each) => [each.id, titleOf(each)]),
      ),
    );
    const parent = relatives.find(({ id }) => id === own)?.parent ?? "";
    other.value = isKnown(parent) && game.tokenFor(parent) ? parent : own;
  }

  function render() {
    branching.textContent = say("Branch after step {step}", { step: replay.step });
    comparing.textContent = say("Compare with step {step}", { step: replay.step });
  }

  const element = h(
    "div",
    {},
    h("h2", {}, say("Play it another way")),
    form(once(branch), field(say("Label"), label), field(say("Dice"), dice), branching),
    h("h2", {}, say("The tree")),
    tree,
    h("h2", {}, say("Compare two points")),
    form(
      compare,
      row(field(say("Other game"), other), field(say("Its point, or its end"), point)),
      comparing,
    ),
    problem,
  );
  return { id: "branch", name: say("Branch"), element, render, opened };
}

/** @param {Compared} compared @param {string[]} names */
function sideBySide({ steps, frames, differences }, names) {
  const sides = frames.map((frame, index) => {
    const board = new Board();
    const differing = frame.sheets.filter(([, rows]) =>
      rows.some(([, , before]) => before !== null),
    );
    /** @type {Sheet[]} */
    const sheets = differing.map(([title, rows]) => [
      title,
      rows.map(([label, value, before]) => [label, value, before === null ? null : ""]),
    ]);
    // Once the dialog gives it a width. Each sheet is there twice, so neither is a landmark.
    queueMicrotask(() => {
      board.show({ ...frame, sheets });
      for (const each of board.sheets.children) each.removeAttribute("aria-label");
    });
    /** @param {Element} part */
    const titled = (part) =>
      h(
        "section",
        {},
        h("h3", {}, say("{game}, step {step}", { game: names[index], step: steps[index] })),
        part,
      );
    return [titled(board.element), differing.length > 0 && titled(board.sheets)];
  });
  const listed = differences.length
    ? h(
        "ul",
        { class: "differences" },
        differences.map((text) => h("li", {}, text)),
      )
    : hint(say("No difference."));
  /** @param {number} part */
  const pair = (part) =>
    h(
      "div",
      { class: "pair" },
      sides.map((side) => side[part]),
    );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      "aria-label": say("Comparison"),
      onkeydown: (event) => event.stopPropagation(),
    },
    h(
      "div",
      { class: "over" },
      h("h2", {}, say("What differs")),
      button(say("Close"), () => dialog.close()),
    ),
    pair(0),
    listed,
    pair(1),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
