// The front page's part that needs no game: a question in plain words, and the way to the judge.

import { chips } from "page/choices.js";
import { button, field, form, h, hint, row, submit } from "page/dom.js";
import { judgeAt, rulesetChoice, titleParts } from "page/fields.js";
import { replies } from "page/prose.js";
import { remember } from "page/tokens.js";
import { say } from "page/words.js";

/** An answer that no position shows leads to an empty board. @param {Reply} reply @param {string} game */
function asPosition({ script, move = "", rolls = "" }, game) {
  const href = judgeAt(script ? { script, move, rolls, ask: "judge" } : { game });
  const text = script ? say("Open it as a position") : say("Build your own position");
  return row(h("a", { class: `button ${script ? "primary" : ""}`, href }, text));
}

/** @param {string} title */
function titled(title) {
  const [series, name] = titleParts(title);
  return [series && h("small", {}, series, " "), name];
}

/** @param {Backend} backend @param {Ruleset[]} rulesets */
export function disputes(backend, rulesets) {
  const ruleset = rulesetChoice(rulesets);
  const question = h("textarea", {
    rows: 2,
    required: true,
    maxlength: 500,
    enterkeyhint: "search",
    class: "asking",
  });
  const answer = replies(undefined, (reply) => [
    asPosition(reply, ruleset.value),
    reply.choices?.length ? chips(hint(say("Or is it:")), reply.choices.map(nearRule)) : null,
  ]);
  for (const each of [ruleset, question]) each.addEventListener("input", () => answer.clear());
  question.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    question.form?.requestSubmit();
  });

  /** @param {[string, string]} rule */
  function nearRule([id, title]) {
    return button(title, () => answer.show(backend.ask(ruleset.value, id)), { "data-nearby": id });
  }

  /** A question that names a game is about that one, and its name is no part of what is asked. */
  function ask() {
    let asked = question.value;
    for (const { id, title } of rulesets) {
      const [series, name] = titleParts(title).map((part) => part.replace(/\W+/g, "\\W+"));
      const pattern = new RegExp(`\\b(${series}\\W+)?${name}\\b`, "i");
      if (pattern.test(asked)) [ruleset.value, asked] = [id, asked.replace(pattern, " ")];
    }
    remember("ruleset", ruleset.value);
    question.blur();
    return answer.show(backend.ask(ruleset.value, asked));
  }

  const starts = rulesets.map(({ id, title }) =>
    h("a", { class: "button", href: judgeAt({ game: id }), "data-judge": id }, titled(title)),
  );
  return [
    h(
      "section",
      {},
      h("h2", {}, say("Settle a dispute")),
      form(
        ask,
        field(say("Your question, in your own words"), question),
        row(field(say("Rules of"), ruleset), submit(say("Ask"))),
      ),
      answer.element,
    ),
    h("section", {}, h("h2", {}, say("Judge a position")), h("div", { class: "boxes" }, starts)),
  ];
}
