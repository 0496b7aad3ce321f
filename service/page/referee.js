// The steps that keep the record: undo, amendments, marks and corrections.

import { chips } from "page/choices.js";
import { button, field, fill, form, h, hint, input, once, row, spend, submit } from "page/dom.js";
import { seatLinks } from "page/seats.js";
import { isRemote } from "page/site.js";
import { listed, say } from "page/words.js";

/** @import { Drawer } from "page/drawer.js" */
/** @import { Hosted } from "page/hosted.js" */

/** @param {Hosted} game @param {object} order */
const undo = (game, order) => game.add(game.backend.undo, { expect: game.summary.step, ...order });

/** One tap, unless it takes back a roll or a draw. @param {Hosted} game @param {Drawer} drawer */
export function undoButton(game, drawer) {
  const atOnce = once(() => undo(game, {}), { lingers: true });
  function ask() {
    const reason = input();
    const act = once(async () => {
      await undo(game, { reason: reason.value, override: true });
      drawer.close();
    });
    const asking = form(
      act,
      row(field(say("Reason"), reason), submit(say("Undo it all the same"))),
    );
    drawer.open(say("Undo"), () => [
      hint(say("The last move rolled, drew or showed something.")),
      asking,
    ]);
  }
  const element = button("↶", () => (game.opened.play?.undo === "override" ? ask() : atOnce()), {
    "aria-label": say("Undo"),
    hidden: game.summary.role === "spectator",
  });
  function render() {
    element.disabled = !game.opened.play?.undo;
  }
  render();
  return { element, render };
}

/** A request to undo or amend, with the answers that this role can give. @param {Hosted} game */
export function requestOf(game) {
  const { undo: asked, role } = game.summary;
  if (!asked) return null;
  const { to, reason, amend } = asked;
  const agree = once(() =>
    amend
      ? game.add(game.backend.amend, { expect: game.summary.step, ...amend, reason })
      : undo(game, { to: `${to}`, override: true, reason }),
  );
  const drop = once(() => game.backend.dropRequest().then(game.refresh));
  const by = {
    step: amend?.at ?? to,
    reason: reason && ` (${reason})`,
    agreed: listed(asked.agreed.map(game.nameOf)),
    awaited: listed(asked.awaited.map(game.nameOf)),
    given: (amend && [...amend.moves, ...amend.answers].join("; ")) || "–",
  };
  const text = !amend
    ? say("An undo to step {step} is asked for by {agreed}{reason}. It waits for {awaited}.", by)
    : amend.skip
      ? say("{agreed} would replace step {step} with: {given}{reason}. It waits for {awaited}.", by)
      : say("{agreed} would add after step {step}: {given}{reason}. It waits for {awaited}.", by);
  const answers = asked.agreed.includes(role)
    ? [button(say("Withdraw"), drop)]
    : [button(say("Agree"), agree, { class: "primary" }), button(say("Decline"), drop)];
  return h(
    "div",
    { class: "warning consent" },
    h("p", {}, text),
    role !== "spectator" && row(answers),
  );
}

/** @param {Hosted} game @param {Drawer} drawer */
export function refereeTools(game, drawer) {
  const { role } = game.summary;
  /** @param {string} title @param {(game: Hosted, done: () => void) => Element} sheet */
  const tool = (title, sheet) =>
    button(title, () => {
      const content = sheet(game, () => drawer.close());
      drawer.open(title, () => [content]);
    });
  return chips(
    role !== "spectator" && tool(say("Name this point"), markForm),
    role === "referee" && [
      tool(say("Correct"), correctionForm),
      tool(say("Catch up"), catchUpForm),
      isRemote() && tool(say("Seat links"), seatLinks),
    ],
  );
}

/** @param {Hosted} game @param {() => void} done */
function markForm(game, done) {
  const name = input({ required: true });
  const act = () =>
    spend([name], (typed) => game.add(game.backend.mark, { name: typed })).then(done);
  return form(once(act), row(field(say("Name for this point"), name), submit(say("Mark"))));
}

/** @param {Hosted} game @param {() => void} done */
function correctionForm(game, done) {
  const lines = h("textarea", {
    rows: 2,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const reason = input();
  async function act() {
    const placements = lines.value.split("\n").filter((line) => line.trim());
    await game.add(game.backend.correct, {
      placements,
      reason: reason.value,
      expect: game.summary.step,
    });
    done();
  }
  return form(
    once(act),
    hint(say("To move a figure, tap it on the board.")),
    field(say("How things really stand, in placement lines"), lines),
    row(field(say("Reason for the correction"), reason), submit(say("Record the correction"))),
  );
}

/** @param {Hosted} game @param {() => void} done */
export function catchUpForm(game, done) {
  const element = h("div", {}, hint(say("Working it out…")));
  const expect = game.summary.step;
  game.backend.catchUpQuestions().then((questions) => {
    const boxes = questions.map(({ present }) => input({ placeholder: present }));
    async function act() {
      const answers = questions.map(({ key }, index) => [key, boxes[index].value]);
      const differing = Object.fromEntries(answers.filter(([, typed]) => typed.trim()));
      await game.add(game.backend.catchUp, { expect, answers: differing });
      done();
    }
    const fields = questions.map(({ prompt }, index) => field(prompt, boxes[index]));
    const help = hint(say("After a gap in the record, fill in only what differs now."));
    fill(element, form(once(act), help, fields, submit(say("Record the correction"))));
  });
  return element;
}
