// On a phone, the board gives way to what must be on the screen without scrolling.

/** @import { Board } from "page/board.js" */

const BESIDE = matchMedia("(min-width: 900px), (max-height: 480px) and (orientation: landscape)");
// Pixels of the board's height: three rows of zones, or one where cards are picked.
const LEAST = { usual: 130, cards: 48 };
const GAP = 6;

/**
 * Gives a function that makes room for an element, or for none, until it is called again.
 * Meanwhile the board only ever shrinks, so that nothing jumps while one types.
 * @param {Board} board
 */
export function roomBeside(board) {
  const { style } = board.element;
  /** @type {Element | undefined} */
  let needed;
  const scroller = () => needed?.closest(".scroll, .drawer > .panel");
  const observer = new ResizeObserver(() => requestAnimationFrame(() => fit() && board.follow()));

  /** @returns {boolean} Whether the board changed. */
  function fit() {
    const within = scroller();
    if (!needed || !within || BESIDE.matches) return false;
    const [own, view] = [needed, within].map((each) => each.getBoundingClientRect().bottom);
    const lacking = own + within.scrollTop - view;
    const height = board.camera.element.offsetHeight;
    if (lacking <= 0) return false;
    if (!needed.matches(".tight")) {
      needed.classList.add("tight"); // It first leaves out what it can.
      return fit();
    }
    const least = needed.querySelector(".question .search") ? LEAST.cards : LEAST.usual;
    if (height <= least + GAP) return false;
    style.setProperty("--board-height", `${Math.max(least, height - lacking - GAP)}px`);
    return true;
  }

  /** @param {Element} [element] */
  return (element) => {
    needed?.classList.remove("tight");
    needed = element;
    style.removeProperty("--board-height");
    observer.disconnect();
    for (const each of [element, scroller()]) if (each) observer.observe(each);
    fit();
    board.follow();
  };
}
