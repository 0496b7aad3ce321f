// What a game's panels share: the game as it last stood, and its back end.

import { h, oneAtATime } from "page/dom.js";
import { tokensFor } from "page/tokens.js";
import { nameOf, say } from "page/words.js";

const SLOW = 700; // Milliseconds.

export class Hosted {
  /** @type {() => unknown} */
  onchange = () => {};
  sending = h("p", { class: "warning sending", role: "alert" });

  /**
   * @param {GameBackend} backend
   * @param {string} token
   * @param {Awaited<ReturnType<GameBackend["open"]>>} first
   */
  constructor(backend, token, { summary, opened, operator }) {
    this.backend = backend;
    this.token = token;
    this.summary = summary;
    this.opened = opened;
    this.operator = operator;
  }

  refresh = oneAtATime(async () => {
    Object.assign(this, await this.backend.open());
    await this.onchange();
  });

  /** What a seat, a role, a figure or a zone is called. @param {string} id */
  nameOf = (id) => nameOf(id, this.opened.names);

  /**
   * Add a step, however long the back end is away.
   * @template T
   * @param {Write<T>} write
   * @param {object} order
   */
  async add(write, order) {
    /** @param {Event} event */
    const stay = (event) => event.preventDefault();
    const onwait = () => {
      this.sending.textContent = say(
        "Not recorded yet. It is sent as soon as the service answers.",
      );
      addEventListener("beforeunload", stay);
    };
    const slow = setTimeout(() => {
      this.sending.textContent ||= say("Sending…");
    }, SLOW);
    try {
      return await write(order, onwait);
    } finally {
      removeEventListener("beforeunload", stay);
      this.sending.textContent &&= say("Sending…");
      await this.refresh().catch(() => {}); // The stream brings it, once it is back.
      clearTimeout(slow);
      this.sending.textContent = "";
    }
  }

  /**
   * For another game of the tree: a token of this role, never one that would show more.
   * @param {string} id
   * @returns {string | undefined}
   */
  tokenFor(id) {
    return id === this.summary.id || this.operator ? this.token : tokensFor(id)[this.summary.role];
  }
}
