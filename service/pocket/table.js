// One phone at a table: passing it round, keeping it awake, and the reminder to save a game.

import { chips } from "page/choices.js";
import { button, download, h } from "page/dom.js";
import { leaving } from "page/screen.js";
import { become, recall, remember } from "page/tokens.js";
import { nameOf, say } from "page/words.js";
import { notice } from "pocket/notices.js";
import { answerTo, logOf } from "pocket/requests.js";

/** @typedef {{tokens: Record<string, string>, names: Record<string, string>, hidden: boolean}} Hands */

const line = notice();
/** @type {Promise<Hands | null> | null} */
let seated = null;
let isPlaying = false;
/** @type {WakeLockSentinel | null | undefined} */
let awake;

/**
 * Shows nothing of the game until the one who may see it has the phone.
 * @param {string} role
 * @param {Hands} hands
 */
function handOver(role, { tokens, names }) {
  const curtain = h("dialog", { class: "curtain" });
  const others = Object.keys(tokens).filter((each) => each !== role);
  const lifted = new Promise((resume) =>
    curtain.append(
      h("h1", {}, say("Pass the phone: {who}", { who: nameOf(role, names) })),
      button(say("Show my view"), () => resume(null), { class: "primary" }),
      h("p", { class: "hint" }, say("Or open it as")),
      chips(others.map((each) => button(nameOf(each, names), () => become(tokens[each])))),
    ),
  );
  // Escape, or a phone's Back, must not lift it.
  curtain.addEventListener("close", () => curtain.isConnected && curtain.showModal());
  document.body.append(curtain);
  curtain.showModal();
  return lifted.then(() => curtain.remove());
}

/** Lets the page choose any role, before a game is first shown. @param {string} id @param {string} token */
export function onOpening(id, token) {
  const left = leaving();
  async function seat() {
    /** @type {Hands | null} */
    const hands = await answerTo(`/app/games/${id}/hands`).catch(() => null); // The page says why.
    if (!hands || left.aborted) return null;
    remember(`tokens:${id}`, hands.tokens);
    const role = Object.keys(hands.tokens).find((each) => hands.tokens[each] === token);
    if (hands.hidden && role && role !== "spectator") await handOver(role, hands);
    return hands;
  }
  if (!seated) left.addEventListener("abort", onLeaving);
  seated ??= seat();
  return seated;
}

function onLeaving() {
  seated = null;
  isPlaying = false;
  keepAwake();
  line();
}

async function keepAwake() {
  if (!isPlaying) return awake?.release();
  if (document.hidden || awake?.released === false) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => null);
}
document.addEventListener("visibilitychange", keepAwake);

/** @param {Summary} summary */
export async function onSummary(summary) {
  isPlaying = !summary.outcome;
  keepAwake();
  const hands = await seated;
  if (!hands) return;
  if (isPlaying) offerToPass(summary, hands);
  else remindToSave(summary);
}

/** @param {Summary} summary @param {Hands} hands */
function offerToPass({ role, question }, { tokens, names }) {
  const next = question?.seat ?? role;
  if ([next, "referee", "spectator"].includes(role) || !Object.hasOwn(tokens, next)) return line();
  const passing = say("Pass the phone: {who}", { who: nameOf(next, names) });
  line(button(passing, () => become(tokens[next]), { class: "primary" }));
}

/** @param {Summary} summary */
function remindToSave({ id, name, receipt }) {
  if (recall(`saved:${id}`) === receipt) return line();
  async function save() {
    download(name, await logOf(id));
    remember(`saved:${id}`, receipt);
    line();
  }
  line(
    say("Save this game as a file: a browser may clear a site that goes unused."),
    button(say("Download the log"), save),
  );
}
