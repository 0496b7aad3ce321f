// What you touch opens a sheet over the panel. The board stays in view, and can still be tapped.

import { button, fill, h } from "page/dom.js";
import { listen } from "page/screen.js";
import { say } from "page/words.js";

/** @import { Children } from "page/dom.js" */

export class Drawer {
  #title = h("h2");
  #heading = h("div", { class: "near" }, this.#title);
  #body = h("div", { class: "panel", tabindex: 0 });
  /** @type {Element | null} */
  #opener = null;
  element = h(
    "section",
    { class: "drawer", hidden: true },
    h(
      "div",
      { class: "over" },
      this.#heading,
      button("✕", () => this.close(), { "aria-label": say("Close") }),
    ),
    this.#body,
  );
  /** Draws it again, once what it shows has changed. @type {(() => void) | null} */
  redraw = null;
  onclose = () => {};

  /** @param {HTMLElement} covered What it lies over. */
  constructor(covered) {
    this.covered = covered;
    listen("keydown", ({ key }) => key === "Escape" && this.close());
  }

  /** @param {string} title @param {() => Children} content */
  open(title, content) {
    if (this.element.hidden) this.#opener = document.activeElement;
    this.redraw = () => fill(this.#body, content());
    this.#title.textContent = title;
    fill(this.#heading, this.#title);
    this.element.setAttribute("aria-label", title);
    this.element.hidden = false;
    this.covered.inert = true;
    this.redraw();
    this.#body.scrollTop = 0;
    this.#body.focus({ preventScroll: true });
  }

  /** Beside its title: what else the tap that opened it may have meant. @param {Element[]} others */
  offer(others) {
    fill(this.#heading, this.#title, others);
  }

  close() {
    if (this.element.hidden) return;
    const opener = this.element.contains(document.activeElement) && this.#opener;
    this.redraw = null;
    this.element.hidden = true;
    this.covered.inert = false;
    fill(this.#body);
    this.onclose();
    if (opener instanceof HTMLElement || opener instanceof SVGElement)
      opener.focus({ preventScroll: true });
  }
}
