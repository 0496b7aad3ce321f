// Starting a game or a campaign, from lists.

import { goToCampaign } from "page/campaign.js";
import { field, fill, folded, form, h, hint, input, once, options, submit } from "page/dom.js";
import {
  boardsAt,
  complaints,
  diceChoice,
  filesButton,
  group,
  numbered,
  partyChips,
  rulesetChoice,
} from "page/fields.js";
import { packOf } from "page/sent.js";
import { enter, recall, remember } from "page/tokens.js";
import { listed, nameOf, say } from "page/words.js";

const CAMPAIGN = "campaign:";

/** @param {Backend} backend @param {Library} library @param {Ruleset[]} rulesets */
export function newGame(backend, library, rulesets) {
  const [ruleset, dice] = [rulesetChoice(rulesets), diceChoice()];
  const [scenario, joining] = [h("select"), h("select")];
  const [title, others, ownScenario] = [input({ maxlength: 100 }), input(), input()];
  const [members, players, readings] = [h("div"), h("div", { class: "players" }), h("div")];
  const [usual, packNames, problem] = [hint(), hint(), complaints()];
  const diceField = field(say("Dice"), dice);
  const joiningField = field(say("Start the campaign at"), joining);
  const othersField = field(say("Others in the party, by name"), others);
  const [typing, go] = [h("div"), h("div", { class: "go" })];
  const own = h("a", { class: "button" }, say("Our own boards"));
  /** @type {string[]} */
  let chosen = [];
  /** @type {File[]} */
  let packs = [];
  /** Who plays each figure. @type {Map<string, HTMLInputElement>} */
  const playedBy = new Map();

  const rules = () => rulesets.find(({ id }) => id === ruleset.value) ?? rulesets[0];
  const campaign = () => rules().campaigns.find(({ id }) => CAMPAIGN + id === scenario.value);
  const questOf = (/** @type {string} */ id) => rules().scenarios.find((each) => each.id === id);
  const typed = () => others.value.split(",").map((name) => name.trim());
  const named = () => [...chosen, ...typed().filter(Boolean)];
  const party = () =>
    named().length ? named() : (questOf(campaign() ? joining.value : scenario.value)?.party ?? []);

  function chooseRuleset() {
    const { id, scenarios, campaigns, seats } = rules();
    /** @param {string} label @param {string[][]} pairs */
    const among = (label, pairs) => pairs.length > 0 && h("optgroup", { label }, options(pairs));
    /** @param {boolean} unlaid */
    const quests = (unlaid) =>
      scenarios
        .filter((each) => each.needs_layout === unlaid)
        .map((each) => [each.id, numbered(each.id, each.title)]);
    fill(
      scenario,
      among(say("Scenarios"), quests(false)),
      among(
        say("Campaigns"),
        campaigns.map((each) => [
          CAMPAIGN + each.id,
          say("Campaign: {title}", { title: each.title }),
        ]),
      ),
      among(say("To lay out from your book"), quests(true)),
    );
    if (questOf(recall(`scenario:${id}`))) scenario.value = recall(`scenario:${id}`);
    own.href = boardsAt({ game: id });
    fill(
      readings,
      rules().options.map((option) => {
        const select = h("select", { name: option.name }, options(Object.entries(option.readings)));
        select.value = option.default;
        return field(option.question, select);
      }),
    );
    [chosen, others.value] = [[], ""];
    // The box's own figures come before those of other boxes.
    const first = scenarios.flatMap((each) => each.party).filter((each) => each in seats);
    const ordered = { ...Object.fromEntries(first.map((each) => [each, ""])), ...seats };
    const hasList = Object.keys(seats).length > 0;
    fill(members, hasList ? partyChips(ordered, chosen, showParty) : othersField);
    fill(typing, hasList && othersField);
    chooseScenario();
  }

  function chooseScenario() {
    const chapters = campaign()?.scenarios ?? [];
    fill(joining, options(chapters.map((id) => [id, numbered(id, questOf(id)?.title ?? id)])));
    [joiningField.hidden, diceField.hidden] = [!campaign(), Boolean(campaign())];
    dice.meaning.hidden = diceField.hidden;
    showParty();
    showStart();
  }

  /** A quest that lacks its map leads to where that is laid, unless a pack may have it. */
  function showStart() {
    const href = boardsAt({ game: ruleset.value, name: scenario.value });
    const isUnlaid = questOf(scenario.value)?.needs_layout && !packs.length;
    const laying = h("a", { class: "button primary", href }, say("Lay out its map from your book"));
    fill(go, isUnlaid ? laying : submit(say("Start")));
  }

  function showParty() {
    const names = party().map((id) => nameOf(id, rules().seats));
    usual.textContent = named().length
      ? say("In this order: {names}", { names: listed(names) })
      : say("If you choose nobody: {names}", { names: listed(names) });
    usual.hidden = !names.length;
    for (const id of party()) if (!playedBy.has(id)) playedBy.set(id, input({ maxlength: 40 }));
    fill(
      players,
      party().map((id, place) =>
        field(say("Who plays {name}", { name: names[place] }), playedBy.get(id) ?? input()),
      ),
    );
    problem.show();
  }

  function seating() {
    const playerOf = (/** @type {string} */ id) => playedBy.get(id)?.value.trim() ?? "";
    const people = [...new Set(party().map(playerOf))].filter(Boolean);
    return people.map((name) => [name, party().filter((id) => playerOf(id) === name)]);
  }

  async function start() {
    const order = {
      ruleset: ruleset.value,
      scenario: ownScenario.value.trim() || (campaign() ? joining.value : scenario.value),
      party: seating().length ? party() : named(),
      players: Object.fromEntries(seating()),
      options: Object.fromEntries(
        [...readings.querySelectorAll("select")].map(({ name, value }) => [name, value]),
      ),
      packs: await Promise.all(packs.map(packOf)),
    };
    const label = { title: title.value.trim(), put_away: false };
    if (campaign()) {
      const whole = { ...order, campaign: campaign()?.id, title: label.title };
      const started = await library.startCampaign(whole);
      return "lines" in started ? problem.show(started) : goToCampaign(started.id);
    }
    const made = await library.create({ ...order, dice: dice.value });
    // The game is made, so a name that is not taken must not lose its links.
    if (label.title)
      await backend
        .game(made.id, made.tokens.referee)
        .label(label)
        .catch(() => {});
    await enter(made, "play");
  }

  /** @param {File[]} files */
  function choosePacks(files) {
    packs = files;
    packNames.textContent = listed(files.map(({ name }) => name));
    showStart();
  }

  ruleset.addEventListener("change", chooseRuleset);
  scenario.addEventListener("change", chooseScenario);
  scenario.addEventListener("change", () => remember(`scenario:${ruleset.value}`, scenario.value));
  joining.addEventListener("change", showParty);
  others.addEventListener("input", showParty);
  chooseRuleset();
  return h(
    "section",
    { class: "starting", "aria-label": say("New game") },
    form(
      once(start),
      field(say("Game"), ruleset),
      field(say("Scenario"), scenario),
      joiningField,
      group(say("Party"), usual, members),
      h("div", { class: "row" }, diceField, field(say("Name"), title)),
      dice.meaning,
      folded(
        say("Players, packs and options"),
        hint(say("Figures with the same player share one seat.")),
        players,
        typing,
        filesButton(say("Your own packs"), choosePacks),
        packNames,
        field(say("A scenario of your packs"), ownScenario),
        readings,
      ),
      problem.element,
      go,
    ),
    h("div", { class: "row" }, own),
  );
}
