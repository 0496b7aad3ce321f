// The operator's games, each under its campaign, and what can be done to one without opening it.

import { goToCampaign, isCampaign } from "page/campaign.js";
import { afterWarning } from "page/choices.js";
import { button, field, fill, folded, form, h, hint, input, once, row, submit } from "page/dom.js";
import { complaints, filesButton } from "page/fields.js";
import { deleting } from "page/site.js";
import { enter } from "page/tokens.js";
import { dateOf, listed, nameOf, say } from "page/words.js";

/** @import { Children } from "page/dom.js" */

export const PAGE = 30;

/** @param {string} href @param {string} name @param {string} state @param {unknown[]} facts */
const entry = (href, name, state, facts) =>
  h(
    "a",
    { href },
    h("strong", {}, name),
    " ",
    h("span", { class: "state" }, state),
    hint(facts.filter(Boolean).join(" · ")),
  );

/** @param {Summary} game @param {Ruleset[]} rulesets */
function described({ id, name, title, label, ruleset, scenario }, rulesets) {
  const rules = rulesets.find((each) => each.id === ruleset);
  const quest = rules?.scenarios.find((each) => each.id === scenario)?.title ?? scenario;
  const ownName = name.startsWith(id) ? "" : name.replace(/\.jsonl$/, "");
  return { rules, quest, heading: title || label || ownName || quest || rules?.title || ruleset };
}

/** @param {Summary} game @param {Ruleset[]} rulesets */
function gameLink(game, rulesets) {
  const { id, ruleset, round, outcome, seats, played_at, parent } = game;
  const { rules, quest, heading } = described(game, rulesets);
  const playing = round ? say("round {round}", { round }) : say("not begun");
  const view = !outcome && game.dice === "table" ? "#&view=play" : "";
  return entry(`/games/${id}${view}`, heading, outcome ? nameOf(outcome.result) : playing, [
    rules?.title ?? ruleset,
    quest !== heading && quest,
    parent && say("a branch"),
    dateOf(played_at),
    listed(Object.keys(seats).map((each) => nameOf(each, rules?.seats))),
  ]);
}

/** The way back into the game that was played last. @param {Listing} listing @param {Ruleset[]} rulesets */
export function lastGame({ games }, rulesets) {
  const game = games.find(({ outcome, put_away }) => !outcome && !put_away);
  if (!game) return "";
  const link = h("div", { class: "games" }, gameLink(game, rulesets));
  return h("section", {}, h("h2", {}, say("Go on with your game")), link);
}

