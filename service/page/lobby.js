// The front page: a question, the games and a new one, each on a tab under the thumb.

import { button, field, fill, form, h, hint, input, row, submit } from "page/dom.js";
import { gameList, lastGame, PAGE } from "page/game_list.js";
import { disputes } from "page/home.js";
import { newGame } from "page/new_game.js";
import { withCode } from "page/prose.js";
import { readFragment } from "page/replay.js";
import { listen } from "page/screen.js";
import { frontTools } from "page/site.js";
import { OPERATOR, recall, remember } from "page/tokens.js";
import { say } from "page/words.js";

/** @import { Show } from "page/main.js" */

/** @param {Backend} backend @param {Show} show */
export async function lobbyPage(backend, show) {
  const given = readFragment().token;
  const token = given || recall(OPERATOR);
  // The token opens every game, so it stays out of links.
  history.replaceState(history.state, "", location.pathname);
  listen("hashchange", () => location.reload());
  // A list that Back brings out of the browser's cache would lack what was played since.
  listen("pageshow", ({ persisted }) => persisted && location.reload());
  const rulesets = await backend.rulesets();
  const waiting = () => hint(say("Working it out…"));
  const panels = {
    ask: h("div", {}, disputes(backend, rulesets)),
    games: h("div", {}, waiting()),
    new: h("div", {}, waiting()),
  };
  const names = { ask: say("Disputes"), games: say("Games"), new: say("New game") };
  const tabs = Object.entries(names).map(([id, name]) =>
    button(name, () => open(id), { "data-tab": id }),
  );
  /** @param {string} chosen */
  function open(chosen) {
    for (const [id, panel] of Object.entries(panels)) panel.hidden = id !== chosen;
    for (const tab of tabs) tab.setAttribute("aria-current", `${tab.dataset.tab === chosen}`);
    history.replaceState({ tab: chosen }, "");
    scrollTo(0, 0);
  }
  open(history.state?.tab ?? recall("tab") ?? "ask");
  remember("tab", null); // Another screen may name the tab that it leads to.
  const bar = h("nav", { class: "tabs" }, tabs);
  const main = h("main", { class: "lobby front" }, Object.values(panels), bar);
  show(say("Referee and flight recorder"), main);

  const library = backend.library(token);
  const listing = token && (await library.list(0, PAGE));
  if (!listing) {
    fill(panels.games, signIn(Boolean(token)));
    fill(panels.new, signIn(Boolean(token)));
    return given && open("games");
  }
  remember(OPERATOR, token);
  const boxed = await library.rulesets();
  panels.ask.append(lastGame(listing, boxed));
  const own = frontTools(boxed);
  fill(panels.games, gameList(backend, token, listing, boxed), own.games);
  fill(panels.new, newGame(backend, library, boxed), own.new);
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
