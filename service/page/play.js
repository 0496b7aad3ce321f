// Playing: the open question and its answers, with real dice and cards.

import { answersTo, narrowing } from "page/answers.js";
import { checklists } from "page/checklist.js";
import { chips } from "page/choices.js";
import { button, field, fill, folded, form, h, hint, input, once, row, submit } from "page/dom.js";
import { replies, withCode } from "page/prose.js";
import { refereeTools, undoButton } from "page/referee.js";
import { toReview } from "page/review.js";
import { seatLinks } from "page/seats.js";
import { openSlips } from "page/slips.js";
import { dieFace } from "page/story.js";
import { Tapping } from "page/tapping.js";
import { randomWord, recall } from "page/tokens.js";
import { listed, say } from "page/words.js";

/** @import { Hosted } from "page/hosted.js" */
/** @import { Panel, Replay } from "page/replay.js" */

const RECENT = 3;

/** @param {Replay} replay @param {Hosted} game @returns {Panel} */
export function playPanel(replay, game) {
  const { drawer } = replay;
  const recent = h("div", { class: "recent", "aria-live": "polite" });
  const chores = h("div");
  const question = h("div", { class: "question" });
  const more = h("div");
  const refusal = replies(undefined, waiver);
  const typed = input();
  const typing = form(
    () => make(typed.value),
    row(field(say("Or type a move"), typed), submit(say("Play"))),
  );
  const undoing = undoButton(game, drawer);
  const checklistOf = checklists(replay);
  replay.board.tools.prepend(undoing.element);
  /** @type {[Opened, boolean] | null} */
  let drawnFor = null;
  /** What is asked. While that stays the same, dice and letters that were given stay too. */
  let askedAs = "";
  let tried = "";

  /** @type {(move: string, waive?: string) => Promise<void>} */
  const make = once(async (said, waive) => {
    const { kind, step, offers } = game.opened.play ?? {};
    // A word for sealed dice is chosen here, where the host has no say in it.
    const needsWord = kind === "contribute" && offers?.some(({ move }) => move === said);
    const line = typed.value;
    tried = needsWord ? `${said} ${randomWord()}` : said;
    const reply = await game.add(game.backend.move, { move: tried, waive, expect: step });
    drawer.close();
    question.closest(".scroll")?.scrollTo(0, 0);
    if (!reply.ok) return refusal.show(reply).then(() => replay.makeRoom());
    if (line === said && typed.value === line) typed.value = "";
    refusal.clear();
    tapping.reset();
    askedAs = "";
    drawnFor = null;
    if (replay.panel.element === element) render();
  });
  const tapping = new Tapping(replay, game, make);

  /** @param {Reply} reply */
  function waiver({ lines }) {
    const move = tried;
    const reason = input({ required: true, value: say("the table played on") });
    return (
      game.summary.role === "referee" &&
      lines.some(({ rules }) => rules.length) &&
      form(
        () => make(move, reason.value),
        row(field(say("Let it stand, because"), reason), submit(say("Waive"))),
      )
    );
  }

  /** Where several figures may act, one is chosen first. @param {Play} play */
  function answers(play) {
    const { actors } = tapping;
    const others = play.offers.filter(({ actor }) => !actors.includes(actor));
    if (play.kind === "values" && play.offers.length) return valuesForm(play);
    if (!actors.length) return answersTo(play, make);
    if (actors.length === 1 && !others.length) return narrowing(play.offers, make);
    const choices = actors.map((id) =>
      button(game.nameOf(id), () => tapping.choose(id), { class: "deeper", "data-actor": id }),
    );
    return [chips(choices), others.length > 0 && narrowing(others, make)];
  }

  /** A card that we lack says what only typing can tell. @param {Play} play */
  function valuesForm(play) {
    const box = input({ required: true });
    return [
      form(() => make(box.value), row(field(say("Its values"), box), submit(say("Record it")))),
      play.forms.map((each) => hint(withCode(each))),
      answersTo(play, make),
    ];
  }

  /** What it quotes, such as a new card's values, can be changed and sent. @param {Chore} chore */
  function reminder({ text }) {
    const line = text.split("`")[1];
    function edit() {
      typed.value = line;
      typed.focus();
    }
    return line
      ? button(withCode(text), edit, { class: "hint move", "data-key": line })
      : hint(text);
  }

  function asked() {
    const { play } = game.opened;
    const { outcome, awaited, role, dice } = game.summary;
    if (!play) return hint(say("This game cannot go on from here. Its audit says why."));
    if (outcome) return toReview(replay);
    if (!replay.atEnd)
      return [
        hint(say("You are looking at an earlier point.")),
        button(say("Go to the end"), () => replay.go(replay.last)),
      ];
    if (awaited.length && role !== "referee") {
      const who = { seats: listed(awaited.map(game.nameOf)), n: awaited.length };
      return h("h2", {}, say("Waiting for {seats} to open {n:their link|their links}.", who));
    }
    const slips = () => openSlips(tapping, game.opened.play ?? play);
    return [
      h(
        "div",
        { class: "over" },
        h("h2", {}, withCode(play.heading)),
        dice === "table" &&
          role !== "spectator" &&
          button(say("A slip?"), slips, { class: "slip" }),
      ),
      play.to_do.reminders.map(reminder),
      answers(play),
    ];
  }

  /** @param {Play} play */
  const besides = ({ anytime, forms }) => [
    anytime.length > 0 &&
      folded(
        `${say("At any time")} (${anytime.length})`,
        narrowing(anytime, make, { named: true, rows: 4 }),
      ),
    forms.length > 0 &&
      folded(
        say("You can also type:"),
        forms.map((each) => hint(h("code", {}, each))),
      ),
  ];

  function told() {
    const sentences = replay.reel.entries.findLast(({ live }) => live)?.sentences ?? [];
    const latest = sentences.filter(({ rule }) => rule !== "kernel.branch");
    const weighty = latest.filter(({ weight }) => weight > 0);
    return (weighty.length ? weighty : latest)
      .slice(-RECENT)
      .map(({ text, dice = [] }) =>
        h("p", {}, text, h("span", { class: "dice" }, dice.map(dieFace))),
      );
  }

  function render() {
    if (drawnFor?.[0] === game.opened && drawnFor[1] === replay.atEnd) return;
    const { play } = tapping;
    if (drawnFor && drawnFor[0].play?.step !== game.opened.play?.step) {
      tapping.reset({ isOwn: false });
      refusal.clear();
    }
    drawnFor = [game.opened, replay.atEnd];
    const { outcome, awaited, role } = game.summary;
    const reminders = play?.to_do.reminders.map(({ text }) => text);
    const now = JSON.stringify([play?.heading, play?.offers, reminders, outcome, awaited]);
    if (now !== askedAs) fill(question, asked());
    askedAs = now;
    fill(chores, checklistOf(play?.to_do.checklist ?? []));
    fill(recent, !chores.firstChild && replay.atEnd && told());
    fill(more, play && besides(play));
    drawer.redraw?.();
    typing.hidden = !play?.seat || role === "spectator";
    tapping.show();
    replay.makeRoom();
  }

  function opened() {
    drawnFor = null;
    // A game that waits for its players starts with their links.
    const { role, awaited, step } = game.summary;
    if (role !== "referee" || step || !awaited.length || !recall(`links:${game.summary.id}`))
      return;
    const links = seatLinks(game);
    drawer.open(say("Seat links"), () => [links]);
  }

  const asking = h("div", {}, refusal.element, recent, chores, question);
  const element = h("div", {}, asking, more, typing, refereeTools(game, drawer));
  return {
    id: "play",
    name: say("Play"),
    element,
    get needs() {
      return refusal.element.firstChild ? refusal.element : asking;
    },
    render,
    opened,
    update: undoing.render,
    tap: (tapped) => tapping.tap(tapped),
    closed: () => tapping.closed(),
  };
}
