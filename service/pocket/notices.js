// The app's own lines above the page.

import { fill, h } from "page/dom.js";
import { leaving } from "page/screen.js";
import { ROOT } from "pocket/build.js";

/** @import { Children } from "page/dom.js" */

const NEWS = `deadreckon:${ROOT}:news`;

const notices = h("aside", { class: "notices" });
document.body.prepend(notices);

/**
 * A line that shows nothing until it is given something. One that `floats` moves nothing.
 * @param {{floats?: boolean, until?: AbortSignal}} how
 */
export function notice({ floats = false, until } = {}) {
  const line = h("div", { class: floats ? "notice floating" : "notice", role: "status" });
  notices.append(line);
  until?.addEventListener("abort", () => line.remove());
  return (/** @type {Children} */ ...children) => fill(line, children);
}

/** Go to the front page as it is now, and say there what was done. @param {string} text */
export function showAnew(text) {
  sessionStorage.setItem(NEWS, text);
  if (location.search) location.assign(ROOT);
  else location.reload(); // It stays on its tab.
}

/** What the screen before had to say. */
export function tellNews() {
  const text = sessionStorage.getItem(NEWS);
  if (!text) return;
  sessionStorage.removeItem(NEWS);
  notice({ until: leaving() })(text);
  scrollTo(0, 0);
}
