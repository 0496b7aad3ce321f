// The page's screens, each by its address.

import { boardsPage } from "page/boards.js";
import { campaignPage } from "page/campaign.js";
import { announceErrors, h, options, showPage } from "page/dom.js";
import { gamePage } from "page/game.js";
import { service } from "page/http.js";
import { judgePage } from "page/judge.js";
import { wordsOf } from "page/last_board.js";
import { lobbyPage } from "page/lobby.js";
import { receivePage } from "page/receive.js";
import { currentPath } from "page/site.js";
import { recall, remember } from "page/tokens.js";
import { say, useWords } from "page/words.js";

/** @typedef {(title: string, main: Element, ...extras: Element[]) => void} Show */

/**
 * The address holds the point or the position, so the page comes back as it was.
 * @param {Words} words
 */
function languageSwitch(words) {
  const choice = h(
    "select",
    { class: "language", "aria-label": say("Language") },
    options(Object.entries(words.languages)),
  );
  choice.value = words.language;
  choice.addEventListener("change", () => {
    remember("language", choice.value);
    location.reload();
  });
  return choice;
}

/** Show what the address names. */
export async function showScreen() {
  const backend = service(recall("language"));
  const words = await wordsOf(backend);
  useWords(words);

  /** @type {Show} */
  function show(title, main, ...extras) {
    document.title = `${title} · deadreckon`;
    const home = h("a", { class: "brand", href: "/" }, "deadreckon");
    showPage(h("header", {}, home, h("h1", {}, title), extras, languageSwitch(words)), main);
  }

  const [, kind, id] = currentPath().split("/");
  if (kind === "games") gamePage(backend, show, id);
  else if (kind === "campaigns") campaignPage(backend, show, id);
  else if (kind === "boards") boardsPage(backend, show);
  else if (kind === "judge") judgePage(backend, show);
  else if (kind === "receive") receivePage(backend, show);
  else lobbyPage(backend, show);
}

announceErrors();
await showScreen();
