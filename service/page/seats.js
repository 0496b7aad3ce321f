// The seats' links, each with a code for a phone's camera.

import { afterWarning, chips } from "page/choices.js";
import { button, copyable, fill, h, hint, once, shape } from "page/dom.js";
import { withCode } from "page/prose.js";
import { recall, remember } from "page/tokens.js";
import { say } from "page/words.js";

/** @import { Hosted } from "page/hosted.js" */

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** @param {Code} code @param {string} name */
const drawnCode = ({ size, path }, name) =>
  shape(
    "svg",
    {
      class: "qr",
      role: "img",
      "aria-label": say("Code for {name}", { name }),
      viewBox: `0 0 ${size} ${size}`,
    },
    shape("rect", { width: size, height: size, fill: "#fff" }),
    shape("path", { d: path }),
  );

/** @param {string} link */
const unreachable = (link) =>
  THIS_MACHINE.test(new URL(link).hostname) &&
  h(
    "p",
    { class: "warning" },
    withCode(
      say(
        "Phones cannot open this link: it leads to this machine alone. Start the service with `--host` and this machine's address on your network, and open the link that it prints.",
      ),
    ),
  );

/** One code at a time, so that no camera catches its neighbour's. @param {Hosted} game */
export function seatLinks(game) {
  const stored = `links:${game.summary.id}`;
  const roles = [...Object.keys(game.summary.seats), "spectator"];
  const [code, rest] = [h("div"), h("div")];
  const tabs = roles.map((role) =>
    button(game.nameOf(role), () => show(role), { "data-seat": role }),
  );
  let chosen = "";

  /** One that was replaced from elsewhere is not passed on.
   * @param {string} role @param {string | undefined} link */
  async function show(role, link = recall(stored)?.[role]) {
    const name = game.nameOf(role);
    chosen = role;
    for (const tab of tabs) tab.setAttribute("aria-pressed", `${tab.dataset.seat === role}`);
    fill(code);
    fill(rest);
    const drawn = link && (await game.backend.opens(link)) && (await game.backend.code(link));
    if (chosen !== role) return;
    const issue = once(async () => {
      const { links } = await game.backend.newLink(role);
      remember(stored, { ...recall(stored), ...links });
      await show(role, links[role]);
    });
    const warning = say("Whoever has the present link of {name} will be shut out.", { name });
    fill(
      code,
      drawn ? drawnCode(drawn, name) : hint(say("This browser does not have the present link.")),
    );
    fill(
      rest,
      drawn && [unreachable(link), copyable(say("Link for {name}", { name }), link)],
      afterWarning(say("New link"), warning, issue),
    );
  }

  show(roles[0]);
  return h(
    "div",
    { class: "seats" },
    h("div", { class: "joining" }, code, chips(tabs)),
    rest,
    hint(say("Whoever has a link holds that seat.")),
  );
}
