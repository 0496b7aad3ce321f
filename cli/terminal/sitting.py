"""A sitting of `play`: what each typed line does."""

import re
from collections.abc import Mapping

import click

from deadreckon.cli.terminal import amending
from deadreckon.cli.terminal.board import columns, painted, show_scene
from deadreckon.cli.terminal.catching_up import Interview
from deadreckon.cli.terminal.language import speak_with
from deadreckon.cli.terminal.layout import show_layout
from deadreckon.cli.terminal.output import complaint, indented, plain, say, say_pairs, warn
from deadreckon.cli.terminal.story import hand_out, tell, waiting
from deadreckon.cli.terminal.usage import suggestion
from deadreckon.core.engine.lines import UnknownCard
from deadreckon.core.engine.rebase import Fix
from deadreckon.core.scene import Scene
from deadreckon.core.words import keyword_of
from deadreckon.events.errors import BadInput, DeadreckonError, Stale
from deadreckon.events.message import Joined, Listed, Msg, Name, Typed
from deadreckon.events.step import REFEREE, Waiver
from deadreckon.replays.any_game import AnyGame, Moves
from deadreckon.replays.drawing.canvas import flow

_LISTED = 48

_BARE = ("help", "quit", "undo")
"""The commands that need no slash."""
_HELP = {
    "board": ("", Msg("draw the board and the sheets")),
    "moves": ("", Msg("list every legal move")),
    "undo": (
        Msg("[REASON]"),
        Msg("take back the last move; with a reason, even over a roll or a draw"),
    ),
    "waive": (Msg("REASON"), Msg("let the move that was just refused stand")),
    "correct": (Msg("PLACEMENT [# REASON]"), Msg("state how things really stand")),
    "amend": (
        Msg("STEP [MOVE]"),
        Msg("replace an earlier step, or leave it out; for a roll, type `redo 4`"),
    ),
    "catch-up": ("", Msg("after a gap: say what differs on the real table")),
    "resume": ("", Msg("say how to lay the table out again")),
    "mark": (Msg("NAME"), Msg("name this point")),
    "help": ("", Msg("show this")),
    "quit": ("", Msg("leave; every move is already saved")),
}


