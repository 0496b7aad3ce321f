// A frame on the page: the board with its key, and the sheets. It knows shapes, and no game.

import { Camera } from "page/camera.js";
import { all, button, drawn, fill, folded, h, shape } from "page/dom.js";
import { mentions } from "page/moves.js";
import { keyIcon, marks, rowsOf, sheet } from "page/sheets.js";
import { say } from "page/words.js";

/**
 * Whichever of these was tapped, by its id or its place on a table.
 * @typedef {{figure?: string, area?: string, border?: Border, x?: number, y?: number}} Tap
 */

const POINTERS = ["◆", "●", "▲"];
const POINT = /^-?[\d.]+,-?[\d.]+$/;
const LONG = 1.8;
const WITHIN_A_FINGER = 26; // Pixels.

export class Board {
  /** @type {((tapped: Tap) => unknown) | null} */
  ontap = null;

  /** Where zones meet, if those can be tapped. @type {Border[]} */
  borders = [];

  /** @type {Sheet[]} */
  #sheets = [];
  /** @type {Picture | null} */
  #picture = null;
  /** @type {Pointed[]} */
  #pointed = [];
  /** @type {string[]} */
  #moves = [];
  /** @type {{actors: string[], room: number}} */
  #acting = { actors: [], room: 0 };
  /** @type {Tap} */
  #touched = {};
  #follows;
  #status = h("p", { class: "status", tabindex: 0 });
  #svg = shape("svg", { class: "board", role: "group", "aria-label": say("The board") });
  camera = new Camera(this.#svg);
  #overlay = shape("g", { class: "overlay" });
  #touch = shape("g", { class: "overlay touched" });
  #meaning = h("p", { class: "meaning" });
  #key = h("ul", { class: "key" });

  /** One that `follows` zooms in on the action. Any other only keeps a change in view. */
  constructor({ follows = false } = {}) {
    this.#follows = follows;
    /** @param {string} text @param {number} by @param {string} name */
    const zoom = (text, by, name) =>
      button(text, () => this.camera.zoomBy(by), { "aria-label": name });
    const tools = h(
      "div",
      { class: "tools" },
      zoom("−", -1, say("Zoom out")),
      zoom("+", 1, say("Zoom in")),
    );
    this.tools = tools;
    const key = folded(say("Key to the board"), this.#key);
    key.open = matchMedia("(min-width: 900px)").matches;
    this.key = key;
    this.element = h(
      "div",
      { class: "stage" },
      h("div", { class: "over" }, this.#status, tools),
      this.camera.element,
      this.#meaning,
    );
    this.sheets = h("div", { class: "sheets" });
    this.#svg.addEventListener("click", (event) => this.#tap(event));
    this.#svg.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#tap(event);
    });
  }

  /** @param {Frame} frame */
  show({ status, picture, sheets }) {
    this.#picture = picture;
    this.#sheets = sheets;
    fill(
      this.#status,
      status.map((text) => h("span", {}, text)),
    );
    const layers = picture.layers.map(drawn);
    for (const layer of layers.filter((each) => each.dataset.figure && this.ontap)) {
      layer.dataset.key = `${layer.dataset.figure} ${layer.dataset.in}`;
      layer.setAttribute("role", "button");
      layer.tabIndex = 0;
    }
    layers.splice(
      layers.findIndex((each) => each.matches(".walls")),
      0,
      this.#overlay,
      this.#touch,
    );
    const edges = this.borders.map(({ ends: [x1, y1, x2, y2], zones }, index) =>
      shape("line", {
        class: "border",
        x1,
        y1,
        x2,
        y2,
        "data-border": index,
        "data-zones": zones.join(" "),
      }),
    );
    layers.splice(layers.findIndex((each) => each.matches(".walls")) + 1, 0, ...edges);
    this.#svg.setAttribute("viewBox", picture.box.join(" "));
    fill(this.#svg, layers);
    fill(
      this.sheets,
      sheets.map((each) => sheet(each, picture.key)),
    );
    this.camera.element.hidden = !picture.layers.some(([, attributes]) =>
      ["area", "table"].includes(attributes.class),
    );
    this.element.classList.toggle("long", picture.box[2] > LONG * picture.box[3]);
    this.camera.show(picture);
    this.#decorate();
    this.touch(this.#touched);
  }

  /** Mark what an open sheet is about. The view stays where the finger is. @param {Tap} tapped */
  touch(tapped) {
    this.#touched = tapped;
    const { figure, area, border, x, y } = tapped;
    for (const each of this.figures())
      each.element.classList.toggle("touched", each.figure === figure && each.area === area);
    if (figure) return fill(this.#touch);
    if (border) {
      const [x1, y1, x2, y2] = border.ends;
      return fill(this.#touch, shape("line", { x1, y1, x2, y2 }));
    }
    const unit = this.#picture?.per_unit ?? 0;
    const zone = all(this.#svg, "[data-area]").find((each) => each.dataset.area === area);
    const d = zone?.querySelector(".outline")?.getAttribute("d");
    const isSpot = unit > 0 && x !== undefined && y !== undefined;
    fill(
      this.#touch,
      d ? shape("path", { d }) : isSpot && shape("circle", { cx: x * unit, cy: y * unit, r: 16 }),
    );
  }

  /**
   * Point out zones, from `{name, areas}`: each set in a pattern of its own.
   * @param {Pointed[]} pointed
   */
  point(pointed) {
    this.#pointed = pointed;
    this.#decorate();
  }

  /**
   * Show which zones and figures these moves name, and who would make them.
   * @param {string[]} moves
   * @param {string[]} actors
   * @param {number} room How far they may go on an open table.
   */
  offer(moves, actors = [], room = 0) {
    this.#moves = moves;
    this.#acting = { actors, room };
    this.#decorate();
  }

  #decorate() {
    /** @type {Map<string, number[][]>} */
    const grounds = new Map();
    const moves = this.#moves.join(" , ");
    /** @param {string | undefined} name */
    const isOffered = (name) => mentions(moves, name);
    for (const each of all(this.#svg, "[data-area], [data-figure]")) {
      const { area, figure } = each.dataset;
      each.classList.toggle("offered", isOffered(area ?? figure));
      each.classList.toggle("chosen", `${this.#acting.actors}` === figure);
      if (area) grounds.set(area, [...each.querySelectorAll(".ground")].map(boxOf));
    }
    /** @param {string} name @param {number} inset @param {string} style */
    const inside = (name, inset, style) =>
      (grounds.get(name) ?? []).map(([x, y, width, height]) => {
        const gap = Math.min(inset, width / 4, height / 4);
        const box = { x: x + gap, y: y + gap, width: width - 2 * gap, height: height - 2 * gap };
        return shape("rect", { class: style, "data-zone": name, rx: 6, ...box });
      });
    /** @param {string} name @param {number} index */
    const sign = (name, index) => {
      const [x, y, width] = grounds.get(name)?.[0] ?? [];
      return (
        width &&
        shape(
          "text",
          {
            class: `sign sign-${index}`,
            "font-size": 18,
            x: x + width - 17 - 16 * index,
            y: y + 16,
          },
          POINTERS[index],
        )
      );
    };
    /** @param {Pointed} pointed @param {number} index */
    const line = ({ areas: places, blocked }, index) => {
      const points = places
        .filter((each) => POINT.test(each))
        .map((each) =>
          each.split(",").map((length) => Number(length) * (this.#picture?.per_unit ?? 0)),
        );
      const [cx, cy] = points.at(-1) ?? [];
      const style = `pointed ${blocked ? "blocked" : `pointed-${index}`}`;
      return (
        points.length > 1 && [
          shape("polyline", { class: `${style} path`, points: points.join(" ") }),
          shape("circle", { class: style, cx, cy, r: 13 }),
        ]
      );
    };
    const pointed = this.#pointed.slice(0, POINTERS.length);
    fill(
      this.#overlay,
      [...grounds.keys()].filter(isOffered).map((name) => inside(name, 5, "offer")),
      pointed.map(({ areas, blocked }, index) =>
        areas.map((name) => [
          inside(name, 5 + 3 * index, `pointed ${blocked ? "blocked" : `pointed-${index}`}`),
          !blocked && sign(name, index),
        ]),
      ),
      pointed.map(line),
    );
    fill(
      this.#meaning,
      pointed.map(({ name, blocked }, index) =>
        h(
          "span",
          { class: blocked ? "blocked" : `sign-${index}` },
          `${blocked ? "✗" : POINTERS[index]} ${name}`,
        ),
      ),
    );
    const drawnOver = marks().filter(([, , selector]) => this.#svg.querySelector(selector));
    fill(
      this.#key,
      [...(this.#picture?.key ?? []), ...drawnOver].map(([name, art]) =>
        h("li", {}, keyIcon(art), name),
      ),
    );
    if (this.#follows) this.follow();
    else this.camera.aim([all(this.#svg, ".glow"), all(this.#svg, ".to-act")], { zooms: false });
  }

  /** The sheet with a title, as it is beside the board. @param {string} title */
  sheetOf(title) {
    const found = this.#sheets.find(([own]) => own === title);
    return found && h("div", { class: "sheet" }, rowsOf(found[1]));
  }

  /** What a figure's markers say, after its name and place. @param {Tap} tapped */
  notesOf({ figure, area }) {
    const own = this.figures().find((each) => each.figure === figure && each.area === area);
    return own?.element.querySelector("title")?.textContent.split(", ").slice(1).join(", ");
  }

  /** Each figure that is drawn. */
  figures() {
    return all(this.#svg, "[data-figure]").map((element) => ({
      figure: `${element.dataset.figure}`,
      area: (!this.#picture?.per_unit && element.dataset.in) || undefined,
      isEnemy: Boolean(element.querySelector(".foe")),
      element,
    }));
  }

  /** The figures that a finger may have meant instead: in a zone, or on a table. @param {Tap} tapped */
  beside({ figure, area }) {
    const others = this.figures().filter((each) => each.figure !== figure);
    if (!this.#picture?.per_unit) return others.filter((each) => each.area === area);
    /** @param {Element} element */
    const middle = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    const own = this.figures().find((each) => each.figure === figure);
    const [x, y] = own ? middle(own.element) : [];
    return others.filter(({ element }) => {
      const [across, down] = middle(element);
      return Math.hypot(across - x, down - y) < WITHIN_A_FINGER;
    });
  }

  /** Draw the line from a figure to a spot of an open table. @param {string} figure @param {string} spot */
  measure(figure, spot) {
    const own = this.figures().find((each) => each.figure === figure);
    const reach = own?.element.querySelector(".reach");
    if (!reach || !this.#picture) return;
    const { per_unit, unit } = this.#picture;
    const [x, y] = ["cx", "cy"].map((name) => Number(reach.getAttribute(name)) / per_unit);
    const [across, down] = spot.split(",").map(Number);
    const length = Math.hypot(across - x, down - y).toLocaleString(document.documentElement.lang, {
      maximumFractionDigits: 1,
    });
    this.point([{ name: `${length} ${unit}`, areas: [`${x},${y}`, spot], blocked: false }]);
  }

  /** Bring into view what is pointed out, who may act and where, and what has changed. */
  follow() {
    const { actors, room } = this.#acting;
    /** @param {string} selector */
    const found = (selector) => all(this.#svg, selector);
    const figures = this.figures().filter(({ figure }) => actors.includes(figure));
    const isOffBoard = actors.length > figures.length;
    const acting = isOffBoard ? found(".table") : figures.map(({ element }) => element);
    const changed = found(".arrow, .glow, .gone, .changed");
    const groups = room
      ? [acting]
      : this.#pointed.length
        ? [found(".pointed.path"), found(".pointed"), acting]
        : [acting, found(".offer, .figure.offered"), changed];
    const isEmpty = groups.every((group) => !group.length);
    const usual = found(".figure:has(.to-act)");
    this.camera.aim(isEmpty ? [usual, found(".figure:not(:has(.foe))")] : groups, {
      room,
      taps: actors.length > 0,
    });
  }

  /** @param {Event} event */
  #tap(event) {
    if (!(event.target instanceof Element)) return;
    const piece = event.target.closest("[data-in]");
    const zone = event.target.closest("[data-area]");
    const perUnit = this.#picture?.per_unit;
    const area = piece?.getAttribute("data-in") || zone?.getAttribute("data-area");
    /** @type {Tap} */
    const tapped = {
      figure: piece?.getAttribute("data-figure") ?? undefined,
      area: (!perUnit && area) || undefined,
    };
    const border = event.target.getAttribute("data-border");
    if (border) tapped.border = this.borders[Number(border)];
    if (perUnit && event instanceof MouseEvent) {
      const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        /** @type {SVGSVGElement} */ (this.#svg).getScreenCTM()?.inverse(),
      );
      [tapped.x, tapped.y] = [spot.x, spot.y].map(
        (length) => Math.round((length / perUnit) * 10) / 10,
      );
    }
    this.ontap?.(tapped);
  }
}

/** @param {Element} rect */
const boxOf = (rect) =>
  ["x", "y", "width", "height"].map((name) => Number(rect.getAttribute(name)));
