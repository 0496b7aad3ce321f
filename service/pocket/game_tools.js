// What the app adds to a game's Record tab: sending it, its cards for the box, and deleting it.

import { afterWarning } from "page/choices.js";
import { button, field, fill, form, h, hint, input, Problem, row, submit } from "page/dom.js";
import { withCode } from "page/prose.js";
import { linkTo } from "page/sent.js";
import { recall, remember } from "page/tokens.js";
import { say } from "page/words.js";
import { showAnew } from "pocket/notices.js";
import { answerTo, logOf } from "pocket/requests.js";

/** A link as it was pasted or typed. @param {string} text */
function readLink(text) {
  const [, base, token = ""] =
    /^<?(https?:\/\/[\w.:[\]-]+)\/?(?:#([\w.~+/=-]*))?>?$/i.exec(text.trim()) ?? [];
  if (base && URL.canParse(base)) return { base: new URL(base).origin, token };
  throw new Problem(say("This is no operator's link. One looks like http://HOST/#TOKEN."));
}

/**
 * The service's own page takes the game, so the app asks nothing of another host.
 * Only the service's address is remembered here. Its page remembers the token.
 * @param {string} id
 */
function sending(id) {
  const link = input({ required: true, inputmode: "url", value: recall("service") });
  async function send() {
    const { base, token } = readLink(link.value);
    const { title } = await answerTo(`/api/v1/games/${id}`);
    const address = await linkTo(base, token, title, await logOf(id));
    remember("service", base);
    link.value = base;
    const opened = open(address);
    if (opened) opened.opener = null;
    else location.assign(address);
  }
  return [
    h("h2", {}, say("Send it to a service")),
    hint(
      withCode(
        say(
          "Give the link that `deadreckon serve` printed. Send the game again later, and the service takes its new steps.",
        ),
      ),
    ),
    form(send, row(field(say("The operator's link"), link), submit(say("Send")))),
  ];
}

/** @param {string} id */
function keepingFound(id) {
  const done = h("p", { class: "hint", role: "status" });
  async function keep() {
    fill(done);
    await answerTo(`/app/games/${id}/found`, {});
    fill(done, say("Your box is changed. Games that have started keep what they had."));
  }
  return [row(button(say("Put the cards that it defined in your box"), keep)), done];
}

/** @param {string} id Of a game or a campaign. */
export function deleting(id, name = say("Delete the game")) {
  return afterWarning(
    name,
    say("It goes from this device for good. Only a saved log or a back-up can bring it back."),
    async () => {
      await answerTo(`/app/games/${id}/deletion`, {});
      showAnew(say("It is deleted from this device."));
    },
  );
}

/** @param {string} id */
export const gameTools = (id) => [deleting(id), ...keepingFound(id), ...sending(id)];
