// What part of a board is in view, and how large: it follows the action until someone zooms.

import { all, fill, h } from "page/dom.js";
import { say } from "page/words.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const STRIDE = 1.5; // Of the buttons that zoom.
const MOST_ZOOM = 3.5;
// Pixels to a length of the picture, in which a zone is 100 across, and a table 720.
const LARGEST = 1.7;
const SMALLEST = matchMedia("(min-width: 900px)").matches ? 0.42 : 0.33;
const FARTHEST = 0.24; // To keep all of the action in view.
const TAPPABLE = 0.445; // A zone is as large as a thumb.
const NEAR = { zones: 0.55, table: 1 };
const MARGIN = 14; // Pixels round the action.
// Drawn any smaller than this, a table's figures are enlarged, for as long as none covers another.
const LEGIBLE = 0.8;
const MOST_ENLARGED = 2.1;
const LEAST_LETTERS = 11; // Pixels.
// What would be smaller than this has no room to grow, and is left out or cut short.
const LEAST = { caption: 8, name: 3.8, symbol: 9, initial: 4.6 };

/** @param {Box[]} boxes @returns {Box} */
const around = (boxes) => ({
  left: Math.min(...boxes.map(({ left }) => left)),
  top: Math.min(...boxes.map(({ top }) => top)),
  right: Math.max(...boxes.map(({ right }) => right)),
  bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
});

export class Camera {
  #zoom = 1;
  #isByHand = false;
  /** @type {Picture | null} */
  #picture = null;
  #beyond = h("div", { class: "beyond" });
  #svg;
  #frame;
  #opening;

