// The front page's part on what is stored: whether it is safe, back-ups, and a log that was shared.

import { goToCampaign, isCampaign } from "page/campaign.js";
import { button, download, fill, h, hint, Problem, row } from "page/dom.js";
import { filesButton } from "page/fields.js";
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

/** @param {File[]} files */
async function restore(files) {
  const told = [];
  for (const file of files) told.push(...(await answerTo("/app/backup", file)));
  showAnew(told.join(" "));
}

/** @param {Ruleset[]} rulesets */
export const frontTools = (rulesets) => ({ games: keeping(), new: boxSection(rulesets) });

function keeping() {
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
  return h(
    "section",
    { class: "keeping" },
    h("h2", {}, say("On this device")),
    state,
    row(
      button(say("Back up games and packs"), backUp),
      filesButton(say("Restore a back-up"), restore),
      h("a", { class: "button", href: `${OWN}licences.txt` }, say("Licences")),
    ),
  );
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
  /** @param {Blob} file */
  async function open(file) {
    await forget();
    if (!(await isCampaign(file))) return enter(await answerTo("/api/v1/uploads", file), "story");
    /** @type {Campaign | Reply} */
    const kept = await answerTo("/page/campaign-logs", file);
    if ("lines" in kept) throw new Problem(kept.lines.map(({ text }) => text).join("\n"));
    return goToCampaign(kept.id);
  }
  show(
    say("A file was shared with the app."),
    button(say("Open"), () => open(shared)),
    button(say("Close"), forget),
  );
}
