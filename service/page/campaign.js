// A campaign: what to do next, the party's sheets, and the games so far.

import { sheetForm, standingForm } from "page/campaign_forms.js";
import { afterWarning } from "page/choices.js";
import {
  button,
  download,
  field,
  fill,
  folded,
  form,
  h,
  hint,
  once,
  options,
  Problem,
  row,
  submit,
} from "page/dom.js";
import { complaints, diceChoice, partyChips } from "page/fields.js";
import { listen } from "page/screen.js";
import { address } from "page/site.js";
import { enter, OPERATOR, recall } from "page/tokens.js";
import { listed, say } from "page/words.js";

/** @import { Children } from "page/dom.js" */
/** @import { Show } from "page/main.js" */

/** @param {string} id */
export function goToCampaign(id) {
  location.assign(address(`/campaigns/${id}`));
  return new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
}

/** Whether a log is a campaign's. @param {Blob} log */
export const isCampaign = async (log) =>
  (await log.slice(0, 300).text()).includes('"type":"campaign_opened"');

/** Over a game that has ended. @param {Summary} game */
export function backToCampaign({ campaign, outcome }) {
  const link = { class: "button primary onward", href: `/campaigns/${campaign}` };
  return campaign && outcome && recall(OPERATOR) && h("a", link, say("Go on with the campaign"));
}

/** @param {string} title @param {Children} children */
const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

/** @param {Backend} backend @param {Show} show @param {string} id */
export async function campaignPage(backend, show, id) {
  const own = backend.library(recall(OPERATOR)).campaign(id);
  const main = h("main", { class: "lobby campaign" });
  const problem = complaints();
  /** @type {Campaign} */
  let campaign;
  try {
    if (!recall(OPERATOR))
      throw new Problem(say("A campaign opens for the host. Open the operator's link first."));
    campaign = await own.read();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const home = h("a", { class: "button", href: "/" }, say("Go to the front page"));
    fill(main, h("section", {}, h("p", { class: "problem" }, error.message), row(home)));
    return show(say("A campaign"), main);
  }

  async function refresh() {
    const found = await own.read();
    if (JSON.stringify(found) !== JSON.stringify(campaign)) draw(found);
  }

  /**
   * What was refused stays as it was typed, unless the campaign has gone on. A change whose answer
   * was lost is refused the second time, and that is no error.
   * @param {Reply} reply
   * @returns {Promise<boolean>} Whether it was made after all.
   */
  async function refused(reply) {
    const { step } = campaign.shown;
    await refresh();
    const isMade = Boolean(reply.resent) && campaign.shown.step > step;
    problem.show(isMade ? undefined : reply);
    return isMade;
  }

  /** @param {(order: object) => Promise<Campaign | Reply>} write @param {object} order */
  async function change(write, order) {
    const found = await write({ ...order, expect: campaign.shown.step });
    return "lines" in found ? refused(found) : draw(found);
  }
  const correct = once((/** @type {object} */ order) => change(own.correct, order));

  /** @param {boolean} again */
  function nextGame(again) {
    const { next, scenarios, seats, step, sheets } = campaign.shown;
    const scenario = h("select", {}, options(next.map((each) => [each, scenarios[each]])));
    const [dice, party] = [diceChoice(), [...campaign.shown.party]];
    const who = () => say("Party: {names}", { names: listed(party.map((each) => seats[each])) });
    const rename = () => {
      if (members.firstChild) members.firstChild.textContent = who();
    };
    const members = folded(who(), partyChips(seats, party, rename));
    members.open = sheets.some((each) => each.values.dead && party.includes(each.id));
    const begin = once(async () => {
      const order = { expect: step, scenario: scenario.value, party, dice: dice.value, again };
      const seating = await own.begin(order);
      if (!("lines" in seating)) return enter(seating, "play");
      const id = (await refused(seating)) && campaign.shown.under_way?.game;
      return id && enter({ id, links: {}, tokens: {} }, "play");
    });
    const warning = say("The game under way is given up. It stays in the list.");
    return form(
      begin,
      next.length > 1 && field(say("Scenario"), scenario),
      members,
      again
        ? [field(say("Dice"), dice), afterWarning(say("Start it again"), warning, begin)]
        : row(field(say("Dice"), dice), submit(say("Start"))),
      dice.meaning,
    );
  }

  /** @param {Played} ending */
  function taking({ game, scenario, state }) {
    const take = once(() => change(own.take, { game }));
    return [
      h("p", {}, h("strong", {}, say("{kind}: {text}", { kind: scenario, text: state }))),
      row(button(say("Take in the result"), take, { class: "primary", "data-take": game })),
    ];
  }

  function whatNext() {
    const { under_way, endings, next, scenarios, result } = campaign.shown;
    if (!under_way) {
      if (!next.length) return section(say("The campaign is over: {result}", { result }));
      const title = say("Next: {scenario}", { scenario: scenarios[next[0]] });
      return section(next.length > 1 ? say("Choose what comes next") : title, nextGame(false));
    }
    const { game, scenario } = under_way;
    const hasEnded = endings.some((each) => each.game === game);
    const view = hasEnded ? "" : "#&view=play";
    const link = { class: `button ${hasEnded ? "" : "primary"}`, href: `/games/${game}${view}` };
    return section(
      hasEnded ? say("The game has ended") : say("Under way: {scenario}", { scenario }),
      endings.map(taking),
      game
        ? row(h("a", link, say("Open the game")))
        : hint(say("That game is not here. Bring its log in first.")),
      folded(say("It will not be finished"), nextGame(true)),
    );
  }

  /** @param {CampaignSheet} sheet */
  function sheetItem(sheet) {
    const { id, name, player, told } = sheet;
    const face = [h("strong", {}, name), player && ` (${player})`, hint(told)];
    if (!campaign.shown.entries.length) return h("div", {}, face);
    const element = h("details", { name: "sheet", "data-sheet": id }, h("summary", {}, face));
    const open = () => element.append(sheetForm(campaign.shown, sheet, correct));
    element.addEventListener("toggle", open, { once: true });
    return element;
  }

  /** @param {Played} played */
  function gameItem({ game, scenario, state }) {
    const face = [h("strong", {}, scenario), hint(state)];
    return h("li", {}, game ? h("a", { href: `/games/${game}` }, face) : face);
  }

  /** @param {Campaign} found */
  function draw(found) {
    campaign = found;
    const { sheets, games, notes, corrections } = campaign.shown;
    const save = async () => download(`${id}.jsonl`, await own.log());
    problem.show();
    fill(
      main,
      problem.element,
      whatNext(),
      section(say("Sheets"), sheets.map(sheetItem)),
      games.length > 0 &&
        section(say("Games so far"), h("ol", { class: "games" }, games.map(gameItem))),
      section(
        say("Notes"),
        notes.length ? notes.map((each) => h("p", {}, each)) : hint(say("No note yet.")),
        corrections.map((text) => hint(say("Corrected by {text}", { text }))),
        folded(say("Correct the notes, or what comes next"), standingForm(campaign.shown, correct)),
        row(button(say("Download the log"), save)),
      ),
    );
    scrollTo(0, 0);
  }

  draw(campaign);
  show(campaign.label.title || campaign.shown.title, main);
  listen("pageshow", ({ persisted }) => persisted && refresh());
  listen("focus", () => refresh().catch(() => {}));
}
