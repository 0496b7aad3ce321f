// The front page: the way to the judge and, for the operator, new games and the list of them.

import {
  button,
  field,
  fill,
  folded,
  form,
  h,
  hint,
  input,
  once,
  options,
  row,
  submit,
} from "page/dom.js";
import { disputes } from "page/home.js";
import { withCode } from "page/prose.js";
import { readFragment } from "page/replay.js";
import { listen } from "page/screen.js";
import { packOf } from "page/sent.js";
import { deleting } from "page/site.js";
import { enter, layoutKey, OPERATOR, recall, remember } from "page/tokens.js";
import { dateOf, listed, nameOf, say } from "page/words.js";

/** @import { Show } from "page/main.js" */

const PAGE = 30;

/** @param {string} text */
const names = (text) =>
  text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);

/** @param {Backend} backend @param {Show} show */
export async function lobbyPage(backend, show) {
  const token = readFragment().token || recall(OPERATOR);
  history.replaceState(null, "", location.pathname); // It opens every game, so it stays out of links.
  listen("hashchange", () => location.reload());
  const rulesets = await backend.rulesets();
  const main = h("main", { class: "lobby" }, disputes(backend, rulesets));
  show(say("Referee and flight recorder"), main);
  const library = backend.library(token);
  const listing = token && (await library.list(0, PAGE));
  if (!listing) return main.append(signIn(Boolean(token)));
  remember(OPERATOR, token);
  const boxed = await library.rulesets();
  main.append(gameList(library, listing, boxed), newGame(backend, library, boxed));
}

/** @param {boolean} wasRefused */
function signIn(wasRefused) {
  const link = input({ type: "password", required: true });
  const open = () => location.assign(`#${link.value.trim().split("#").at(-1)}`);
  return h(
    "section",
    {},
    h("h2", {}, say("Host games")),
    wasRefused &&
      h(
        "p",
        { class: "problem" },
        say(
          "That is not the operator's present link. It changes when the service is started again.",
        ),
      ),
    hint(
      withCode(
        say(
          "To play, open the link that your host gave you. To host, give the link that `deadreckon serve` printed.",
        ),
      ),
    ),
    form(open, row(field(say("The operator's link"), link), submit(say("Open")))),
  );
}

