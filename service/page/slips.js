// What went wrong at a table with real dice, and how each slip is mended by tapping.

import { answersTo, cardPicker, moveChip, realDice } from "page/answers.js";
import { chips } from "page/choices.js";
import { button, field, fill, form, h, hint, input, once, row, submit } from "page/dom.js";
import { correcting, piecePicker } from "page/mending.js";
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
export function openSlips(tapping, play) {
  const { skips, redo, takes_new, new_values, returns, kind, unasked } = play;
  const { replay, game, make } = tapping;
  const isReferee = game.summary.role === "referee";
  const close = () => replay.drawer.close();
  /** @param {string} key @param {string} title @param {() => Child} content */
  const slip = (key, title, content) =>
    button(title, () => replay.tallSheet(title, h("div", {}, content())), { "data-slip": key });
  const correct = correcting(tapping);
  const figures = replay.board.figures();
  const { own, movables, spares } = game.opened;
  const waiting = figures.filter(
    ({ figure }) => own.includes(figure) && !tapping.actors.includes(figure),
  );
  const untimely = waiting.map(({ figure }) => {
    const typing = typedLine(say("Its move"), (typed) => make(`${figure}: ${typed}`));
    return button(game.nameOf(figure), () => tapping.untimely(figure, typing), {
      "data-who": figure,
    });
  });
  const slips = chips(
    skips.map((each) => moveChip(each, make)),
    unasked.length > 0 &&
      button(say("The enemy did less"), () => forgotten(tapping, play), { "data-slip": "unasked" }),
    redo &&
      slip("redo", say("The last roll was otherwise"), () =>
        realDice(redo, (faces) => make(`redo ${faces}`)),
      ),
    (takes_new || new_values) &&
      slip("new", say("A card that we lack"), () =>
        takes_new
          ? typedLine(say("The card's name"), (name) => make(`draw new ${name}`))
          : newCard(new_values, make),
      ),
    returns.length > 0 &&
      slip("return", say("A card goes back in its deck"), () =>
        cardPicker(returns, (line) => correct([line])),
      ),
    kind === "turn" &&
      untimely.length > 0 &&
      slip("untimely", say("Someone played out of turn"), () => chips(untimely)),
    movables.length > 0 &&
      slip("moved", say("A piece stands elsewhere"), () => piecePicker(tapping, movables)),
    spares.length > 0 &&
      slip("missing", say("A piece is missing"), () => piecePicker(tapping, spares)),
    slip("amend", say("An earlier step was wrong"), () => latestSteps(replay)),
    isReferee && slip("gap", say("The record has a gap"), () => catchUpForm(game, close)),
  );
  slips.classList.add("slips");
  replay.tallSheet(say("What went wrong?"), slips);
}

/** One that is held or played, with no draw on the record.
 * @param {string} example @param {Tapping["make"]} make */
function newCard(example, make) {
  const [name, values] = [input({ required: true }), input({ required: true, value: example })];
  return form(
    () => make(`values new ${name.value} ${values.value}`),
    field(say("The card's name"), name),
    row(field(say("Its values"), values), submit(say("Record it"))),
  );
}

/** What the enemy did on the record, and not on the table: first what, and then who.
 * @param {Tapping} tapping @param {Play} play */
function forgotten(tapping, { unasked, skips_zones }) {
  const { replay, game, make } = tapping;
  const enemies = replay.board.figures().filter(({ isEnemy }) => isEnemy);
  /** @param {Offer} offer */
  function choose({ move, text }) {
    const named = [...new Set(enemies.map(({ figure }) => figure))].map((id) =>
      button(game.nameOf(id), () => make(`${move} "${id}"`), { "data-who": id }),
    );
    const every = button(say("All of them"), () => make(move), { "data-move": move });
    if (!skips_zones) return replay.tallSheet(text, chips(every, named));
    const content = [chips(every, named), hint(say("Or tap the zone in which they stood."))];
    return tapping.awaitPlace(text, content, ({ area }) => make(`${move} ${area}`));
  }
  const kinds = unasked.map((each) =>
    button(each.text, () => choose(each), { "data-skip": each.move }),
  );
  replay.tallSheet(say("The enemy did less"), chips(kinds));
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
    const reply = await game.backend.previewAmendment(order);
    const { ok, asks } = reply;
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
      prose(reply),
      asks && typedLine(say("Its answer"), (typed) => preview(moves, [...given, typed])),
    );
  }

  return element;
}
