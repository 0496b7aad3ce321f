// A game on the page: the point, the board at that point, and the panels beside it.

import { Board } from "page/board.js";
import { all, button, fill, h, hint, oneAtATime, Problem } from "page/dom.js";
import { Drawer } from "page/drawer.js";
import { replies } from "page/prose.js";
import { roomBeside } from "page/room.js";
import { leaving, listen } from "page/screen.js";
import { storyPanel } from "page/story.js";
import { timeline } from "page/timeline.js";
import { say } from "page/words.js";

/** @import { Tap } from "page/board.js" */
/** @typedef {"round" | "step" | "event"} Stride */

/**
 * @typedef {object} Panel
 * @property {string} id What an address calls it.
 * @property {string} name
 * @property {HTMLElement} element
 * @property {HTMLElement} [needs] Its part that must be on the screen without scrolling.
 * @property {() => unknown} render
 * @property {() => unknown} [closed] Hears that a sheet was closed.
 * @property {() => unknown} [opened]
 * @property {() => unknown} [update] Hears of each change to the game, also while it is not shown.
 * @property {(tapped: Tap) => boolean} [tap] Says whether it took a tap on the board.
 */

/** An address's fragment, `TOKEN&event=2&view=why@41`, which the command line reads too. */
export function readFragment(fragment = location.hash) {
  const [, token, query, point] = fragment.match(/^#?([^&?@]*)[&?]?([^@]*)@?(.*)$/s) ?? [];
  const values = new URLSearchParams(query);
  return {
    token,
    event: values.get("event"),
    view: values.get("view"),
    point: new URLSearchParams(`point=${point}`).get("point"),
  };
}

export class Replay {
  #left = leaving();
  step = 0;
  /**
   * The index of the last event of the step that has happened, or null for them all.
   * @type {number | null}
   */
  event = null;
  board = new Board({ follows: true });
  /** Over everything: what must not be missed. */
  alerts = h("div", { class: "alerts", role: "alert" });
  /** Opens a step to amend, where it can be. @type {((step: number) => void) | null} */
  mend = null;

  #token = readFragment().token;
  #tabs = h("div", { role: "tablist", "aria-label": say("Views") });
  #body = h("div", { role: "tabpanel", class: "panel" });
  #scroll = h("div", { class: "scroll", tabindex: 0 }, this.#body);
  drawer = new Drawer(this.#scroll);
  #why = whyPanel(this);
  #timeline;
  #roomFor = roomBeside(this.board);
  /** @type {HTMLElement | undefined} */
  #tall;
  #shown = "";
  #saving = 0;

  /** @param {Source} source @param {Reel} reel */
  constructor(source, reel) {
    this.source = source;
    this.reel = reel;
    this.#timeline = timeline(this);
    /** @type {Panel[]} */
    this.panels = [storyPanel(this), this.#why];
    this.panel = this.panels[0];
    this.board.ontap = (tapped) => this.#tap(tapped);
    this.drawer.onclose = () => {
      this.panel.closed?.();
      this.makeRoom();
    };
    const { board } = this;
    const table = h("div", { class: "table" }, this.alerts, board.element, this.#timeline.element);
    const stack = h("div", { class: "stack" }, this.#scroll, this.drawer.element);
    const under = h("div", { class: "under" }, board.key, board.sheets);
    this.element = h(
      "main",
      { class: "game" },
      table,
      h("div", { class: "side" }, this.#tabs, stack),
    );
    // On a phone nothing moves the board out of view, so the sheets scroll with the panel.
    const wide = matchMedia("(min-width: 900px)");
    const arrange = () => (wide.matches ? this.element : this.#scroll).append(under);
    wide.addEventListener("change", arrange);
    arrange();
    // After a click on a tab, the arrow keys are the timeline's again.
    this.#tabs.addEventListener(
      "click",
      ({ detail }) => detail && this.#scroll.focus({ preventScroll: true }),
    );
    this.#tabs.addEventListener("keydown", (event) => this.#arrowTabs(event));
    listen("hashchange", () => this.follow());
  }

  get last() {
    return this.reel.entries.length - 1;
  }

  get atEnd() {
    return this.step === this.last && this.event === null;
  }

  /** Go where the address says, or else to `step` and the panel `view`. */
  follow(step = this.step, view = this.panel.id) {
    const asked = readFragment();
    const usual = asked.view === "play" ? this.last : step;
    const found = asked.point ? this.#resolve(asked.point) : usual;
    this.panel = this.#named(asked.view) ?? this.#named(view) ?? this.panel;
    const going = this.go(found ?? step, asked.event === null ? null : Number(asked.event));
    if (found !== undefined) return going;
    throw new Problem(say("This game has no point @{point}.", { point: `${asked.point}` }));
  }

  /** @param {string | null} name */
  #named(name) {
    return this.panels.find((each) => each.id === name?.toLowerCase());
  }

  /** @param {string} point */
  #resolve(point) {
    const words = { round: say("round"), mark: say("mark"), step: say("step") };
    const [, typed, rest] = point.match(/^([^:]*):(.*)$/s) ?? [];
    const kind = Object.entries(words).find((spellings) => spellings.includes(typed))?.[0];
    const name = kind ? rest : point;
    if (kind === "round" || kind === "mark") {
      return this.reel.landmarks.find(
        (each) => each.kind === kind && each.name.toLowerCase() === name.toLowerCase(),
      )?.step;
    }
    const step = Number(name) + (name.startsWith("-") ? this.last : 0);
    return this.reel.entries[step] ? step : undefined;
  }

  /** @param {number} step @param {number | null} event */
  go(step, event = null) {
    if (step !== this.step) this.drawer.close();
    this.#why.forget();
    return this.#stand(step, event);
  }

  /** @param {number} step @param {number | null} event */
  #stand(step, event) {
    this.step = Math.max(0, Math.min(this.last, step));
    this.event =
      event !== null && this.reel.entries[this.step].stops.includes(event) ? event : null;
    this.#render();
    return this.draw();
  }

  /**
   * Move by an event, step or round. `way` is 1 or -1.
   * @param {Stride} stride
   * @param {number} way
   */
  walk(stride, way) {
    const { entries, landmarks } = this.reel;
    const within = this.event !== null;
    if (stride === "step") return this.go(this.step + (within && way > 0 ? 0 : way));
    if (stride === "round") {
      const starts = landmarks.filter(({ kind }) => kind === "round").map(({ step }) => step);
      const next = starts.find((step) => step > this.step - Number(within));
      return this.go(
        way > 0 ? (next ?? this.last) : (starts.findLast((step) => step < this.step) ?? 0),
      );
    }
    const stops = [...entries[this.step].stops, null];
    const index = stops.indexOf(this.event) + way;
    if (index in stops) return this.go(this.step, stops[index]);
    return this.go(this.step + way, way > 0 ? entries[this.step + 1]?.stops[0] : null);
  }

  /**
   * Go to an event, and show its causes.
   * @param {number} step
   * @param {number} index
   */
  explain(step, index) {
    this.#why.choose(step, { kind: "why", text: `${index}` });
    this.#turnTo(this.#why);
    return this.#stand(step, index);
  }

  /** @param {Panel} panel */
  open(panel) {
    this.#turnTo(panel);
    this.#render();
  }

  /** Back returns to the panel before. @param {Panel} panel */
  #turnTo(panel) {
    if (panel === this.panel) return this.drawer.close();
    history.replaceState(null, "", this.link());
    this.panel = panel;
    history.pushState(null, "", this.link());
  }

  /** A sheet that the board gives way to. @param {string} title @param {HTMLElement} content */
  tallSheet(title, content) {
    this.#tall = content;
    this.drawer.open(title, () => [content]);
    this.makeRoom();
  }

  makeRoom() {
    this.#roomFor(this.#tall?.isConnected ? this.#tall : this.panel.needs);
  }

  /** What a figure sees and where it will go. @param {Tap} tapped */
  about({ figure, area = "" }) {
    this.#why.choose(this.step, { kind: "figure", text: figure, area });
    this.open(this.#why);
  }

  /**
   * The game has grown, or shows more. Whoever watched its end goes on watching.
   * @param {Reel} reel
   */
  update(reel) {
    const following = this.atEnd;
    this.reel = reel;
    this.#shown = "";
    for (const each of this.panels) each.update?.();
    return following ? this.#stand(this.last, null) : this.#stand(this.step, this.event);
  }

  /** The address of the point, with a token or without. Whoever is playing comes back to the end. */
  link(token = this.#token) {
    const event = this.event === null ? "" : `&event=${this.event}`;
    const point = this.panel.id === "play" && this.atEnd ? "" : `@${this.step}`;
    return `${location.href.split("#")[0]}#${token}${event}&view=${this.panel.id}${point}`;
  }

  draw = oneAtATime(async () => {
    const wanted = `${this.step}.${this.event ?? ""}`;
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    try {
      this.board.show(await this.source.frame(this.step, this.event));
    } catch (error) {
      this.#shown = "";
      throw error;
    }
    this.board.element.dataset.point = wanted;
    this.drawer.redraw?.();
  });

  #render() {
    fill(
      this.#tabs,
      this.panels.map((each) => {
        const chosen = each === this.panel;
        return button(each.name, () => this.open(each), {
          role: "tab",
          "data-tab": each.id,
          "aria-selected": `${chosen}`,
          tabindex: chosen ? 0 : -1,
        });
      }),
    );
    if (this.#body.firstChild !== this.panel.element) {
      fill(this.#body, this.panel.element);
      this.drawer.close();
      this.#scroll.scrollTop = 0;
      this.#body.setAttribute("aria-label", this.panel.name);
      this.element.dataset.view = this.panel.id;
      this.board.point([]);
      this.board.offer([]);
      this.makeRoom();
      this.panel.opened?.();
    }
    this.#timeline.render();
    this.panel.render();
    // Browsers limit how often the address may change, and a slider changes it often.
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => this.#saveAddress(), 120);
  }

  /** Never over an address that has just been given another role's token. */
  #saveAddress() {
    if (this.#left.aborted || ![this.#token, ""].includes(readFragment().token)) return;
    history.replaceState(null, "", this.link());
  }

  /** @param {KeyboardEvent} event */
  #arrowTabs(event) {
    const way = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    if (!way) return;
    const { panels } = this;
    this.open(panels[(panels.indexOf(this.panel) + way + panels.length) % panels.length]);
    all(this.#tabs, "[aria-selected=true]")[0].focus();
  }

  /** @param {Tap} tapped */
  #tap(tapped) {
    const { drawer, board } = this;
    const before = drawer.redraw;
    if (this.panel.tap?.(tapped)) {
      if (drawer.redraw && drawer.redraw !== before) drawer.offer(board.others(tapped));
      return;
    }
    const figures = tapped.near?.filter(({ figure }) => figure) ?? [];
    if (figures.length <= 1) return figures[0] && this.#ask(figures[0]);
    const choices = figures.map((each) =>
      button(each.name, () => this.#ask(each), { "data-near": each.figure }),
    );
    drawer.open(say("Which one?"), () => [h("div", { class: "moves" }, choices)]);
  }

  /** @param {Tap} tapped */
  #ask(tapped) {
    if (this.event === null) return this.about(tapped);
    // The rules are asked about whole steps only.
    const toEnd = button(say("Go to the end of this step"), () => {
      this.drawer.close();
      return this.go(this.step);
    });
    this.drawer.open(say("In mid-step"), () => [
      hint(say("What a figure sees and where it will go is worked out between steps.")),
      toEnd,
    ]);
  }
}

/**
 * The causes of the event or step at the point, or what there is to say of a chosen figure.
 * @param {Replay} replay
 */
function whyPanel(replay) {
  const answer = replies(replay.board);
  const element = h(
    "div",
    {},
    answer.element,
    hint(say("Choose a sentence of the story, or a figure on the board.")),
  );
  /** @type {{step: number, inquiry: Inquiry} | null} */
  let chosen = null;
  let asked = "";
  const ask = oneAtATime(async () => {
    const { step, event } = replay;
    const own = chosen?.step === step ? chosen.inquiry : null;
    /** @type {Inquiry} */
    const inquiry =
      own && (event === null || `${event}` === own.text)
        ? own
        : { kind: "why", text: `${event ?? ""}` };
    const question = JSON.stringify([step, inquiry]);
    if (question === asked || replay.panel.element !== element) return;
    asked = question;
    await answer.show(replay.source.inquire(step, inquiry));
  });
  return {
    id: "why",
    name: say("Why"),
    element,
    render: ask,
    opened() {
      asked = "";
    },
    forget() {
      chosen = null;
    },
    /** @param {number} step @param {Inquiry} inquiry */
    choose(step, inquiry) {
      chosen = { step, inquiry };
    },
  };
}