  /** @param {SVGElement} svg @param {boolean} taps Whether its zones are always to be tapped. */
  constructor(svg, taps) {
    this.#svg = svg;
    this.#opening = taps ? TAPPABLE : SMALLEST;
    const region = { tabindex: 0, role: "group", "aria-label": say("The board, to scroll") };
    this.#frame = h("div", { class: "frame", ...region }, svg);
    this.element = h("div", { class: "view" }, this.#frame, this.#beyond);
    this.#frame.addEventListener("scroll", () => this.#tellBeyond());
    this.#listenForPinches();
    new ResizeObserver(() => this.#resized()).observe(svg);
  }

  get #scale() {
    return this.#svg.getBoundingClientRect().width / (this.#picture?.box[2] ?? 1);
  }

  /** @param {Picture} picture */
  show(picture) {
    const isNew = `${picture.box}` !== `${this.#picture?.box}`;
    this.#picture = picture;
    this.#zoomTo(isNew ? 1 : this.#zoom);
    if (!isNew) return;
    this.#isByHand = false;
    if (!picture.per_unit && this.#scale) this.#zoomTo(this.#opening / this.#scale);
    this.#frame.scrollTo(0, 0);
    this.aim([all(this.#svg, "[data-figure]").slice(0, 1)], { zooms: false });
  }

  /** @param {number} way */
  zoomBy(way) {
    this.#isByHand = true;
    this.#zoomTo(this.#zoom * STRIDE ** way);
  }

  /**
   * Bring things into view: as many of the `groups` as fit, from the first.
   * @param {Element[][]} groups
   * @param {{zooms?: boolean, taps?: boolean, room?: number}} how With `taps`, zones are to be
   *   tapped. `room` is left round the things, in a table's units.
   */
  aim(groups, { zooms = true, taps = false, room = 0 } = {}) {
    const frame = this.#frame;
    const scale = this.#scale;
    const boxes = groups
      .map((group) => group.map((each) => each.getBoundingClientRect()))
      .map((group) => group.filter(({ width, height }) => width + height > 0))
      .filter((group) => group.length)
      .map(around);
    if (!this.#picture || !scale || !boxes.length) return;
    const spare = room * this.#picture.per_unit;
    const tallest = Number.parseFloat(getComputedStyle(frame).maxHeight);
    /** @param {Box} box */
    const fitting = ({ left, top, right, bottom }) =>
      Math.min(
        (frame.clientWidth - 2 * MARGIN) / ((right - left) / scale + 2 * spare),
        (tallest - 2 * MARGIN) / ((bottom - top) / scale + 2 * spare),
      );
    const whole = scale / this.#zoom;
    const isFree = zooms && !this.#isByHand;
    const farthest = taps && !this.#picture.per_unit ? TAPPABLE : FARTHEST;
    const least = isFree ? Math.max(whole, farthest) : scale;
    const sums = boxes.map((_, index) => around(boxes.slice(0, index + 1)));
    const box = sums.findLast((each) => least === whole || fitting(each) >= least) ?? sums[0];
    const { x, y } = this.#svg.getBoundingClientRect();
    if (isFree) {
      const isSmall = whole < (taps ? TAPPABLE : SMALLEST);
      const near = this.#picture.per_unit ? NEAR.table : NEAR.zones * Number(isSmall);
      const wanted = Math.max(least, Math.min(near, fitting(box)));
      // A view that will do is kept, so that the board does not swim.
      if (scale > wanted || scale < Math.max(least, 0.8 * wanted)) this.#zoomTo(wanted / whole);
    }
    const now = this.#svg.getBoundingClientRect();
    const view = frame.getBoundingClientRect();
    const [grown, margin] = [this.#scale / scale, spare * this.#scale];
    const isCentred = taps && box !== sums.at(-1); // So that what is next to it shows on all sides.
    /** @param {number} start @param {number} end @param {number} length From the view's edge. */
    const shift = (start, end, length) =>
      isCentred || start - margin < 0 || end + margin > length ? (start + end - length) / 2 : 0;
    const across = [box.left, box.right].map((each) => (each - x) * grown + now.x - view.x);
    const down = [box.top, box.bottom].map((each) => (each - y) * grown + now.y - view.y);
    frame.scrollBy(shift(across[0], across[1], view.width), shift(down[0], down[1], view.height));
    this.#tellBeyond();
  }

  /** What is at `x`, `y` of the frame stays there. @param {number} zoom */
  #zoomTo(zoom, x = this.#frame.clientWidth / 2, y = this.#frame.clientHeight / 2) {
    if (!this.#picture) return;
    const frame = this.#frame;
    const held = [
      (frame.scrollLeft + x) / frame.scrollWidth,
      (frame.scrollTop + y) / frame.scrollHeight,
    ];
    const before = this.#zoom;
    const most = Math.max(MOST_ZOOM, this.#scale ? (LARGEST * before) / this.#scale : 0);
    this.#zoom = Math.max(1, Math.min(most, zoom));
    const [, , width, height] = this.#picture.box;
    const fitted = `min(100%, ${width * LARGEST}px, var(--board-height) * ${width / height})`;
    this.#svg.style.width = `calc(${fitted} * ${this.#zoom})`;
    this.#resized();
    if (this.#zoom !== before)
      frame.scrollTo(held[0] * frame.scrollWidth - x, held[1] * frame.scrollHeight - y);
  }

  #listenForPinches() {
    let perPixel = 0;
    /** @param {TouchEvent} event */
    const pinch = (event) => {
      if (event.touches.length !== 2) return;
      event.preventDefault();
      const [one, two] = event.touches;
      const apart = Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY) || 1;
      if (event.type === "touchstart") perPixel = this.#zoom / apart;
      const { x, y } = this.#frame.getBoundingClientRect();
      this.#isByHand = true;
      this.#zoomTo(
        perPixel * apart,
        (one.clientX + two.clientX) / 2 - x,
        (one.clientY + two.clientY) / 2 - y,
      );
    };
    this.#frame.addEventListener("touchstart", pinch, { passive: false });
    this.#frame.addEventListener("touchmove", pinch, { passive: false });
  }

  /** After words were drawn over the board. */
  letter() {
    letter(this.#svg);
  }

  #resized() {
    const scale = this.#scale;
    if (!this.#picture || !scale) return;
    enlarge(this.#svg, Math.min(MOST_ENLARGED, Math.max(1, LEGIBLE / scale)));
    letter(this.#svg);
    this.#tellBeyond();
  }

  /** Say how many figures are out of view on each side. */
  #tellBeyond() {
    const view = this.#frame.getBoundingClientRect();
    const sides = all(this.#svg, "[data-figure]").map((each) => {
      const { left, top, right, bottom } = each.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      return [x < view.left, x > view.right, y < view.top, y > view.bottom].indexOf(true);
    });
    const signs = ["left", "right", "up", "down"].map((side, index) => {
      const n = sides.filter((each) => each === index).length;
      const name = say("{n:# figure|# figures} out of view", { n });
      const attributes = { class: side, role: "img", "aria-label": name };
      return n > 0 && h("span", attributes, `${"◂▸▴▾"[index]} ${n}`);
    });
    fill(this.#beyond, signs);
  }
}

/** @param {SVGElement} svg @param {number} most */
function enlarge(svg, most) {
  svg.style.setProperty("--enlarged", `${most}`);
  const pieces = all(svg, ".free").flatMap((each) => {
    const { parentNode } = each;
    const placed = parentNode instanceof SVGGElement && parentNode.transform.baseVal.consolidate();
    return placed
      ? [{ each, x: placed.matrix.e, y: placed.matrix.f, r: 20 * placed.matrix.a }]
      : [];
  });
  for (const { each, x, y, r } of pieces) {
    const others = pieces.filter((other) => other.each !== each);
    const room = others.map((other) => Math.hypot(other.x - x, other.y - y) / (r + other.r));
    each.style.setProperty("--enlarged", `${Math.max(1, Math.min(most, ...room))}`);
  }
}

/** No lettering is too small to read. @param {SVGElement} svg */
function letter(svg) {
  const texts = [...svg.querySelectorAll("text")];
  const scales = texts.map((text) => {
    const { a = 1, b = 0 } = text.getScreenCTM() ?? {};
    return Math.hypot(a, b);
  });
  for (const [index, text] of texts.entries()) {
    const own = Number(text.getAttribute("font-size")) * scales[index];
    text.style.fontSize = own < LEAST_LETTERS ? `${LEAST_LETTERS / scales[index]}px` : "";
    if (text.matches(".symbol")) {
      text.dataset.whole ??= text.textContent;
      const { whole } = text.dataset;
      text.textContent = own < LEAST.symbol ? (whole.match(/\d+$/u)?.[0] ?? [...whole][0]) : whole;
    }
    const least = text.matches(".caption, .place")
      ? LEAST.caption
      : text.matches(".name")
        ? LEAST.name
        : LEAST.initial;
    text.classList.toggle("cramped", own < least && !text.matches(".ruler, .sign, .badge *"));
  }
  const captions = all(svg, ".caption:not(.cramped)");
  const boxes = captions.map((each) => each.getBoundingClientRect());
  for (const [index, one] of boxes.entries()) {
    /** @param {DOMRect} other */
    const runsInto = (other) =>
      other !== one &&
      other.left < one.right &&
      one.left < other.right &&
      Math.abs(other.top - one.top) < LEAST_LETTERS - 2;
    captions[index].classList.toggle("cramped", boxes.some(runsInto));
  }
}
