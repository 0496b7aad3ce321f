// The judge: a position from taps or a script, with no game behind it.
//
// The script is all that is kept. The back end makes each tap a change to it, and draws it.

import { Board } from "page/board.js";
import {
  button,
  copyable,
  download,
  field,
  fill,
  folded,
  form,
  h,
  hint,
  input,
  options,
  row,
  submit,
} from "page/dom.js";
import { Drawer } from "page/drawer.js";
import { boardsAt, numbered, rulesetChoice } from "page/fields.js";
import { inquiryForm } from "page/inquiry.js";
import {
  detailSearch,
  edgeSheet,
  figureSheet,
  tileSheet,
  titleOf,
  zoneSheet,
} from "page/judge_sheets.js";
import { glossary } from "page/prose.js";
import { listen } from "page/screen.js";
import { recall, remember } from "page/tokens.js";
import { atSpot, say } from "page/words.js";

/** @import { Tap } from "page/board.js" */
/** @import { Show } from "page/main.js" */

const PAUSE = 400; // Milliseconds without a key, after which a typed script is drawn.

export class Case {
  board = new Board({ built: true });
  #backend;
  #ruleset;
  #ground = h("select");
  #script = h("textarea", { rows: 6, spellcheck: "false", autocapitalize: "off" });
  #rest = h("div");
  #others = h("div");
  #more = folded(say("Beside the board"), this.#others);
  #tiling = button(say("Lay tiles"), () =>
    this.drawer.open(say("Lay tiles"), () =>
      this.#position ? tileSheet(this, this.#position, this.#kit?.tiles ?? []) : [],
    ),
  );
  #workshop = h("a", { class: "button" }, say("Our own boards"));
  #problem = h("p", { class: "problem", role: "alert" });
  #sharing = h("div");
  #guide = h("p", { class: "hint guide" });
  #caption = h("p", { class: "hint caption" });
  #scroll = h("div", { class: "scroll panel" });
  drawer = new Drawer(this.#scroll);
  #asking = inquiryForm(
    this.board,
    (inquiry) => this.#inquire(inquiry),
    (kind) => this.#save(kind),
  );
  /** The scripts that were taken up, and those that were taken back. @type {string[][]} */
  #stacks = [[], []];
  #steps = [
    button("↶", () => this.#step(0), { "aria-label": say("Take back") }),
    button("↷", () => this.#step(1), { "aria-label": say("Put back") }),
  ];
  /** @type {Kit | null} */
  #kit = null;
  /** @type {Position | null} */
  #position = null;
  /** Changes are made one after the other, however quickly they are asked for. */
  #queue = Promise.resolve();
  #settled = "";
  #timer = 0;
  /** The script with the question that is shown written in. */
  #ruled = "";
  /** How the question was last asked, if its answer is shown. */
  #asked = "";
  /** @type {{sheet: unknown, finish: (tapped: Tap) => unknown} | null} */
  #awaited = null;

  /** @param {Backend} backend @param {Ruleset[]} rulesets */
  constructor(backend, rulesets) {
    this.#backend = backend;
    this.#ruleset = rulesetChoice(rulesets);
    this.#ruleset.addEventListener("change", () => this.#begin(this.#ruleset.value));
    this.#ground.addEventListener("change", () =>
      this.edit({ kind: "board", name: this.#ground.value }),
    );
    this.#script.addEventListener("input", () => this.#typed());
    this.board.ontap = (tapped) => this.tap(tapped);
    this.drawer.onclose = () => this.board.touch({});
    this.board.tools.prepend(...this.#steps);
    const spot = input({ required: true, placeholder: say("a zone, or 12,8") });
    const byKeys = form(
      () => this.tap(readPlace(spot.value)),
      row(field(say("Where"), spot), submit(say("Choose what goes there"))),
    );
    const saving = () => download("position.script", this.#ruled || this.#script.value);
    const [answer, question] = this.#asking.element.children;
    fill(
      this.#scroll,
      this.#guide,
      this.#caption,
      answer,
      row(field(say("Game"), this.#ruleset), field(say("Board"), this.#ground)),
      row(this.#tiling, this.#workshop),
      question,
      this.#more,
      folded(say("Pass it on"), this.#sharing, row(button(say("Save the script"), saving))),
      folded(say("The script"), field(say("Script"), this.#script), this.#rest),
      folded(say("Place by typing"), byKeys),
      this.board.key,
      this.board.sheets,
    );
    this.element = h(
      "main",
      { class: "game judge" },
      h("div", { class: "table" }, this.board.element, this.#problem),
      h("div", { class: "side" }, h("div", { class: "stack" }, this.#scroll, this.drawer.element)),
    );
  }

  /** Set up what the address holds, or else an empty board. */
  async follow() {
    const saved = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const known = [...this.#ruleset.options].map(({ value }) => value);
    if (!saved.script)
      return this.#begin(
        [saved.game, recall("ruleset")].find((id) => known.includes(id)) ?? known[0],
        saved.scenario,
      );
    this.#asking.restore(saved);
    this.#asked = "";
    await this.#inTurn(() => this.#draw(saved.script));
    if (saved.ask === "judge" || saved.ask === "odds") await this.#asking.ask(saved.ask);
  }

  /** @param {Tap} tapped */
  tap(tapped) {
    const { figure, area, border, x, y } = tapped;
    if (this.#awaited && this.#awaited.sheet === this.drawer.redraw) {
      this.drawer.close();
      return void this.#awaited.finish(tapped);
    }
    /** @param {(position: Position) => import("page/dom.js").Children} sheet */
    const now = (sheet) => () => (this.#position ? sheet(this.#position) : []);
    /** @param {Standing} each */
    const isTapped = (each) => each.id === figure && each.area === (area ?? "");
    const piece = this.#position?.standing.find(isTapped);
    if (border) this.drawer.open(titleOf(border), () => edgeSheet(this, border));
    else if (piece)
      this.drawer.open(
        piece.name,
        now((position) => {
          const own = position.standing.find(isTapped);
          return own ? figureSheet(this, position, own) : [hint(say("Nothing is here yet."))];
        }),
      );
    else if (area || x !== undefined)
      this.drawer.open(
        area ? say("Zone {zone}", { zone: area }) : atSpot(tapped),
        now((position) => zoneSheet(this, position, this.#kit?.pieces ?? [], tapped)),
      );
    else return;
    this.drawer.offer(this.board.others(tapped));
    this.board.touch(border ? { border } : piece ? { figure, area } : { area, x, y });
  }

  /** @param {Edit} edit */
  edit(edit) {
    return this.#inTurn(() => this.#draw(this.#script.value, edit));
  }

  /** @param {string} move @param {"judge" | "odds"} kind */
  rule(move, kind = "judge") {
    this.drawer.close();
    const offer = this.#position?.offers.find((each) => each.move === move);
    this.#asking.restore({ move: offer?.text ?? move });
    return this.#asking.ask(kind);
  }

  /** The next tap on the board completes something, unless the sheet is closed first.
   * @param {string} prompt @param {(tapped: Tap) => unknown} finish */
  awaitTap(prompt, finish) {
    const spot = input({ required: true, placeholder: say("a zone, or 12,8") });
    const byKeys = form(
      () => this.tap(readPlace(spot.value)),
      row(field(say("Where"), spot), submit(say("There"))),
    );
    const content = [h("p", { class: "awaiting" }, prompt), folded(say("Place by typing"), byKeys)];
    this.drawer.open(say("Where?"), () => content);
    this.#awaited = { sheet: this.drawer.redraw, finish };
  }

  /** @param {Standing} figure */
  about({ id, area }) {
    this.drawer.close();
    this.#save();
    return this.#asking.show(this.#inquire({ kind: "figure", text: id, area }));
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {string} ruleset @param {string} [scenario] */
  #begin(ruleset, scenario) {
    this.#asking.restore({});
    this.#asked = "";
    this.#ruleset.value = ruleset;
    return this.#inTurn(async () => {
      const { maps, start } = await this.#equip(ruleset);
      return this.#draw(maps.find(({ id }) => id === scenario)?.script ?? start);
    });
  }

  /** @param {string} ruleset */
  async #equip(ruleset) {
    if (this.#kit?.ruleset === ruleset) return this.#kit;
    const kit = await this.#backend.kit(ruleset);
    /** @param {string} label @param {Start[]} starts */
    const group = (label, starts) =>
      starts.length > 0 &&
      h(
        "optgroup",
        { label },
        options(starts.map(({ id, name, script }) => [script, numbered(id, name)])),
      );
    fill(this.#ground, group(say("Ready-made"), kit.boards), group(say("Scenarios"), kit.maps));
    this.#kit = kit;
    this.#workshop.href = boardsAt({ game: ruleset });
    this.#tiling.hidden = !kit.tiles.length;
    this.#ruleset.value = ruleset;
    remember("ruleset", ruleset);
    return kit;
  }

  /** Go one script back, or with 1 forward. @param {number} way */
  #step(way) {
    return this.#inTurn(async () => {
      this.#settle(this.#script.value);
      const script = this.#stacks[way].pop();
      if (script === undefined) return;
      this.#stacks[1 - way].push(this.#settled);
      this.#settled = script;
      await this.#draw(script);
    });
  }

  /** Keep the script before this one, so that nothing typed or tapped is lost. @param {string} script */
  #settle(script) {
    if (script !== this.#settled && this.#settled)
      this.#stacks = [[...this.#stacks[0], this.#settled], []];
    this.#settled = script;
    for (const [way, each] of this.#steps.entries()) each.disabled = !this.#stacks[way].length;
  }

  #typed() {
    this.#asked = "";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#inTurn(() => this.#draw(this.#script.value)), PAUSE);
    this.#asking.clear();
  }

  /** @param {string} script @param {Edit} [edit] @returns {Promise<void>} */
  async #draw(script, edit) {
    if (this.#script.value !== script) this.#script.value = script;
    this.#settle(script);
    const found = await this.#backend.position(script, edit);
    const isTypedOver = this.#script.value !== script;
    if (isTypedOver) return edit && this.#draw(this.#script.value, edit);
    if ("frame" in found) await this.#show(found);
    else this.#problem.textContent = found.lines.map(({ text }) => text).join(" ");
    if (edit && !("frame" in found)) return;
    const standing = this.#asked;
    this.#asking.clear();
    this.#save();
    this.element.dataset.script = this.#script.value;
    // The question stays, so a change to the position shows at once what it does to the answer.
    if (standing === "judge" || standing === "odds") this.#asking.ask(standing);
  }

  /** A line that is half typed leaves the board as it was. @param {Position} position */
  async #show(position) {
    const { script, problem, ruleset } = position;
    if (this.#script.value !== script) this.#script.value = script;
    this.#settle(script);
    this.#problem.textContent = problem;
    const { facts, placements, boards, maps } = await this.#equip(ruleset);
    if (problem && this.#position?.ruleset === ruleset) return;
    this.#position = position;
    this.board.borders = position.borders;
    this.#guide.textContent = position.borders.length
      ? say(
          "Tap the board to add a piece, a figure for its moves and cards, or an edge to change it.",
        )
      : say("Tap the board to add a piece, or a figure for its moves and cards.");
    this.board.show(position.frame);
    this.#asking.suggest(position.offers, facts);
    fill(this.#rest, glossary(say("Lines that set a position"), placements));
    fill(this.#others, detailSearch(this, position.details));
    this.#more.hidden = !position.details.length;
    const start = [...boards, ...maps].find(({ spellings }) =>
      spellings.some((lines) => script.includes(`\n${lines}`)),
    );
    this.#ground.value = start?.script ?? "";
    this.drawer.redraw?.();
  }

  /** @param {Inquiry} inquiry */
  async #inquire(inquiry) {
    const script = this.#script.value;
    const asked = location.hash;
    const reply = await this.#backend.inquire(script, inquiry);
    if (asked === location.hash) this.#ruled = reply.script ?? "";
    return reply;
  }

  #save(ask = "") {
    [this.#ruled, this.#asked] = ["", ask];
    fill(this.#caption, ask === "judge" && this.#asking.values().move);
    const values = Object.entries({ script: this.#script.value, ...this.#asking.values(), ask });
    history.replaceState(null, "", `#${new URLSearchParams(values.filter(([, value]) => value))}`);
    fill(this.#sharing, copyable(say("Link to this ruling"), location.href));
  }
}

/** @param {string} text @returns {Tap} */
function readPlace(text) {
  const [x, y] = text.split(",").map((part) => part.trim());
  return y === undefined ? { area: x } : { x: Number(x) || 0, y: Number(y) || 0 };
}

/** @param {Backend} backend @param {Show} show */
export async function judgePage(backend, show) {
  const position = new Case(backend, await backend.rulesets());
  show(say("Judge a position"), position.element);
  listen("hashchange", () => position.follow());
  await position.follow();
}
