// A game that the app sent. Any site can link here, so it is hosted only on the operator's tap.

import { field, fill, form, h, hint, input, once, Problem, submit } from "page/dom.js";
import { withCode } from "page/prose.js";
import { listen } from "page/screen.js";
import { sentIn } from "page/sent.js";
import { enter, OPERATOR, recall, remember } from "page/tokens.js";
import { say } from "page/words.js";

/** @import { Show } from "page/main.js" */

/** @param {Backend} backend @param {Show} show */
export async function receivePage(backend, show) {
  const fragment = location.hash.slice(1);
  history.replaceState(null, "", location.href.split("#")[0]); // It holds every secret of the game.
  listen("hashchange", () => location.reload());
  const { token: given, title, log } = await sentIn(fragment);
  const section = h("section");
  show(say("A game from the app"), h("main", { class: "lobby" }, section));
  if (!log)
    return fill(section, h("p", { class: "problem" }, say("No whole game came. Send it again.")));

  /** @param {string | null} token */
  const ifOperator = async (token) => token && (await backend.library(token).list(0, 1)) && token;
  const known = (await ifOperator(given)) || (await ifOperator(recall(OPERATOR)));
  const link = input({ type: "password", required: true });
  const host = once(async () => {
    const token = known || (await ifOperator(link.value.trim().split("#").at(-1) ?? ""));
    if (!token)
      throw new Problem(
        say(
          "That is not the operator's present link. It changes when the service is started again.",
        ),
      );
    remember(OPERATOR, token);
    const seating = await backend.library(token).upload(log);
    // The game is hosted, so a name that is not taken must not lose its links.
    if (title && seating.links.referee)
      await backend
        .game(seating.id, token)
        .label({ title, put_away: false })
        .catch(() => {});
    await enter(seating, "story");
  });
  fill(
    section,
    title && h("h2", {}, title),
    h(
      "p",
      {},
      say("Host this game if you sent it. If it is here already, it gains its new steps."),
    ),
    form(
      host,
      !known && [
        hint(withCode(say("This needs the link that `deadreckon serve` printed."))),
        field(say("The operator's link"), link),
      ],
      submit(say("Host it")),
    ),
  );
}
