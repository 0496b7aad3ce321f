// Making a board or a tile face: choose a tool, and tap the board.
//
// The taps are all that is kept, in the browser, until the result goes into the group's box.

import { Board } from "page/board.js";
import { afterWarning, chips } from "page/choices.js";
import {
  all,
  button,
  download,
  field,
  fill,
  folded,
  form,
  h,
  hint,
  input,
  once,
  oneAtATime,
  row,
  submit,
} from "page/dom.js";
import { boardsAt, complaints, judgeAt } from "page/fields.js";
import { OPERATOR, recall, remember } from "page/tokens.js";
import { say } from "page/words.js";

/** @typedef {[tool: string, x: number, y: number]} Touch */

const KEEPING = ""; // The last tab, which is no group of tools.

/** The middle of `b2`, of the side between `b2 c2`, or the spot `12,8`. @param {string} text */
function readSpot(text) {
  const cells = [...text.toLowerCase().matchAll(/([a-z]+)(\d+)/g)].map(([, letters, number]) => [
    [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0) - 0.5,
    Number(number) - 0.5,
  ]);
  if (!cells.length) return [...text.split(","), ""].map((each) => Number(each) || 0);
  const [one, two = one] = cells;
  return [0, 1].map((axis) => 0.6 * one[axis] + 0.4 * two[axis]);
}

