// A frame on the page: the board with its key, and the sheets. It knows shapes, and no game.

import { Camera } from "page/camera.js";
import { all, button, drawn, fill, folded, h, shape } from "page/dom.js";
import { mentions } from "page/moves.js";
import { middleOf, reach } from "page/reach.js";
import { keyIcon, marks, rowsOf, sheet } from "page/sheets.js";
import { statusLine } from "page/status.js";
import { atSpot, say } from "page/words.js";

/**
 * What was tapped, by its id or its place on a table.
 * @typedef {object} Tap
 * @property {string} [figure]
 * @property {string} [area]
 * @property {Border} [border]
 * @property {number} [x]
 * @property {number} [y]
 * @property {boolean} [isPlace] Whether the tap fell on the ground, even if beside a figure.
 * @property {(Tap & {name: string})[]} [near] All that the thumb touched, itself too.
 */

const POINTERS = ["◆", "●", "▲"];
const POINT = /^-?[\d.]+,-?[\d.]+$/;
const LONG = 1.8;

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
  #status = statusLine();
  #svg = shape("svg", { class: "board", role: "group", "aria-label": say("The board") });
  #overlay = shape("g", { class: "overlay" });
  #touch = shape("g", { class: "overlay touched" });
  #meaning = h("p", { class: "meaning" });
  #key = h("ul", { class: "key" });

  /**
   * One that `follows` zooms in on the action. Any other only keeps a change in view, and opens
   * with zones as large as a thumb if it is `built` on.
   */
  constructor({ follows = false, built = false } = {}) {
    this.#follows = follows;
    this.camera = new Camera(this.#svg, built);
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
      h("div", { class: "over" }, this.#status.element, tools),
      this.#status.goal,
      this.camera.element,
      this.#meaning,
    );
    this.sheets = h("div", { class: "sheets" });
    this.camera.element.addEventListener("click", (event) => this.#tap(event));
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
    this.#status.show(status);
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
    if (pointed.length) this.camera.letter();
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

  /** A button for each other thing that a thumb may have meant. @param {Tap} tapped */
  others({ figure, area, border, near = [] }) {
    /** @param {Tap} each */
    const isIt = (each) =>
      border ? each.border === border : each.figure === figure && each.area === area;
    return near
      .filter((each) => !isIt(each))
      .map((each) =>
        button(each.name, () => this.ontap?.({ ...each, near }), {
          "data-near": each.figure ?? each.border?.zones.join(" ") ?? each.area ?? "",
        }),
      );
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
    const { target: under } = event;
    if (!(under instanceof Element)) return;
    const isPointed = event instanceof MouseEvent && event.detail > 0;
    const point = isPointed ? [event.clientX, event.clientY] : middleOf(under);
    const { taken, loosely, near: touched } = reach(this.#svg, under, point);
    // A key means one figure alone.
    const near = touched.filter((each) => isPointed || each === taken || !each.dataset.figure);
    const spot = this.#svg.contains(under) ? this.#spotAt(point) : undefined;
    const area = near.find((each) => each.dataset.area)?.dataset.area;
    const meant = near.map((each) => ({
      ...this.#spotAt(middleOf(each)),
      ...this.#meant(each, area),
    }));
    if (spot) meant.push({ ...spot, name: atSpot(spot) });
    const isPlace = loosely || !taken?.matches("[data-figure], .border");
    this.ontap?.({ ...spot, ...(taken && this.#meant(taken)), isPlace, near: meant });
  }

  /** A figure that is not in the zone `here` is named with its own.
   * @param {Element} target @param {string} [here] @returns {Tap & {name: string}} */
  #meant(target, here) {
    const {
      figure,
      area,
      border,
      in: zone,
      name = "",
    } = /** @type {SVGElement} */ (target).dataset;
    if (area) return { area, name: say("Zone {zone}", { zone: area }) };
    if (border) {
      const own = this.borders[Number(border)];
      return { border: own, name: own.zones.join(" | ") };
    }
    const told = zone && zone !== here ? say("{who} in {zone}", { who: name, zone }) : name;
    return { figure, area: zone || undefined, name: told };
  }

  /** Where a point of the screen is on an open table. @param {number[]} point */
  #spotAt([across, down]) {
    const perUnit = this.#picture?.per_unit;
    if (!perUnit) return undefined;
    const spot = new DOMPoint(across, down).matrixTransform(
      /** @type {SVGSVGElement} */ (this.#svg).getScreenCTM()?.inverse(),
    );
    const [x, y] = [spot.x, spot.y].map((length) => Math.round((length / perUnit) * 10) / 10);
    return { x, y };
  }
}

/** @param {Element} rect */
const boxOf = (rect) =>
  ["x", "y", "width", "height"].map((name) => Number(rect.getAttribute(name)));
