// Playing on the board: tap a figure, then where it goes or what it attacks.

import { moveChip, narrowing } from "page/answers.js";
import { chips, holdingsOf } from "page/choices.js";
import { button, h, hint } from "page/dom.js";
import { movableAt, relocate, tokensAt } from "page/mending.js";
import { mentions } from "page/moves.js";
import { atSpot, say } from "page/words.js";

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
    const isFigure = (id) => id in game.opened.holdings || !game.opened.seats.includes(id);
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
    const isAStep = tapped.isPlace && this.play?.spots.some(({ actor }) => actor === this.#chosen);
    if (figure && !isAStep) this.#figure(figure, tapped);
    else if (area) this.#zone(area);
    else this.#spot(tapped);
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
      const isByAnother = aimed.length > 0 && before && !acts && !isEnemy;
      const movable = this.play && movableAt(game, tapped);
      const sheet = [
        replay.board.sheetOf(who),
        replay.atEnd && holdingsOf(game.opened.holdings[figure]),
      ];
      return [
        acts && hint(say("Tap where it goes, or what it attacks.")),
        isByAnother && hint(say("{who} can:", { who: game.nameOf(before) })),
        aimed.length > 0 &&
          narrowing(aimed, this.make, { rows: acts ? 1 : 3, named: !before || acts }),
        own.length > 0 && narrowing(own, this.make, { rows: 2 }),
        !isEnemy && !acts && !aimed.length && area && this.#attempt(area),
        notes && hint(notes),
        isDrawn &&
          h(
            "div",
            { class: "moves about" },
            sheet.some(Boolean) &&
              button(say("Sheet"), () => replay.tallSheet(name, h("div", {}, sheet))),
            button(say("Sight and route"), () => replay.about(tapped)),
            movable && button(say("It stands elsewhere"), () => relocate(this, movable)),
          ),
      ];
    });
  }

  /**
   * Just after a figure, a zone with no enemy in it is where it goes, unless the board is so small
   * that the thumb touched another too.
   * @param {Tap} tapped
   */
  #goes({ area, isPlace, near = [] }) {
    const way = this.#naming([area]).find(({ move }) => move.split(": ").pop() === `move ${area}`);
    const isHeld = this.replay.board.figures().some((each) => each.area === area && each.isEnemy);
    const isClear = near.every((each) => each.figure || each.area === area);
    if (!isPlace || !way || isHeld || !isClear) return false;
    this.make(way.move);
    return true;
  }

  /** @param {string} area */
  #zone(area) {
    const { drawer } = this.replay;
    const name = this.game.nameOf(area);
    drawer.open(say("Zone {zone}", { zone: name }), () => {
      const offers = this.#naming([area]);
      return [
        offers.length
          ? narrowing(offers, this.make, { named: this.actors.length > 1 })
          : (this.#attempt(area) ?? hint(say("No move names {name}.", { name }))),
        this.#tokens({ area }),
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

  /** @param {Tap} tapped */
  #spot(tapped) {
    const spot = `${tapped.x},${tapped.y}`;
    const { board, drawer } = this.replay;
    const actor = this.#actor;
    const { spots = [] } = this.play ?? {};
    const own = spots.filter((each) => !actor || each.actor === actor);
    const offers = own.map((each) => ({
      ...each,
      move: `${each.move} ${spot}`,
      text: `${each.text} ${spot}`,
    }));
    drawer.open(atSpot(tapped), () => [
      offers.length
        ? chips(offers.map((each) => moveChip(each, this.make)))
        : (this.#attempt(spot, `move to ${spot}`) ??
          hint(say("No move names {name}.", { name: spot }))),
      this.#tokens(tapped),
    ]);
    if (actor) board.measure(actor, spot);
  }

  /** The way to correct each token that lies there. @param {Tap} place */
  #tokens(place) {
    const tokens = (this.play ? tokensAt(this.game, place) : []).map((each) =>
      button(say("{name}: it lies elsewhere", { name: each.name }), () => relocate(this, each), {
        "data-token": each.id,
      }),
    );
    return tokens.length > 0 && h("div", { class: "moves tokens" }, tokens);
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

  /**
   * The next tap on a place goes to `finish`, while the sheet is open.
   * @param {string} title
   * @param {Element[]} content
   * @param {(tapped: Tap) => unknown} finish
   * @param {string} figure It stays in view.
   */
  awaitPlace(title, content, finish, figure = "") {
    const { drawer, board } = this.replay;
    drawer.open(title, () => content);
    this.replay.makeRoom();
    const isFree = board.figures().some(({ area }) => !area);
    board.offer([], [figure], isFree ? 2 * STRIDE : 0);
    this.#next = (tapped) => Boolean((tapped.area || tapped.x !== undefined) && finish(tapped));
  }
}
