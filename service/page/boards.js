// The group's own boards and tile faces: which there are, and the way to draw one.

import { chips, searchable } from "page/choices.js";
import { field, fill, folded, h, hint } from "page/dom.js";
import { boardsAt, numbered, rulesetChoice } from "page/fields.js";
import { prose } from "page/prose.js";
import { listen } from "page/screen.js";
import { OPERATOR, recall } from "page/tokens.js";
import { say } from "page/words.js";
import { Bench } from "page/workshop.js";

/** @import { Children } from "page/dom.js" */
/** @import { Show } from "page/main.js" */

/** @param {string} game @param {Subject[]} subjects */
function listOf(game, subjects) {
  /** @param {Subject} subject */
  const link = ({ plan, name, title }) =>
    h(
      "a",
      { class: "button", href: boardsAt({ game, plan, name }), "data-subject": name || plan },
      numbered(name, title),
    );
  /** @param {Subject["state"]} state @param {boolean} [isFace] */
  const those = (state, isFace) =>
    subjects.filter((each) => each.state === state && (isFace ?? each.is_face) === each.is_face);
  /** @param {string} title @param {Subject[]} own @param {Children} rest */
  const part = (title, own, ...rest) =>
    own.length > 0 && h("section", {}, h("h2", {}, title), rest, chips(own.map(link)));
  const shipped = those("shipped").map((each) => ({ ...each, text: each.title }));
  if (!subjects.length) return h("section", {}, hint(say("This game has no board to draw.")));
  return [
    part(say("Make a new one"), those("new")),
    part(say("In your box"), those("kept"), hint(say("Every new game uses these."))),
    part(say("To lay out from your book"), those("lacking", false)),
    part(say("Tile faces that we lack"), those("lacking", true)),
    shipped.length > 0 &&
      h(
        "section",
        {},
        folded(
          say("Mend one of ours"),
          searchable(say("A quest or a tile"), shipped, link, chips(shipped.map(link))),
        ),
      ),
  ];
}

/** @param {Backend} backend @param {Show} show */
export async function boardsPage(backend, show) {
  const rulesets = await backend.rulesets();

  /** Show what the address names. */
  async function follow() {
    const address = location.hash;
    const { game, plan, name, after } = Object.fromEntries(new URLSearchParams(address.slice(1)));
    const ruleset = rulesetChoice(rulesets);
    if (rulesets.some(({ id }) => id === game)) ruleset.value = game;
    const workshop = backend.workshop(ruleset.value, recall(OPERATOR));
    const subjects = await workshop.subjects();
    if (address !== location.hash) return;
    /** @param {Subject} each */
    const isNamed = (each) => each.name === (name ?? "") && (plan ? each.plan === plan : name);
    const subject = Array.isArray(subjects) && subjects.find(isNamed);
    if (subject) {
      const bench = new Bench(workshop, ruleset.value, subject, after ?? "");
      show(
        subject.is_face && name ? say("Tile {code}", { code: name }) : subject.title,
        bench.element,
      );
      return bench.draw();
    }
    ruleset.addEventListener("change", () => location.replace(boardsAt({ game: ruleset.value })));
    const main = h("main", { class: "lobby" });
    fill(
      main,
      field(say("Game"), ruleset),
      Array.isArray(subjects) ? listOf(ruleset.value, subjects) : prose(subjects),
    );
    show(say("Our own boards"), main);
  }

  listen("hashchange", follow);
  await follow();
}