class Sitting:
    """One evening at the prompt. Each `_do_NAME` is the command `/NAME`."""

    def __init__(self, game: AnyGame, bots: Mapping[str, str]) -> None:
        self.game = game
        self.moves = game.moves()
        self.left = False
        self._bots = bots
        self._told = game.step
        self._drawn: Scene | None = None
        self._refused = self._confirmed = ""
        self._interview: Interview | None = None
        self._amending: tuple[AnyGame, Fix] | None = None
        self.commands = {f"/{plain(Name(name, 'command'))}": name for name in _HELP}
        """Each by how it is shown."""

    def catch_up(self) -> None:
        """Let the bots play, then show what has happened and what is asked."""
        if self._bots:
            self.game.autoplay(self._bots)
        speak_with(self.game.voice)  # A card may have been given its name.
        if self.game.step > self._told:
            for passage in self.game.story():
                if passage.step > self._told:
                    tell(passage)
        first, self._told, self.moves = self._told + 1, self.game.step, self.game.moves()
        scene = self.game.scene()
        if scene != self._drawn and (self._drawn is None or self.moves.kind in ("turn", "")):
            say()
            show_scene(scene, sheets=self._drawn is None)
            self._drawn = scene
        hand_out(self.moves.to_do.since(first))
        self._ask(_LISTED)

    @property
    def prompt(self) -> str:
        """That of a command's own question, while one is open."""
        if self._interview:
            return self._interview.prompt
        return f"{plain(amending.QUESTION)} " if self._amending else ""

    def others_moved(self) -> bool:
        if self.prompt:
            return False
        self.game.reload()
        return self.game.step != self._told

    def hear(self, typed: str) -> None:
        """Act on a line. An error is shown, and the sitting goes on."""
        typed, confirmed, self._confirmed = typed.strip(), self._confirmed, ""
        try:
            if self.prompt:
                self._answer(typed)
            elif typed.startswith("/") or self._is_bare_command(typed):
                name, _, rest = typed.removeprefix("/").partition(" ")
                getattr(self, f"_do_{self._command(name).replace('-', '_')}")(rest.strip())
            elif typed:
                self._refused = (
                    confirmed if confirmed and amending.is_yes(typed) else self._chosen(typed)
                )
                self.game.do(self._refused)
                self._refused = ""
            else:
                self.game.reload()
        except Stale:
            warn(Msg("Someone else moved first, so that was not played."))
            self.game.reload()
        except DeadreckonError as error:
            warn(complaint(error))
            if isinstance(error, UnknownCard) and typed == self._refused:
                self._confirmed = error.confirmed
                say(indented(Msg("or type: {form}", form=Typed("yes")), 2), dim=True)
        if self.game.step != self._told:
            self.catch_up()

    def _answer(self, typed: str) -> None:
        if interview := self._interview:
            interview.hear(typed)
            if not interview.prompt:
                self._interview = None
                interview.record()
        elif asked := self._amending:
            self._amending = None
            if not amending.is_yes(typed):
                say(Msg("Nothing was written."))
                return
            amending.carry_out(*asked, is_previewed=True)
            self.game.reload()
            self._told = self.game.step
            self.catch_up()

    def _is_bare_command(self, typed: str) -> bool:
        """Not where the game has a move that is spelt the same, as a translation may."""
        if typed != "?" and not keyword_of(typed, _BARE):
            return False
        return not any(keyword_of(typed, {move.rpartition(": ")[2]}) for move in self.moves.moves)

    def _command(self, typed: str) -> str:
        if name := "help" if typed == "?" else keyword_of(typed, _HELP):
            return name
        unknown = Msg("Unknown command {word!r}.", word=f"/{typed[:80]}")
        close = suggestion(f"/{typed}", self.commands)
        raise BadInput(Joined([unknown, close or Msg("/help lists them.")]))

    def _chosen(self, typed: str) -> str:
        if not (re.fullmatch(r"[0-9]{1,6}", typed) and _is_numbered(self.moves)):
            return typed
        if not 1 <= int(typed) <= len(self.moves.moves):
            raise BadInput(Msg("The choices are numbered 1 to {last}.", last=len(self.moves.moves)))
        return self.moves.moves[int(typed) - 1]

    def _ask(self, most: int) -> None:
        moves = self.moves
        say(waiting(moves), bold=True)
        texts = () if moves.kind == "roll" else tuple(plain(Typed(m)) for m in moves.moves[:most])
        if _is_numbered(moves):
            texts = tuple(f"{number:>3} {text}" for number, text in enumerate(texts, 1))
        widest = min(max(map(len, texts), default=0), columns())
        for line in painted(flow(((text.ljust(widest), "") for text in texts), columns(), "  ")):
            click.echo(line)
        if len(moves.moves) > most:
            more = Msg("and {n} more: /moves lists them all", n=len(moves.moves) - most)
            say(indented(more, 2), dim=True)
        for form in moves.forms:
            say(indented(Msg("or type: {form}", form=form), 2), dim=True)
        if moves.skips:
            skips = Listed(map(Typed, moves.skips), "or")
            say(indented(Msg("if it was forgotten: {skips}", skips=skips), 2), dim=True)

    def _do_board(self, rest: str) -> None:
        show_scene(self.game.scene())

    def _do_moves(self, rest: str) -> None:
        self._ask(len(self.moves.moves))
        for move in self.moves.anytime:
            say(indented(Msg("at any time: {move}", move=Typed(move)), 2))

    def _do_undo(self, rest: str) -> None:
        self.game.undo(rest, override=bool(rest))

    def _do_waive(self, rest: str) -> None:
        if not (self._refused and rest):
            raise BadInput(Msg("After a refusal, type /waive and the reason."))
        self.game.do(self._refused, waiver=Waiver(REFEREE, rest))
        self._refused = ""

    def _do_correct(self, rest: str) -> None:
        placement, _, reason = rest.partition(" #")
        self.game.correct([placement] if placement else [], reason)

    def _do_amend(self, rest: str) -> None:
        step, _, move = rest.partition(" ")
        if not step:
            raise BadInput(Msg("Type /amend, the step's number, and what it should have been."))
        asked = self.game.at(step), Fix(skip=True, moves=(move,) if move else ())
        amending.preview(*asked)
        self._amending = asked

    def _do_catch_up(self, rest: str) -> None:
        self._interview = Interview(self.game)

    def _do_resume(self, rest: str) -> None:
        show_layout(self.game)

    def _do_mark(self, rest: str) -> None:
        self.game.mark(rest)

    def _do_help(self, rest: str) -> None:
        say(Msg("Type a move or its number. Tab completes, and ↑ recalls. Real dice: 4 1 6"))
        rows = ((shown, *_HELP[name]) for shown, name in self.commands.items())
        say_pairs(((Joined([shown, rest]), meaning) for shown, rest, meaning in rows), "  ")

    def _do_quit(self, rest: str) -> None:
        self.left = True


def _is_numbered(moves: Moves) -> bool:
    """Not where a number could be an answer in itself, as the face of a die is."""
    return moves.kind != "roll" and not any(text[:1].isdigit() for text in moves.moves)