/** @param {Backend} backend @param {Library} library @param {Ruleset[]} rulesets */
function newGame(backend, library, rulesets) {
  const ruleset = h("select", {}, options(rulesets.map(({ id, title }) => [id, title])));
  const [scenario, dice] = [
    h("select"),
    h(
      "select",
      {},
      options([
        ["sealed", say("Sealed: provable afterwards")],
        ["table", say("Real dice and cards")],
        ["seeded", say("Seeded")],
      ]),
    ),
  ];
  const title = input({ maxlength: 100 });
  const party = input({ placeholder: say("the usual ones") });
  const members = h("div", { class: "moves" });
  const known = () => Object.entries(rulesets[ruleset.selectedIndex].seats);
  party.addEventListener("input", listMembers);

  /** Each chip puts its name in the box, or takes it out. */
  function listMembers() {
    const chosen = names(party.value);
    /** @param {string} name */
    function toggle(name) {
      const others = chosen.filter((each) => each !== name);
      party.value = (chosen.includes(name) ? others : [...others, name]).join(", ");
      listMembers();
    }
    fill(
      members,
      known().map(([id, name]) =>
        button(name, () => toggle(name), {
          "aria-pressed": `${chosen.includes(name)}`,
          "data-member": id,
        }),
      ),
    );
  }

  const players = h("textarea", {
    rows: 2,
    placeholder: say("NAME = FIGURE, FIGURE"),
    spellcheck: "false",
  });
  const packs = h("input", { type: "file", multiple: true });
  const ownScenario = input();
  const readings = h("div");

  function choose() {
    const chosen = rulesets[ruleset.selectedIndex];
    fill(
      scenario,
      options(
        chosen.scenarios.map(({ id, title, needs_layout }) => [
          id,
          needs_layout && !recall(layoutKey(chosen.id, id))
            ? say("{title} (needs your layout)", { title })
            : title,
        ]),
      ),
    );
    fill(
      readings,
      chosen.options.map((option) => {
        const select = h("select", { name: option.name }, options(Object.entries(option.readings)));
        select.value = option.default;
        return field(option.question, select);
      }),
    );
    party.value = "";
    listMembers();
  }

  async function start() {
    const seats = players.value
      .split("\n")
      .filter((line) => line.trim())
      .map((line) => line.split("="));
    const layout = !ownScenario.value.trim() && recall(layoutKey(ruleset.value, scenario.value));
    const seating = await library.create({
      ruleset: ruleset.value,
      scenario: ownScenario.value.trim() || scenario.value,
      dice: dice.value,
      party: names(party.value).map(
        (typed) => known().find(([, name]) => name === typed)?.[0] ?? typed,
      ),
      players: Object.fromEntries(
        seats.map(([name, figures = ""]) => [name.trim(), names(figures)]),
      ),
      options: Object.fromEntries(
        [...readings.querySelectorAll("select")].map(({ name, value }) => [name, value]),
      ),
      packs: await Promise.all([
        ...(layout ? [{ name: `${scenario.value}.toml`, text: layout }] : []),
        ...[...(packs.files ?? [])].map(packOf),
      ]),
    });
    const named = { title: title.value.trim(), put_away: false };
    // The game is made, so a name that is not taken must not lose its links.
    if (named.title)
      await backend
        .game(seating.id, seating.tokens.referee)
        .label(named)
        .catch(() => {});
    await enter(seating, "play");
  }

  ruleset.selectedIndex = Math.max(
    0,
    rulesets.findIndex(({ id }) => id === recall("ruleset")),
  );
  ruleset.addEventListener("change", choose);
  choose();
  const log = h("input", { type: "file" });
  log.addEventListener("change", async () => {
    for (const file of log.files ?? []) await enter(await library.upload(file), "story");
  });
  const more = folded(
    say("Players, packs and options"),
    field(say("Players with several figures, one a line"), players),
    field(say("Your own packs"), packs),
    field(say("A scenario of your packs"), ownScenario),
    readings,
  );
  return h(
    "section",
    {},
    h("h2", {}, say("Start a game")),
    form(
      once(start),
      row(field(say("Game"), ruleset), field(say("Scenario"), scenario)),
      field(say("Party"), party),
      members,
      row(field(say("Dice"), dice), field(say("The game's name"), title)),
      more,
      submit(say("Start")),
    ),
    field(say("Or host a log that you have"), log),
  );
}

/** @param {Library} library @param {Listing} first @param {Ruleset[]} rulesets */
function gameList(library, first, rulesets) {
  const [list, away] = [h("ul", { class: "games" }), h("ul", { class: "games" })];
  const archive = folded(say("Games put away"), away);
  let count = 0;
  const more = button(say("More"), async () => add(await library.list(count, PAGE)));

  /** @param {Summary} game */
  function item({ id, name, title, label, ruleset, scenario, round, outcome, seats, played_at }) {
    const rules = rulesets.find((each) => each.id === ruleset);
    const quest = rules?.scenarios.find((each) => each.id === scenario)?.title ?? scenario;
    const ownName = name.startsWith(id) ? "" : name.replace(/\.jsonl$/, "");
    const heading = title || label || ownName || quest || rules?.title;
    const facts = [
      rules?.title ?? ruleset,
      quest !== heading && quest,
      dateOf(played_at),
      listed(Object.keys(seats).map((each) => nameOf(each, rules?.seats))),
      outcome ? nameOf(outcome.result) : say("round {round}", { round }),
    ];
    const link = h(
      "a",
      { href: `/games/${id}` },
      h("strong", {}, heading),
      hint(facts.filter(Boolean).join(" · ")),
    );
    return h("li", {}, link);
  }

  /** @param {Listing | null} listing */
  function add(listing) {
    if (!listing) return location.reload();
    const { games, unreadable, total } = listing;
    for (const game of games) (game.put_away ? away : list).append(item(game));
    list.append(
      ...unreadable.map(({ id, name, problem }) => h("li", {}, name, hint(problem), deleting(id))),
    );
    count += games.length + unreadable.length;
    more.hidden = count >= total;
    archive.hidden = !away.children.length;
  }

  add(first);
  return h(
    "section",
    {},
    h("h2", {}, say("Games")),
    count ? list : hint(say("None yet.")),
    archive,
    more,
  );
}
