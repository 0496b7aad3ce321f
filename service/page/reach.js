// A thumb is wider than a figure, a door or a small zone. Each is given a thumb's room round its
// middle: a tap there takes the nearest, and all the others that it touches are offered as buttons.

import { all } from "page/dom.js";

const THUMB = 44; // Pixels.

/** @param {Element} target */
const boxesOf = (target) =>
  (target.matches(".border") ? [target] : all(target, ".base, .ground")).map((each) =>
    each.getBoundingClientRect(),
  );

/** @param {Element} target */
export function middleOf(target) {
  const { x, y, width, height } = boxesOf(target)[0] ?? target.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * The figure, zone or edge that a tap at a point of the screen takes, and all that it may mean.
 * A figure is taken `loosely` if the tap fell beside it.
 * @param {Element} svg
 * @param {Element} under What the tap fell on.
 * @param {number[]} point
 */
export function reach(svg, under, [x, y]) {
  /** @param {DOMRect} box */
  const isTouched = ({ left, top, width, height }) =>
    Math.abs(left + width / 2 - x) <= Math.max(width, THUMB) / 2 &&
    Math.abs(top + height / 2 - y) <= Math.max(height, THUMB) / 2;
  /** @param {Element} target */
  function distance(target) {
    const [across, down] = middleOf(target);
    return Math.hypot(across - x, down - y);
  }
  /** @param {string} selector */
  const touched = (selector) =>
    all(svg, selector)
      .filter((each) => boxesOf(each).some(isTouched))
      .sort((one, two) => distance(one) - distance(two));

  const hasZones = !svg.querySelector(".cloth");
  const [figures, zones] = [touched("[data-figure]"), hasZones ? touched("[data-area]") : []];
  const place = under.closest("[data-in], [data-area]");
  const name = place?.getAttribute("data-in") ?? place?.getAttribute("data-area");
  const zone = hasZones
    ? (all(svg, "[data-area]").find((each) => each.dataset.area === name) ?? zones[0])
    : undefined;
  const crowd = all(svg, "[data-figure]").filter(
    (each) => zone && each.dataset.in === zone.dataset.area,
  );
  const hit = under.closest("[data-figure], .border");
  const isOnAName = hasZones && under.matches(".name");
  const beside = figures.find(
    (each) => !isOnAName && distance(each) <= THUMB / 2 && (!zone || crowd.includes(each)),
  );
  const near = [...crowd, ...figures, ...(zone ? [zone] : []), ...zones, ...touched(".border")];
  return {
    taken: hit ?? beside ?? zone ?? (hasZones ? near[0] : undefined),
    loosely: Boolean(!hit && beside),
    near: [...new Set(near)],
  };
}
