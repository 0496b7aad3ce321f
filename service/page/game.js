// A hosted game: who opens it, its panels, and what keeps it current.

import { afterPanel } from "page/after.js";
import { narrowing } from "page/answers.js";
import { branchPanel } from "page/branch.js";
import { backToCampaign } from "page/campaign.js";
import {
  button,
  field,
  fill,
  form,
  h,
  hint,
  input,
  options,
  Problem,
  row,
  submit,
} from "page/dom.js";
import { Hosted } from "page/hosted.js";
import { inquiryForm } from "page/inquiry.js";
import { forgetBoard, guardAgainstReload, keepingLast, openOrRecall } from "page/last_board.js";
import { mentions } from "page/moves.js";
import { playPanel } from "page/play.js";
import { requestOf } from "page/referee.js";
import { Replay, readFragment } from "page/replay.js";
import { listen } from "page/screen.js";
import { isRemote } from "page/site.js";
import { amendForm } from "page/slips.js";
import { become, chosenToken, keepToken, randomWord, tokensFor } from "page/tokens.js";
import { nameOf, say } from "page/words.js";

/** @import { Tap } from "page/board.js" */
/** @import { Show } from "page/main.js" */
/** @import { Panel } from "page/replay.js" */

/** @param {Hosted} game */
function roleOf({ summary, nameOf }) {
  const tokens = tokensFor(summary.id);
  if (Object.keys(tokens).length < 2) return h("span", { class: "role" }, nameOf(summary.role));
  const roles = h(
    "select",
    { class: "role", "aria-label": say("Your role") },
    options(Object.keys(tokens).map((role) => [role, nameOf(role)])),
  );
  roles.value = summary.role;
  roles.addEventListener("change", () => become(tokens[roles.value]));
  return roles;
}

/** @param {Record<string, string>} tokens */
function askForRole(tokens) {
  const roles = Object.entries(tokens).map(([role, token]) =>
    button(nameOf(role), () => become(token)),
  );
  return h(
    "main",
    { class: "lobby" },
    h("section", {}, h("h2", {}, say("Open it as")), h("div", { class: "moves" }, roles)),
  );
}

/** @param {Backend} backend @param {Show} show @param {string} id */
export async function gamePage(backend, show, id) {
  const known = Object.values(tokensFor(id));
  const token = readFragment().token || chosenToken(id) || (known.length === 1 ? known[0] : "");
  listen("hashchange", () => [token, ""].includes(readFragment().token) || location.reload());
  if (!token && known.length) return show(say("A game"), askForRole(tokensFor(id)));
  try {
    if (!token) throw new Problem(say("This game opens only with the whole of a link to it."));
    const own = backend.game(id, token);
    return showGame(
      backend,
      new Hosted(own, token, await openOrRecall(own, id, token, show)),
      show,
    );
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return show(say("A game"), askForLink(error.message));
  }
}

/** @param {Backend} backend @param {Hosted} game @param {Show} show */
async function showGame(backend, game, show) {
  const { id, role, outcome, awaited } = game.summary;
  keepToken(id, role, game.token, { isOperator: game.operator });

  const replay = new Replay(keepingLast(game), game.opened.reel);
  replay.panels.push(
    playPanel(replay, game),
    judgePanel(replay, game),
    branchPanel(replay, game),
    afterPanel(replay, game, backend),
  );
  /** The step at which this role last stood behind a request. Granting one adds a step. */
  let askedAt = -1;
  function alert() {
    const { summary, opened } = game;
    if (summary.undo) askedAt = summary.undo.agreed.includes(role) ? summary.step : -1;
    const isDropped = !summary.undo && askedAt === summary.step;
    const result =
      summary.outcome && opened.play && h("p", { class: "result" }, opened.play.heading);
    fill(
      replay.alerts,
      summary.warnings.map((text) => h("p", { class: "warning" }, text)),
      requestOf(game),
      isDropped && hint(say("The request was declined or withdrawn.")),
      result,
      backToCampaign(summary),
    );
  }
  game.onchange = () => {
    alert();
    return replay.update(game.opened.reel);
  };
  alert();
  if (game.summary.dice === "table" && role !== "spectator")
    replay.mend = (step) =>
      replay.tallSheet(say("Mend step {step}", { step }), amendForm(replay, game, step));
  const connection = h("span", { class: "connection", role: "status", hidden: !isRemote() });
  show(game.summary.title || game.opened.reel.title, replay.element, roleOf(game), connection);
  replay.element.prepend(game.sending);

  const playing = !outcome && !["referee", "spectator"].includes(role);
  const watching = game.backend.watch({
    after: () => game.summary.step,
    onchange: (summary) =>
      JSON.stringify(summary) === JSON.stringify(game.summary) ? replay.draw() : game.refresh(),
    onconnection(live) {
      guardAgainstReload(!live);
      fill(
        connection,
        live ? "● " : "○ ",
        h("span", { class: live && "quiet" }, live ? say("live") : say("reconnecting…")),
      );
    },
  });
  watching.catch((error) => {
    forgetBoard(id, game.token);
    guardAgainstReload(false);
    throw error;
  });
  if (awaited.includes(role)) game.backend.takeSeat(randomWord()).then(game.refresh);
  return replay.follow(replay.last, playing ? "play" : "story");
}

/** @param {string} message */
function askForLink(message) {
  const link = input({ type: "url", required: true });
  const open = () => {
    const { pathname, hash } = new URL(link.value);
    location.assign(location.origin + pathname + hash);
  };
  const asking = form(open, row(field(say("Your link"), link), submit(say("Open"))));
  return h(
    "main",
    { class: "lobby" },
    h(
      "section",
      {},
      h("p", { class: "problem" }, message),
      hint(say("Ask the referee for your link or its code, and open it here.")),
      asking,
    ),
  );
}

/** @param {Replay} replay @param {Hosted} game @returns {Panel} */
function judgePanel(replay, game) {
  const asking = inquiryForm(replay.board, (inquiry) => game.backend.inquire(replay.step, inquiry));
  const where = hint();
  let shown = -1;
  /** @type {Offer[]} */
  let legal = [];
  async function render() {
    const { step } = replay;
    if (step === shown) return;
    shown = step;
    where.textContent = say("What if, after step {step}? Nothing is recorded.", { step });
    asking.clear();
    const offers = game.opened.play ? (await game.backend.question(step)).offers : [];
    if (step !== shown) return;
    legal = offers;
    asking.suggest(offers, game.opened.facts);
  }
  /** @param {string} move */
  function rule(move) {
    replay.drawer.close();
    const offer = legal.find((each) => each.move === move);
    return offer && asking.rule(offer);
  }
  /** @param {Tap} tapped */
  function tap({ figure, area }) {
    const own = legal.filter(
      ({ move, actor }) => actor === figure || mentions(move, figure ?? area),
    );
    if (own.length)
      replay.drawer.open(game.nameOf(figure ?? area ?? ""), () => [
        narrowing(own, rule, { named: true }),
      ]);
    return own.length > 0;
  }
  return {
    id: "judge",
    name: say("Judge"),
    element: h("div", {}, asking.element, where),
    render,
    tap,
  };
}
