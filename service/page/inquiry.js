// Choosing a move or a question, and getting its ruling and its odds.

import { chips, dicePad } from "page/choices.js";
import { button, field, fill, folded, form, h, input, options, row, submit } from "page/dom.js";
import { glossary, replies } from "page/prose.js";
import { say } from "page/words.js";

/** @import { Board } from "page/board.js" */

/** @param {string} text */
const partsOf = (text) =>
  text
    .split(";")
    .map((part) => part.trim())
    .filter(Boolean);

/**
 * @param {Board} board
 * @param {(inquiry: Inquiry) => Promise<Reply>} inquire
 * @param {(kind: string) => void} onchange Hears of each inquiry, and of each change to the question.
 */
export function inquiryForm(board, inquire, onchange = () => {}) {
  const answer = replies(board, followUp);
  const move = input();
  const legal = h("select");
  const given = { rolls: input(), draws: input(), answers: input() };
  const boxes = Object.entries({ move, ...given });
  const help = h("div");
  /** @type {Offer[]} */
  let offered = [];
  /** @type {"judge" | "odds"} */
  let latest = "judge";

  /** A ruling goes as soon as its question changes. */
  function changed() {
    latest = "judge";
    answer.clear();
    onchange("");
  }

  for (const [, box] of boxes) box.addEventListener("input", changed);
  legal.addEventListener("change", () => {
    restore({ move: offered.find((each) => each.move === legal.value)?.text ?? "" });
    changed();
  });

  /** @param {"judge" | "odds"} kind */
  function ask(kind) {
    const typed = move.value.trim();
    const text = offered.find((each) => each.text === typed)?.move ?? typed;
    const supposed = Object.entries(given).map(([name, box]) => [name, partsOf(box.value)]);
    latest = kind;
    onchange(kind);
    return show(inquire({ kind, text, given: Object.fromEntries(supposed) }));
  }

  /** The answer comes to the top, where it is seen. @param {Promise<Reply>} coming */
  function show(coming) {
    answer.element.closest(".scroll")?.scrollTo(0, 0);
    return answer.show(coming);
  }

  /** The roll or the choice that a ruling waits for. @param {Reply} reply */
  function followUp({ pad, choices = [] }) {
    /** @param {HTMLInputElement} box @param {string} text */
    function give(box, text) {
      box.value = [...partsOf(box.value), text].join("; ");
      return ask(latest);
    }
    const odds = () => button(say("Get the odds"), () => ask("odds"));
    const answers = choices.map(([, text]) => button(text, () => give(given.answers, text)));
    return [
      pad && dicePad(pad, (faces) => give(given.rolls, faces)),
      chips(answers, latest === "judge" && (pad || answers.length > 0) && odds()),
    ];
  }

  /** @param {Offer[]} offers @param {Forms} facts */
  function suggest(offers, facts) {
    offered = offers;
    fill(
      legal,
      options([["", offers.length ? say("Choose…") : say("No move")]]),
      options(offers.map((each) => [each.move, each.text])),
    );
    fill(help, glossary(say("Questions that you can ask"), facts));
  }

  /** @param {Record<string, string>} saved */
  function restore(saved) {
    for (const [name, box] of boxes) box.value = saved[name] ?? "";
  }

  const supposing = folded(
    say("What came up, if you know"),
    row(
      field(say("Dice"), given.rolls),
      field(say("Cards"), given.draws),
      field(say("Choices"), given.answers),
    ),
  );
  const asking = form(
    () => ask("judge"),
    row(field(say("Move or question"), move), field(say("Legal moves"), legal)),
    row(
      submit(say("Get the ruling")),
      button(say("Get the odds"), () => ask("odds")),
    ),
    supposing,
    help,
  );
  return {
    element: h("div", {}, answer.element, asking),
    ask,
    suggest,
    values: () => Object.fromEntries(boxes.map(([name, box]) => [name, box.value])),
    restore,
    clear: answer.clear,
    show,
    /** @param {Offer} offer */
    rule(offer) {
      restore({ move: offer.text });
      return ask("judge");
    },
  };
}
