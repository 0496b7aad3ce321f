// The board that a link showed last, for when its service is away.
//
// It is kept under its token, which this browser has anyway, and shown to no other. So it gives
// away nothing that the link does not.

import { Board } from "page/board.js";
import { h, hint } from "page/dom.js";
import { isRemote, keepFiles } from "page/site.js";
import { recall, remember } from "page/tokens.js";
import { say } from "page/words.js";

/** @import { Hosted } from "page/hosted.js" */
/** @import { Show } from "page/main.js" */
/** @typedef {{id: string, token: string, title: string, step: number, at: number, frame: Frame}} Kept */

const MOST = 6; // Boards, so that there is always room for tokens.
const PATIENCE = 3000; // Milliseconds, after which a service that is silent counts as away.

/** @returns {Kept[]} */
const kept = () => recall("boards") ?? [];
/** @param {string} id @param {string} token */
const others = (id, token) => kept().filter((each) => each.id !== id || each.token !== token);

/** The game's frames. That of its end is kept. @param {Hosted} game @returns {Source} */
export function keepingLast(game) {
  if (!isRemote()) return game.backend;
  keepFiles();
  /** @type {Source["frame"]} */
  async function frame(step, event) {
    const { token, summary, opened } = game;
    const found = await game.backend.frame(step, event);
    if (step !== summary.step || event !== null) return found;
    const title = summary.title || opened.reel.title;
    const last = { id: summary.id, token, title, step, at: Date.now(), frame: found };
    remember("boards", [last, ...others(summary.id, token)].slice(0, MOST));
    return found;
  }
  return { ...game.backend, frame };
}

/** The page's words. Where a board is kept, they are too. @param {Backend} backend */
export function wordsOf(backend) {
  if (!isRemote()) return backend.words();
  return new Promise((/** @type {(words: Words) => void} */ resolve, reject) => {
    const before = recall("words");
    const fits =
      kept().length &&
      before?.quoted &&
      (recall("language") ?? before.language) === before.language;
    const asKept = () => resolve(before);
    if (fits) setTimeout(asKept, PATIENCE);
    backend.words(fits ? asKept : undefined).then((words) => {
      remember("words", words);
      resolve(words);
    }, reject);
  });
}

/**
 * Open a game. While its service is away, its last board is shown.
 * @param {GameBackend} backend
 * @param {string} id
 * @param {string} token
 * @param {Show} show
 */
export async function openOrRecall(backend, id, token, show) {
  const last = kept().find((each) => each.id === id && each.token === token);
  if (!last) return backend.open();
  let isShown = false;
  const onwait = () => {
    if (!isShown) showKept(last, show);
    isShown = true;
  };
  const timer = setTimeout(onwait, PATIENCE);
  try {
    return await backend.open(onwait);
  } catch (error) {
    forgetBoard(id, token);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Event} event */
const stay = (event) => event.preventDefault();

/**
 * Plain HTTP allows no service worker, so a reload would leave only the browser's error page.
 * @param {boolean} isAway
 */
export function guardAgainstReload(isAway) {
  if (isAway && isRemote() && !isSecureContext) addEventListener("beforeunload", stay);
  else removeEventListener("beforeunload", stay);
}

/** Once the service has refused the link. @param {string} id @param {string} token */
export const forgetBoard = (id, token) => remember("boards", others(id, token));

/** @param {Kept} last @param {Show} show */
function showKept({ title, step, at, frame }, show) {
  const board = new Board();
  const time = new Date(at).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const warning = h(
    "p",
    { class: "warning", role: "alert" },
    say("The service cannot be reached. This is the board after step {step}, as seen on {time}.", {
      step,
      time,
    }),
  );
  const rest = [
    hint(say("The game opens by itself once the service is back.")),
    board.key,
    board.sheets,
  ];
  show(title, h("main", { class: "lobby last-board" }, warning, board.element, rest));
  board.show(frame);
}
