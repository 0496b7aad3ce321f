// The front page's part on what is stored: whether it is safe, back-ups, and a log that was shared.

import { button, download, field, fill, h, hint, row } from "page/dom.js";
import { leaving } from "page/screen.js";
import { enter } from "page/tokens.js";
import { say } from "page/words.js";
import { boxSection } from "pocket/box.js";
import { OWN } from "pocket/build.js";
import { notes } from "pocket/install.js";
import { notice, showAnew } from "pocket/notices.js";
import { answerTo, request } from "pocket/requests.js";

async function backUp() {
  const day = new Date().toISOString().slice(0, 10);
  download(`deadreckon-${day}.json`, await (await request("/app/backup")).blob());
}

/** @param {Ruleset[]} rulesets */
export function keeping(rulesets) {
  const state = hint();
  Promise.resolve(navigator.storage?.persist?.()).then((isKept) =>
    fill(
      state,
      isKept
        ? say("This browser has agreed to keep your games.")
        : say(
            "This browser has not agreed to keep your games, and may clear them. Install the app on the home screen, and make back-ups.",
          ),
    ),
  );
  const file = h("input", { type: "file" });
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    const told = await answerTo("/app/backup", chosen).finally(() => {
      file.value = "";
    });
    showAnew(told.join(" "));
  });
  const element = h(
    "aside",
    { class: "lobby keeping", "aria-label": say("On this device") },
    boxSection(rulesets),
    h(
      "section",
      {},
      h("h2", {}, say("On this device")),
      state,
      row(button(say("Back up games and packs"), backUp), field(say("Restore a back-up"), file)),
      hint(h("a", { class: "button", href: `${OWN}licences.txt` }, say("Licences"))),
    ),
  );
  document.body.append(element);
  leaving().addEventListener("abort", () => element.remove());
}

/** Any site can send a file here, so it is opened only on a tap. */
export async function offerShared() {
  const show = notice({ until: leaving() });
  const shared = await (await (await notes()).match("shared"))?.blob();
  if (!shared) return;
  async function forget() {
    await (await notes()).delete("shared");
    show();
  }
  async function open() {
    await enter(await answerTo("/api/v1/uploads", shared).finally(forget), "story");
  }
  show(
    say("A file was shared with the app."),
    button(say("Open"), open),
    button(say("Close"), forget),
  );
}
