// Afterwards: the audit, the reports, the log, and the ways to pass a point on.

import { afterWarning } from "page/choices.js";
import {
  button,
  copyable,
  download,
  field,
  fill,
  form,
  h,
  hint,
  input,
  once,
  options,
  row,
  submit,
} from "page/dom.js";
import { prose, replies } from "page/prose.js";
import { reviewSection } from "page/review.js";
import { gameTools, isRemote } from "page/site.js";
import { say } from "page/words.js";

/** @import { Hosted } from "page/hosted.js" */
/** @import { Panel, Replay } from "page/replay.js" */

/** @param {Replay} replay @param {Hosted} game @param {Backend} backend @returns {Panel} */
export function afterPanel(replay, game, backend) {
  const review = reviewSection(replay, game, backend);
  const audit = replies();
  const choice = h("select");
  const report = h("div", { class: "report" });
  const record = h("div");
  const keeping = h("div");
  let auditedAt = -1;

  choice.addEventListener("change", showReport);

  async function showReport() {
    const name = choice.value;
    fill(report, hint(say("Working it out…")));
    const found = await game.backend
      .report(name)
      .finally(() => name === choice.value && fill(report));
    if (name !== choice.value) return;
    const instead =
      !isRemote() && game.summary.sees_all && button(say("Download the log"), saveLog);
    if ("lines" in found) return fill(report, prose(found), instead);
    const saving = button(say("Save this report"), () => download(`${name}.html`, found.html));
    fill(
      report,
      h("p", {}, h("strong", {}, found.finding)),
      found.warnings.map((text) => h("p", { class: "warning" }, text)),
      found.tables.map(reportTable),
      row(saving),
    );
  }

  async function saveLog() {
    download(game.summary.name, await game.backend.log());
  }

  async function opened() {
    if (auditedAt === game.summary.step) return;
    auditedAt = game.summary.step;
    verdict.clear();
    const text = game.summary.title || say("This game");
    const auditing = audit.show(game.backend.inquire(auditedAt, { kind: "audit", text }));
    if (!choice.length) fill(choice, options(Object.entries(await backend.reports())));
    await Promise.all([auditing, showReport()]);
  }

  const verdict = replies();
  const kept = input({ maxlength: 500 });
  const verifying = h(
    "div",
    {},
    form(
      () => verdict.show(game.backend.verify(kept.value)),
      row(field(say("A receipt that you kept, if any"), kept), submit(say("Verify"))),
    ),
    verdict.element,
  );

  const title = input({ value: game.summary.title, maxlength: 100 });
  /** @param {boolean} put_away */
  const label = (put_away) =>
    game.backend.label({ title: title.value, put_away }).then(game.refresh);
  const naming = form(
    () => label(game.summary.put_away),
    row(field(say("The game's name"), title), submit(say("Rename"))),
  );
  const abandoning = afterWarning(
    say("Abandon the game"),
    say("It ends for everyone, for good, and its secrets are shown."),
    once(() => game.add(game.backend.abandon, {})),
  );

  const own = gameTools(game.summary.id);

  function render() {
    const { sees_all, receipt, role, outcome, put_away } = game.summary;
    opened();
    review.render();
    verifying.hidden = !sees_all;
    fill(
      keeping,
      role === "referee" && [
        naming,
        row(
          button(put_away ? say("Bring it back to the list") : say("Put it away"), () =>
            label(!put_away),
          ),
        ),
        !outcome && abandoning,
        own,
      ],
    );
    fill(
      record,
      sees_all
        ? row(button(say("Download the log"), saveLog))
        : hint(say("The log holds every secret, so you get it once the game is over.")),
      copyable(say("Receipt"), receipt),
      copyable(
        say("This point, for those who have a link of their own"),
        replay.link("").replace("&view=record", ""),
      ),
    );
  }

  const element = h(
    "div",
    {},
    h("h2", {}, say("Was it the dice, or us?")),
    review.element,
    h("h2", {}, say("The log")),
    record,
    h("h2", {}, say("Audit")),
    audit.element,
    verifying,
    h("h2", {}, say("Reports")),
    field(say("Report"), choice),
    report,
    keeping,
  );
  return { id: "record", name: say("Record"), element, render };
}

/** @param {ReportTable} table */
function reportTable({ title, headings, rows, numeric, notes, charts }) {
  /** @param {"th" | "td"} tag @param {string[]} texts */
  const cells = (tag, texts) =>
    h(
      "tr",
      {},
      texts.map((text, index) => h(tag, { class: numeric.includes(index) && "figures" }, text)),
    );
  return [
    h("h3", {}, title),
    charts.map(([name, src]) =>
      h("figure", {}, h("figcaption", { class: "hint" }, name), h("img", { src, alt: name })),
    ),
    rows.length > 0 &&
      h(
        "div",
        { class: "scrolling", tabindex: 0 },
        h(
          "table",
          {},
          cells("th", headings),
          rows.map((each) => cells("td", each)),
        ),
      ),
    notes.map((text) => hint(text)),
  ];
}
