// Playing on the board: tap a figure, then where it goes or what it attacks.

import { moveChip, narrowing } from "page/answers.js";
import { chips, holdingsOf } from "page/choices.js";
import { button, fill, h, hint, once } from "page/dom.js";
import { mentions } from "page/moves.js";
import { say } from "page/words.js";

/** @import { Send } from "page/answers.js" */
/** @import { Tap } from "page/board.js" */
/** @import { Hosted } from "page/hosted.js" */
/** @import { Replay } from "page/replay.js" */

const STRIDE = 6; // The room round a figure that moves on an open table, in its units.

export class Tapping {
  #chosen = "";
  /** What the next tap on the board does, while the sheet that says so is open. */
  #next = /** @type {((tapped: Tap) => boolean) | null} */ (null);

  /** @param {Replay} replay @param {Hosted} game @param {Send} make */
  constructor(replay, game, make) {
    this.replay = replay;
    this.game = game;
    this.make = make;
  }

  get play() {
    return this.replay.atEnd ? this.game.opened.play : null;
  }

  /** The figures that may act. A seat's own moves, such as `done`, are none of theirs. */
  get actors() {
    const { play, game } = this;
    const actors = new Set(play?.kind === "turn" ? play.offers.map(({ actor }) => actor) : []);
    /** @param {string} id */
    const isFigure = (id) => id in game.opened.holdings || !(id in game.summary.seats);
    return [...actors].filter((id) => id && isFigure(id));
  }

