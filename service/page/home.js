// The front page's part that needs no game: a question in plain words, and the way to the judge.

import { field, form, h, row, submit } from "page/dom.js";
import { judgeAt, rulesetChoice, titleParts } from "page/fields.js";
import { replies } from "page/prose.js";
import { remember } from "page/tokens.js";
import { folding, say } from "page/words.js";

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
  const answer = replies(undefined, (reply) => asPosition(reply, ruleset.value));
  for (const each of [ruleset, question]) each.addEventListener("input", () => answer.clear());
  question.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    question.form?.requestSubmit();
  });

  /** A question that names a game is about that one. */
  function ask() {
    const words = (/** @type {string} */ text) =>
      ` ${folding(text)
        .match(/[\p{L}\d]+/gu)
        ?.join(" ")} `;
    const named = rulesets.find(({ title }) =>
      words(question.value).includes(words(titleParts(title)[1])),
    );
    ruleset.value = named?.id ?? ruleset.value;
    remember("ruleset", ruleset.value);
    question.blur();
    return answer.show(backend.ask(ruleset.value, question.value));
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