/** @param {Backend} backend @param {string} token @param {Listing} first @param {Ruleset[]} rulesets */
export function gameList(backend, token, first, rulesets) {
  const library = backend.library(token);
  const [list, away] = [h("ul", { class: "games" }), h("ul", { class: "games" })];
  const archive = folded(say("Games put away"), away);
  const more = button(say("More"), () => load(pages.length + 1));
  const [none, problem] = [hint(say("None yet.")), complaints()];
  let pages = [first];

  /** Read from the start, since a game that was changed has moved up. @param {number} count */
  async function load(count = pages.length) {
    const offsets = Array.from({ length: count }, (_, page) => page * PAGE);
    const read = await Promise.all(offsets.map((offset) => library.list(offset, PAGE)));
    pages = read.filter((each) => each !== null);
    return pages.length ? draw() : location.reload();
  }

  /**
   * @param {Element} link
   * @param {string} name
   * @param {Label} label
   * @param {(label: Label) => Promise<unknown>} relabel
   * @param {Children} rest
   */
  function withMenu(link, name, { title, put_away }, relabel, ...rest) {
    const menu = h("div", { class: "menu", hidden: true });
    const box = input({ value: title, maxlength: 100 });
    const write = (/** @type {Label} */ label) => relabel(label).then(() => load());
    function toggle() {
      menu.hidden = !menu.hidden;
      opener.setAttribute("aria-expanded", `${!menu.hidden}`);
      menu.scrollIntoView({ block: "nearest" });
    }
    const opener = button("⋯", toggle, {
      "aria-label": say("More for {name}", { name }),
      "aria-expanded": "false",
      "data-key": link.getAttribute("href"),
    });
    const moving = put_away ? say("Bring it back to the list") : say("Put it away");
    fill(
      menu,
      form(
        () => write({ title: box.value, put_away }),
        row(field(say("Name"), box), submit(say("Rename"))),
      ),
      row(button(moving, () => write({ title, put_away: !put_away }), { "data-away": true })),
      rest,
    );
    return [h("div", { class: "entry" }, link, opener), menu];
  }

  /** @param {Summary} game */
  function gameItem(game) {
    const own = backend.game(game.id, token);
    const abandoning =
      !game.outcome &&
      afterWarning(
        say("Abandon the game"),
        say("It ends for everyone, for good, and its secrets are shown."),
        once(() => own.abandon({}, () => {}).then(() => load())),
      );
    const { heading } = described(game, rulesets);
    return h(
      "li",
      {},
      withMenu(gameLink(game, rulesets), heading, game, own.label, abandoning, deleting(game.id)),
    );
  }

  /** @param {ListedCampaign} campaign @param {Summary[]} games */
  function campaignItem(campaign, games) {
    const { id, title, ruleset, state, players, played_at } = campaign;
    const link = entry(`/campaigns/${id}`, title, say("campaign"), [
      rulesets.find((each) => each.id === ruleset)?.title ?? ruleset,
      dateOf(played_at),
      listed(players),
      state,
    ]);
    const own = games.length > 0 && h("ul", { class: "games" }, games.map(gameItem));
    return h(
      "li",
      {},
      withMenu(
        link,
        title,
        campaign,
        library.campaign(id).label,
        deleting(id, say("Delete the campaign")),
      ),
      own,
    );
  }

  function draw() {
    const games = pages.flatMap((each) => each.games);
    const campaigns = pages.flatMap((each) => each.campaigns);
    const unreadable = pages.flatMap((each) => each.unreadable);
    /** One that was put away is listed with those that were. @param {Summary} game */
    const campaignOf = ({ id, campaign, put_away }) =>
      campaigns.find(
        (each) => (each.id === campaign || each.games.includes(id)) && (each.put_away || !put_away),
      );
    const items = [
      ...games
        .filter((game) => !campaignOf(game))
        .map((game) => ({ ...game, element: gameItem(game) })),
      ...campaigns.map((each) => {
        const own = games.filter((game) => campaignOf(game) === each);
        const played_at = [each, ...own].map(({ played_at }) => played_at).sort();
        return { ...each, played_at: played_at.at(-1) ?? "", element: campaignItem(each, own) };
      }),
    ].sort((one, two) => two.played_at.localeCompare(one.played_at));
    /** @param {boolean} isAway */
    const those = (isAway) =>
      items.filter(({ put_away }) => put_away === isAway).map(({ element }) => element);
    const broken = unreadable.map(({ id, name, problem }) =>
      h("li", {}, name, hint(problem), deleting(id)),
    );
    fill(list, those(false), broken);
    fill(away, those(true));
    more.hidden = pages.length * PAGE >= pages[0].total;
    archive.hidden = !away.children.length;
    none.hidden = pages[0].total > 0;
  }

  /** A campaign comes with its games' logs, so it is the one to open. @param {File[]} files */
  async function upload(files) {
    /** @type {() => unknown} */
    let go = load;
    const kinds = await Promise.all(files.map(isCampaign));
    const campaigns = files.filter((_, place) => kinds[place]);
    for (const file of files.filter((each) => !campaigns.includes(each))) {
      const seating = await library.upload(file);
      if (files.length === 1) go = () => enter(seating, "story");
    }
    for (const file of campaigns) {
      const kept = await library.uploadCampaign(file);
      if ("lines" in kept) return problem.show(kept);
      go = () => goToCampaign(kept.id);
    }
    return go();
  }

  draw();
  return h(
    "section",
    {},
    h("h2", {}, say("Games")),
    list,
    none,
    archive,
    problem.element,
    row(more, filesButton(say("Bring in a log"), upload)),
  );
}