export class Bench {
  #board = new Board({ built: true });
  #workshop;
  #game;
  #subject;
  /** The quest that waits for this face. */
  #after;
  /** @type {Touch[]} */
  #taps = [];
  /** @type {Touch[]} */
  #undone = [];
  #base = "";
  /** @type {Drawn | null} */
  #drawn = null;
  /** @type {string | null} */
  #group = null;
  #tool = "";
  #isKept = false;
  #title = input({ required: true, maxlength: 60 });
  #says = h("p", { class: "says", role: "status" });
  #problem = complaints();
  #tray = h("div", { class: "scroll panel" });
  #tabs = h("div", { class: "kit", role: "group", "aria-label": say("Kinds of tool") });
  #steps = [
    button("↶", () => this.#step(this.#taps, this.#undone), { "aria-label": say("Take back") }),
    button("↷", () => this.#step(this.#undone, this.#taps), { "aria-label": say("Put back") }),
  ];
  #spot = input({ required: true, placeholder: "b2 · b2 c2 · 12,8" });
  #typing = folded(
    say("Place by typing"),
    form(
      () => this.#use(readSpot(this.#spot.value)),
      row(
        field(say("A cell, two side by side, or a spot"), this.#spot),
        submit(say("Use the tool")),
      ),
    ),
  );

  /** @param {Workshop} workshop @param {string} game @param {Subject} subject @param {string} after */
  constructor(workshop, game, subject, after) {
    this.#workshop = workshop;
    this.#game = game;
    this.#subject = subject;
    this.#after = after;
    const { taps = [], base = "" } = recall(this.#draft) ?? {};
    [this.#taps, this.#base] = [taps, base];
    this.#board.tools.prepend(...this.#steps);
    const svg = /** @type {SVGSVGElement} */ (all(this.#board.element, "svg")[0]);
    svg.addEventListener("click", ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        svg.getScreenCTM()?.inverse(),
      );
      return this.#use([x, y].map((length) => length / (this.#drawn?.unit ?? 1)));
    });
    this.element = h(
      "main",
      { class: "game judge bench" },
      h("div", { class: "table" }, this.#board.element, this.#says),
      h("div", { class: "side" }, this.#tabs, h("div", { class: "stack" }, this.#tray)),
    );
  }

  get #draft() {
    return `drawing:${this.#game}:${this.#subject.plan}:${this.#subject.name}`;
  }

  get #order() {
    const { plan, name } = this.#subject;
    return { plan, name, taps: [...this.#taps], base: this.#base, title: this.#title.value };
  }

  /** Taps that come while the board is being drawn are all in the next drawing. */
  draw = oneAtATime(async () => {
    const order = this.#order;
    this.element.setAttribute("aria-busy", "true");
    const found = await this.#workshop.draw(order);
    if ("lines" in found) return this.#tell(found.lines.map(({ text }) => text).join(" "));
    const last = order.taps.at(-1);
    if (found.base !== order.base) this.#taps = [];
    else if (found.refused) this.#taps = this.#taps.filter((each) => each !== last);
    [this.#drawn, this.#base, this.#subject] = [found, found.base, found.subject];
    this.#save();
    this.#board.show(found.frame);
    if (this.#group === null) this.#open(found.tools[0].group);
    else this.#show();
    if (found.refused) this.#tell(found.refused);
    if (this.#taps.length <= order.taps.length) this.element.removeAttribute("aria-busy");
  });

  #save() {
    remember(this.#draft, { taps: this.#taps, base: this.#base });
    this.#steps[0].disabled = !this.#taps.length;
    this.#steps[1].disabled = !this.#undone.length;
  }

  /** @param {number[]} spot */
  #use([x, y], tool = this.#tool) {
    if (!tool) return this.#tell(say("Choose a tool below first."));
    const [across, down] = [x, y].map((each) => Math.round(each * 100) / 100);
    this.#taps.push([tool, across, down]);
    this.#undone = [];
    return this.#changed();
  }

  /** @param {Touch[]} from @param {Touch[]} to */
  #step(from, to) {
    to.push(...from.splice(-1));
    return this.#changed();
  }

  #changed() {
    this.#isKept = false;
    this.#problem.show();
    this.#save();
    return this.draw();
  }

  /** @param {string} refusal */
  #tell(refusal) {
    fill(this.#says, h("span", { class: "problem" }, refusal));
  }

  /** @param {string} group */
  #open(group) {
    this.#group = group;
    this.#tool = this.#drawn?.tools.find((each) => each.group === group && each.hint)?.id ?? "";
    this.#show();
    this.#tray.scrollTop = 0;
  }

  #show() {
    if (!this.#drawn) return;
    const { tools, faces, lacks, notes } = this.#drawn;
    const groups = [...new Set(tools.map(({ group }) => group)), KEEPING];
    /** @param {string} group */
    const tab = (group) =>
      button(group || say("Finish"), () => this.#open(group), {
        "aria-current": `${group === this.#group}`,
        "data-group": tools.find((each) => each.group === group)?.id ?? "finish",
      });
    fill(this.#tabs, groups.map(tab));
    fill(this.#says, tools.find(({ id }) => id === this.#tool)?.hint);
    const told = [lacks.map((text) => h("p", { class: "lacks" }, text)), notes.map((t) => hint(t))];
    if (this.#group === KEEPING)
      return fill(this.#tray, this.#isKept ? this.#onward() : [this.#keeping(), told]);
    /** @param {Subject} face */
    const drawing = ({ plan, name }) => {
      const href = boardsAt({ game: this.#game, plan, name, after: this.#subject.name });
      return h("a", { class: "button", href, "data-face": name }, `✎ ${name}`);
    };
    fill(
      this.#tray,
      chips(tools.filter(({ group }) => group === this.#group).map((each) => this.#chip(each))),
      this.#group === groups[0] &&
        faces.length > 0 && [
          h("h2", {}, say("Tile faces that we lack")),
          chips(faces.map(drawing)),
        ],
      told,
      this.#typing,
      this.#board.key,
    );
  }

  /** @param {Tool} tool */
  #chip({ id, name, hint, on }) {
    const choose = () => {
      this.#tool = id;
      this.#show();
    };
    return button(name, hint ? choose : () => this.#use([0, 0], id), {
      "aria-pressed": hint ? `${id === this.#tool}` : on !== null && `${on}`,
      "data-tool": id,
    });
  }

  #keeping() {
    const { name, is_face, state } = this.#subject;
    const saving = async () => {
      const found = await this.#workshop.pack(this.#order);
      this.#problem.show("lines" in found ? found : undefined);
      if ("pack" in found) download(`${this.#game}.toml`, found.pack);
    };
    const isHost = Boolean(recall(OPERATOR));
    const keeping = h("button", { class: "primary", disabled: Boolean(this.#drawn?.lacks.length) });
    keeping.append(isHost ? say("Keep it in our box") : say("Save it as a pack"));
    const naming = !name && field(is_face ? say("The tile's code") : say("Name"), this.#title);
    return [
      form(isHost ? this.#keep : saving, row(naming, keeping)),
      this.#problem.element,
      !isHost && hint(say("With the operator's link, it can be kept for every new game.")),
      isHost &&
        !this.#drawn?.lacks.length &&
        folded(
          say("Other actions"),
          row(button(say("Save it as a pack"), saving)),
          state === "kept" &&
            afterWarning(
              say("Take it out of the box"),
              say("What you drew is lost. Games that have started keep it."),
              () => this.#forget(),
            ),
        ),
    ];
  }

  #keep = once(async () => {
    const found = await this.#workshop.keep(this.#order);
    if ("lines" in found) return this.draw().then(() => this.#problem.show(found));
    [this.#taps, this.#undone, this.#isKept] = [[], [], true];
    this.#save();
    const [game, { plan }] = [this.#game, this.#subject];
    if (this.#after) return location.replace(boardsAt({ game, name: this.#after }));
    this.#subject = { ...this.#subject, name: found.name };
    history.replaceState(null, "", boardsAt({ game, plan, name: found.name }));
    this.#problem.show();
    return this.draw();
  });

  async #forget() {
    const found = await this.#workshop.forget(this.#order);
    if ("lines" in found) return this.#problem.show(found);
    remember(this.#draft, null);
    location.replace(boardsAt({ game: this.#game }));
  }

  #onward() {
    const [game, { name, is_face }] = [this.#game, this.#subject];
    const choose = () => {
      remember("ruleset", game);
      remember(`scenario:${game}`, name);
      remember("tab", "new");
    };
    return [
      h("p", { class: "kept" }, say("It is in your box. New games and new campaigns use it.")),
      chips(
        !is_face && [
          h("a", { class: "button primary", href: "/", onclick: choose }, say("Play it")),
          h(
            "a",
            { class: "button", href: judgeAt({ game, scenario: name }) },
            say("Judge a position"),
          ),
        ],
        h("a", { class: "button", href: boardsAt({ game }) }, say("Our own boards")),
      ),
    ];
  }
}
