// What went wrong at a table with real dice, and how each slip is mended by tapping.

import { answersTo, cardPicker, moveChip, realDice } from "page/answers.js";
import { chips } from "page/choices.js";
import { button, field, fill, form, h, hint, input, once, row, submit } from "page/dom.js";
import { prose } from "page/prose.js";
import { catchUpForm } from "page/referee.js";
import { say } from "page/words.js";

/** @import { Child } from "page/dom.js" */
/** @import { Hosted } from "page/hosted.js" */
/** @import { Replay } from "page/replay.js" */
/** @import { Tapping } from "page/tapping.js" */

/** @param {string} label @param {(typed: string) => unknown} send */
function typedLine(label, send) {
  const box = input({ required: true });
  return form(() => send(box.value), row(field(label, box), submit(say("Record it"))));
}

/** @param {Tapping} tapping @param {Play} play */
export function openSlips(tapping, { skips, redo, takes_new, returns, kind }) {
  const { replay, game, make } = tapping;
  const isReferee = game.summary.role === "referee";
  const close = () => replay.drawer.close();
  /** @param {string} key @param {string} title @param {() => Child} content */
  const slip = (key, title, content) =>
    button(title, () => replay.tallSheet(title, h("div", {}, content())), { "data-slip": key });
  /** @type {(line: string) => unknown} */
  const putBack = once(async (line) => {
    await game.add(game.backend.correct, { placements: [line], expect: game.summary.step });
    close();
  });
  const figures = replay.board.figures();
  const { own } = game.opened;
  const waiting = figures.filter(
    ({ figure }) => own.includes(figure) && !tapping.actors.includes(figure),
  );
  const untimely = waiting.map(({ figure }) => {
    const typing = typedLine(say("Its move"), (typed) => make(`${figure}: ${typed}`));
    return button(game.nameOf(figure), () => tapping.untimely(figure, typing), {
      "data-who": figure,
    });
  });
  const moved = figures.map((each) =>
    button(tapping.titleOf(each), () => tapping.relocate(each), { "data-who": each.figure }),
  );
  const slips = chips(
    skips.map((each) => moveChip(each, make)),
    redo &&
      slip("redo", say("The last roll was otherwise"), () =>
        realDice(redo, (faces) => make(`redo ${faces}`)),
      ),
    takes_new &&
      slip("new", say("A card that we lack"), () =>
        typedLine(say("The card's name"), (name) => make(`draw new ${name}`)),
      ),
    returns.length > 0 &&
      slip("return", say("A card goes back in its deck"), () => cardPicker(returns, putBack)),
    kind === "turn" &&
      untimely.length > 0 &&
      slip("untimely", say("Someone played out of turn"), () => chips(untimely)),
    isReferee &&
      moved.length > 0 &&
      slip("moved", say("A figure stands elsewhere"), () => chips(moved)),
    slip("amend", say("An earlier step was wrong"), () => latestSteps(replay)),
    isReferee && slip("gap", say("The record has a gap"), () => catchUpForm(game, close)),
  );
  replay.tallSheet(say("What went wrong?"), slips);
}

const LATEST = 6;

/** @param {Replay} replay */
function latestSteps(replay) {
  const steps = replay.reel.entries.flatMap(({ said, live }, step) =>
    said && live && step
      ? [button(`${step} · ${said}`, () => replay.mend?.(step), { "data-step": step })]
      : [],
  );
  const story = button(say("Find it in the story"), () => replay.open(replay.panels[0]));
  return chips(steps.slice(-LATEST).reverse(), story);
}

/**
 * Mend a step of a game with real dice. What would change, and what would be lost, is shown first.
 * @param {Replay} replay
 * @param {Hosted} game
 * @param {number} step
 */
export function amendForm(replay, game, step) {
  const expect = game.summary.step;
  const answers = h("div", {}, hint(say("Working it out…")));
  const instead = input();
  const stands = h("input", { type: "checkbox" });
  const asking = h(
    "div",
    {},
    hint(say("Recorded: {move}. What really happened?", { move: replay.reel.entries[step].said })),
    answers,
    form(
      () => preview([instead.value.trim()].filter(Boolean)),
      row(field(say("Type it, or nothing to leave it out"), instead), submit(say("Preview"))),
    ),
    h("label", { class: "tick-box" }, stands, say("That came first, and the step stands")),
  );
  const element = h("div", { "aria-live": "polite" }, asking);
  game.backend.question(step - 1).then((play) =>
    fill(
      answers,
      answersTo(play, (move) => preview([move])),
    ),
  );

  /** @param {object} order */
  async function write(order) {
    const { done } = await game.add(game.backend.amend, order);
    if (!done?.chores.length) return replay.drawer.close();
    const chores = done.chores.map((text) => h("li", {}, text));
    fill(
      element,
      h("h3", {}, say("Amended. On the real board:")),
      h("ul", { class: "differences" }, chores),
    );
  }

  /** @param {string[]} moves @param {string[]} given Answers to what is newly asked. */
  async function preview(moves, given = []) {
    const skip = !stands.checked;
    const order = { at: `${skip ? step : step - 1}`, expect, skip, moves, answers: given };
    const { lines, ok, asks } = await game.backend.previewAmendment(order);
    // Where a preview would show a secret, a seat can only ask.
    const mayAsk = ok || !game.summary.sees_all;
    const amend = button(
      say("Amend"),
      once(() => write(order)),
      { class: "primary" },
    );
    fill(
      element,
      row(
        mayAsk && amend,
        button(say("No, leave it"), () => fill(element, asking)),
      ),
      prose(lines),
      asks && typedLine(say("Its answer"), (typed) => preview(moves, [...given, typed])),
    );
  }

  return element;
}
