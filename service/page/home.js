// The front page's part that needs no game: a question in plain words, and the way to the judge.

import { field, form, h, row, submit } from "page/dom.js";
import { rulesetChoice } from "page/fields.js";
import { replies } from "page/prose.js";
import { address } from "page/site.js";
import { say } from "page/words.js";

/** @param {Record<string, string>} values */
const judgeAt = (values) => `${address("/judge")}#${new URLSearchParams(values)}`;

/** @param {Reply} reply */
function asPosition({ script, move = "", rolls = "" }) {
  const href = judgeAt({ script: script ?? "", move, rolls, ask: "judge" });
  return script && row(h("a", { class: "button primary", href }, say("Open it as a position")));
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
  const answer = replies(undefined, asPosition);
  for (const each of [ruleset, question]) each.addEventListener("input", () => answer.clear());
  question.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    question.form?.requestSubmit();
  });

  function ask() {
    question.blur();
    return answer.show(backend.ask(ruleset.value, question.value));
  }

  const starts = rulesets.map(({ id, title }) =>
    h("a", { class: "button", href: judgeAt({ game: id }), "data-judge": id }, title),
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