  get #actor() {
    const { actors } = this;
    return this.#chosen || (actors.length === 1 ? actors[0] : "");
  }

  /** Once the game has gone on. After another's move, a figure that may still act stays chosen. */
  reset({ isOwn = true } = {}) {
    if (isOwn || !this.actors.includes(this.#chosen)) this.#chosen = "";
  }

  closed() {
    this.#next = null;
    if (!this.actors.includes(this.#chosen)) this.#chosen = "";
    this.replay.board.point([]);
    this.show();
  }

  /** Mark on the board what can be tapped. */
  show() {
    const { offers = [], spots = [] } = this.play ?? {};
    const actor = this.#actor;
    const own = offers.filter((each) => !actor || each.actor === actor);
    const isFree = spots.some((each) => each.actor === actor);
    const actors = actor ? [actor] : this.actors;
    const moves = spots.length || (!actor && actors.length) ? [] : own.map(({ move }) => move);
    const about = this.play?.about ?? [];
    this.replay.board.offer(about.length ? about : moves, actors, isFree ? STRIDE : 0);
  }

  /** A figure's sheet, wherever it stands. @param {string} figure */
  choose(figure) {
    const { area } = this.replay.board.figures().find((each) => each.figure === figure) ?? {};
    this.#next = null;
    this.#chosen = "";
    this.tap({ figure, area });
  }

  /** @param {Tap} tapped */
  tap(tapped) {
    const { figure, area, x } = tapped;
    if ((!figure && !area && x === undefined) || this.#next?.(tapped)) return true;
    this.#next = null;
    this.replay.board.point([]);
    if (figure) this.#figure(figure, tapped);
    else if (area) this.#zone(area);
    else this.#spot(`${x},${tapped.y}`);
    return true;
  }

  /** The moves that name any of these, by whoever acts or else by anyone. @param {(string | undefined)[]} names */
  #naming(names, actor = this.#actor) {
    const { offers = [] } = this.play ?? {};
    const naming = offers.filter(({ move, actor: own }) =>
      names.some((name) => mentions(move.replace(`${own}: `, ""), name)),
    );
    return naming.filter((each) => !actor || each.actor === actor);
  }

  /** @param {string} figure @param {Tap} tapped */
  #figure(figure, tapped) {
    const { game, replay } = this;
    const { area } = tapped;
    const before = this.#actor;
    const acts = this.actors.includes(figure);
    const [who, name] = [game.nameOf(figure), this.titleOf(tapped)];
    const isEnemy = replay.board.figures().some((each) => each.figure === figure && each.isEnemy);
    const isDrawn = figure in game.opened.holdings;
    if (acts) {
      this.#chosen = figure;
      this.#next = (next) => this.#goes(next);
      this.show();
    }
    replay.drawer.open(name, () => {
      const own = acts ? (this.play?.offers ?? []).filter(({ actor }) => actor === figure) : [];
      const notes = (!own.length || !area) && replay.board.notesOf(tapped);
      const isTarget = before !== figure && (before || !acts);
      const aimed = isTarget ? this.#naming([figure, acts ? "" : area], before) : [];
      // On an enemy, attacks come before moves.
      if (isEnemy)
        aimed.sort((one, two) => +mentions(one.move, "move") - +mentions(two.move, "move"));
      const sheet = [
        replay.board.sheetOf(who),
        replay.atEnd && holdingsOf(game.opened.holdings[figure]),
      ];
      return [
        acts && hint(say("Tap where it goes, or what it attacks.")),
        aimed.length > 0 &&
          narrowing(aimed, this.make, { rows: acts ? 1 : 3, named: !before || acts }),
        own.length > 0 && narrowing(own, this.make, { rows: 2 }),
        !isEnemy && !acts && !aimed.length && area && this.#attempt(area),
        notes && hint(notes),
        this.#beside(tapped),
        isDrawn &&
          h(
            "div",
            { class: "moves about" },
            sheet.some(Boolean) &&
              button(say("Sheet"), () => replay.tallSheet(name, h("div", {}, sheet))),
            button(say("Sight and route"), () => replay.about(tapped)),
            this.#relocations(tapped).length > 0 &&
              button(say("It stands elsewhere"), () => this.relocate(tapped)),
          ),
      ];
    });
  }

  /** Just after a figure, a zone with no enemy in it is where it goes. @param {Tap} tapped */
  #goes({ figure, area }) {
    const way = this.#naming([area]).find(({ move }) => move.split(": ").pop() === `move ${area}`);
    if (figure || !way || this.replay.board.beside({ area }).some(({ isEnemy }) => isEnemy))
      return false;
    this.make(way.move);
    return true;
  }

  /** @param {string} area */
  #zone(area) {
    const { drawer } = this.replay;
    const name = this.game.nameOf(area);
    drawer.open(name, () => {
      const offers = this.#naming([area]);
      return [
        offers.length
          ? narrowing(offers, this.make, { named: this.actors.length > 1 })
          : (this.#attempt(area) ?? hint(say("No move names {name}.", { name }))),
        this.#beside({ area }),
      ];
    });
  }

  /** A place that is not offered: the rules find the way there, or say why not. @param {string} area */
  #attempt(area, move = area) {
    const actor = this.#actor;
    const standing = this.replay.board.figures().find(({ figure }) => figure === actor);
    if (!standing || standing.area === area || !this.play) return null;
    const [who, zone] = [actor, area].map(this.game.nameOf);
    const text = say("{who} goes all the way to {zone}", { who, zone });
    const offer = { move: `${actor}: ${move}`, text, said: text, verb: "", actor };
    return chips(moveChip(offer, this.make));
  }

  /** @param {string} spot */
  #spot(spot) {
    const { board, drawer } = this.replay;
    const actor = this.#actor;
    const { spots = [] } = this.play ?? {};
    const own = spots.filter((each) => !actor || each.actor === actor);
    const offers = own.map((each) => ({
      ...each,
      move: `${each.move} ${spot}`,
      text: `${each.text} ${spot}`,
    }));
    drawer.open(spot, () => [
      offers.length
        ? chips(offers.map((each) => moveChip(each, this.make)))
        : (this.#attempt(spot, `move to ${spot}`) ??
          hint(say("No move names {name}.", { name: spot }))),
    ]);
    if (actor) board.measure(actor, spot);
  }

  /** Figures can be too small and too close to tell apart by touch. @param {Tap} tapped */
  #beside(tapped) {
    const others = this.replay.board.beside(tapped).map(({ figure, area }) =>
      button(this.game.nameOf(figure), () => this.tap({ figure, area }), {
        "data-beside": figure,
      }),
    );
    return others.length > 0 && h("div", { class: "beside" }, hint(say("Also here:")), others);
  }

  /** A figure moves though it is not its turn. @param {string} figure @param {Element} typing */
  untimely(figure, typing) {
    this.replay.drawer.open(this.game.nameOf(figure), () => [
      hint(say("Tap where it went, or type what it did.")),
      typing,
    ]);
    this.#chosen = figure;
    this.#next = null;
    this.show();
  }

  /** @param {Tap} tapped */
  titleOf({ figure = "", area }) {
    const [who, zone] = [this.game.nameOf(figure), area && this.game.nameOf(area)];
    return zone ? say("{who} in {zone}", { who, zone }) : who;
  }

  /** The corrections that move one of a stack, two, and so on. @param {Tap} tapped */
  #relocations({ figure, area = "" }) {
    return (this.play && this.game.opened.relocations[`${figure} ${area}`]) || [];
  }

  /** The next tap says where a figure really stands. @param {Tap} moved */
  relocate(moved) {
    const { game, replay } = this;
    const [name, lines] = [this.titleOf(moved), this.#relocations(moved)];
    let line = lines[lines.length - 1];
    const counts = h("div", { class: "moves" });
    /** @param {string} chosen */
    function count(chosen) {
      line = chosen;
      const keys = lines.map((each, index) =>
        button(`${index + 1}`, () => count(each), { "aria-pressed": `${each === line}` }),
      );
      fill(counts, lines.length > 1 && [hint(say("How many?")), keys]);
    }
    count(line);
    /** @type {(tapped: Record<string, unknown>) => unknown} */
    const correct = once(async (tapped) => {
      const placed = line.replace(/\{(\w+)\}/g, (_, gap) => `${tapped[gap]}`);
      await game.add(game.backend.correct, { placements: [placed], expect: game.summary.step });
      replay.drawer.close();
    });
    replay.drawer.open(name, () => [
      hint(say("Tap where it really stands. This is recorded as a correction.")),
      counts,
    ]);
    replay.board.offer([], [`${moved.figure}`], moved.area ? 0 : 2 * STRIDE);
    this.#next = (tapped) => Boolean((tapped.area || tapped.x !== undefined) && correct(tapped));
  }
}
