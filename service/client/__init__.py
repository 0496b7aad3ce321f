"""A game on a service, with the interface of a `Game`. It imports no server."""

import copy
import secrets
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self, TypeVar
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from deadreckon.core.engine.autoplay import Bots
from deadreckon.core.engine.engine import Entry
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.engine.sealing import CONTRIBUTE
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.errors import Diverged
from deadreckon.core.language.catalogues import SOURCE, check_language
from deadreckon.core.language.voice import voice_of
from deadreckon.core.ruleset import Ruleset, Values
from deadreckon.core.scene import Scene
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.message import Msg, Text, names
from deadreckon.events.step import REFEREE, MoveInput, Step, Waiver
from deadreckon.events.store import MemoryStore
from deadreckon.events.voice import Voice
from deadreckon.replays.any_game import AnyGame, Done, Moves, Place, speaks
from deadreckon.replays.game import Game
from deadreckon.replays.notebook import Board
from deadreckon.replays.points import Point
from deadreckon.replays.story import Filter, Passage
from deadreckon.service.client.http import Wire
from deadreckon.service.links import Link, read_link
from deadreckon.service.schemas import games
from deadreckon.service.schemas.games import Listing, Seating, Steps, Summary

if TYPE_CHECKING:
    from deadreckon.core.engine.rebase import Fix
    from deadreckon.replays.amend import Amended
    from deadreckon.replays.audit import Audit
    from deadreckon.replays.disputes.hypothetical import Given
    from deadreckon.replays.disputes.odds import Odds, Query
    from deadreckon.replays.disputes.ruling import Ruling
    from deadreckon.replays.disputes.why import Explanation
    from deadreckon.replays.reports import Report
    from deadreckon.replays.tree import Twig

Written = TypeVar("Written", Done, "Amended")


class AwaitingConsent(DeadreckonError):
    """An undo was asked for, and other seats have yet to agree."""

    exit_status = 1


@Game.register  # The manual promises that it is one.
class RemoteGame(AnyGame):
    """It shows the game as it was when last read, and a move expects that step.

    `history` downloads the log, which the service gives a seat only once the game is over.
    """

    def __init__(self, link: Link, language: str = SOURCE) -> None:
        if not link.game:
            raise BadInput(
                Msg(
                    "{name} is the service itself. A game's link has /games/ID too.", name=link.name
                )
            )
        super().__init__()
        self.language = check_language(language)
        self._wire = Wire(link, language=self.language)
        self._copy: Game | None = None
        self.reload()
        self.seat = None if self.summary.role == REFEREE else self.summary.role

    @classmethod
    def connect(cls, address: str, language: str = SOURCE) -> Self:
        """The game of a link, with an optional `@point`."""
        link = read_link(address)
        return cls(link, language).at(link.point)

    def reload(self) -> None:
        self.summary = self._wire.get("", Summary)

    def at(self, point: Point | None) -> Self:
        other = copy.copy(self)
        if point is None or (isinstance(point, int) and 0 <= point <= self.summary.step):
            other.point = point
        else:
            other.point = int(self._wire.fetch("/point", at=point).partition(b":")[0])
        return other

    def as_seat(self, seat: str | None) -> Self:
        """The referee's link may stand in for any seat. Another link is its own seat only."""
        other = copy.copy(self)
        other._wire = replace(self._wire, seat=seat)
        other.reload()
        other.seat = None if other.summary.role == REFEREE and not seat else other.summary.role
        return other

    def in_language(self, language: str) -> Self:
        other = super().in_language(language)
        other._wire = replace(self._wire, language=other.language)
        return other

    def download(self) -> bytes:
        """The log, byte for byte."""
        return replace(self._wire, seat=None).fetch("/log")

    @property
    def history(self) -> History[Any]:
        return self._downloaded().history

    @property
    def voice(self) -> Voice:
        """A ruleset that only the service has goes without its own words."""
        is_here = self.summary.ruleset in ruleset_ids()
        return self.ruleset.voice(self.language) if is_here else voice_of(self.language)

    @property
    def name(self) -> str:
        return self._wire.link.name

    @property
    def id(self) -> str:
        return self.summary.game_id

    @property
    def ruleset(self) -> Ruleset[Any]:
        return get_ruleset(self.summary.ruleset)

    @property
    def step(self) -> int:
        if self.point is None and self.summary.damage and (damage := self._worded().damage):
            raise Diverged(damage)
        return self.summary.step if self.point is None else self.point

    @property
    def receipt(self) -> str:
        return self._wire.fetch("/point", at=self.step).decode()

    def warnings(self) -> list[Text]:
        now = self._worded()
        # At the end of a damaged log, whatever is asked fails with its damage, as on a file.
        found = [each for each in now.warnings if self.point is not None or each != now.damage]
        if (undo := self.summary.undo) and self.summary.role in undo.awaited:
            asked = Msg(
                "An undo to step {step} is asked for by {seats}{reason}. To agree: "
                "`undo LINK@{step} --override`. The next step drops the request.",
                step=undo.to,
                seats=names(undo.agreed),
                reason=undo.reason and f" ({undo.reason})",
            )
            found.append(self.voice(asked))
        return found

    @speaks
    def steps(self) -> list[Step]:
        lines: list[bytes] = []
        while len(lines) <= self.step:
            page = self._wire.get("/steps", Steps, after=len(lines) - 1)
            if not page.steps:
                raise BadInput(
                    Msg("{name} no longer has step {step}.", name=self.name, step=len(lines))
                )
            lines += [msgspec.json.encode(entry.record) for entry in page.steps]
        steps, damage = self.ruleset.codec.decode(lines[: self.step + 1], self.name)
        if damage:
            raise damage
        return steps

    def state(self) -> dict[str, Any]:
        return self._wire.get("/state", dict[str, Any], at=self.step)

    def values(self) -> Values:
        found = self._wire.get("/values", dict[str, dict[str, Any]], at=self.step)
        return {
            subject: {k: tuple(v) if isinstance(v, list) else v for k, v in values.items()}
            for subject, values in found.items()
        }

    def scene(self, event: int | None = None) -> Scene:
        return Board.of(self._wire.get("/scene", Scene, at=self.step, event=event), self.voice)

    def story(self, only: Filter | None = None) -> list[Passage]:
        query = msgspec.structs.asdict(only or Filter())
        return self._wire.get("/story", list[Passage], at=self.step, **query)

    def moves(self) -> Moves:
        """A word for sealed dice is chosen here, where the host has no say in it."""
        moves = self._wire.get("/question", Moves, at=self.step)
        if moves.kind != CONTRIBUTE:
            return moves
        own = (f"{each.rpartition(' ')[0]} {secrets.token_hex(16)}" for each in moves.moves)
        return replace(moves, moves=tuple(own))

    def script(self) -> str:
        return self._wire.fetch("/script", at=self.step).decode()

    def audit(self, options: Mapping[str, str] | None = None) -> "Audit":
        from deadreckon.replays.audit import Audit
        from deadreckon.service.schemas.rulings import AuditOrder

        order = AuditOrder(at=self._point(), options=dict(options or {}))
        return replace(self._wire.post("/audit", order, Audit), name=self.name)

    @speaks
    def judge(self, move: str, given: "Given | None" = None) -> "Ruling":
        return self._ruling("/judge", move, given)

    @speaks
    def ask(self, question: str, given: "Given | None" = None) -> "Ruling":
        return self._ruling("/ask", question, given)

    def why(self, what: str = "") -> "Explanation":
        from deadreckon.replays.disputes.why import Explanation
        from deadreckon.service.schemas.rulings import WhyOrder

        return self._wire.post("/why", WhyOrder(what=what, at=str(self.step)), Explanation)

    @speaks
    def odds(self, move: str, query: "Query | None" = None) -> "Odds":
        from deadreckon.replays.disputes.odds import Odds, Query
        from deadreckon.service.schemas.rulings import OddsOrder

        order = OddsOrder(move=move, at=str(self.step), query=query or Query())
        return self._wire.post("/odds", order, Odds)

    def report(self, name: str) -> "Report":
        """One of the named reports, on this game up to the point."""
        from deadreckon.replays.reports.page import Drawn

        return self._wire.get(f"/reports/{quote(name, safe='')}", Drawn, at=self.step)

    @speaks
    def do(self, move: str, *, waiver: Waiver | None = None, key: str = "") -> Done:
        order = games.MoveOrder(move=move, expect=self._end(), key=key or _new_key())
        if waiver:
            order = replace(order, waive=waiver.reason, author=waiver.author)
        return self._added(self._wire.post("/moves", order, Done))

    @speaks
    def correct(
        self,
        placements: Iterable[str],
        reason: str,
        *,
        author: str = REFEREE,
        abandon: bool = False,
        key: str = "",
    ) -> Done:
        order = games.CorrectionOrder(
            placements=list(placements),
            reason=reason,
            author=author,
            abandon=abandon,
            expect=self._end(),
            key=key or _new_key(),
        )
        return self._added(self._wire.post("/corrections", order, Done))

    @speaks
    def undo(
        self, reason: str = "", *, author: str = "", override: bool = False, key: str = ""
    ) -> Done:
        """Raises `AwaitingConsent` where other seats must ask the same first."""
        order = games.UndoOrder(
            to=self._point(),
            reason=reason,
            author=author,
            override=override,
            expect=self.summary.step,
            key=key or _new_key(),
        )
        undoing = self._wire.post("/undo", order, games.Undoing)
        if request := undoing.request:
            raise AwaitingConsent(
                Msg(
                    "The undo to step {step} waits for {seats} to ask the same (`undo LINK@{step} "
                    "--override`), or for the referee.",
                    step=request.to,
                    seats=names(request.awaited),
                )
            )
        assert undoing.done
        return self._added(undoing.done)

    @speaks
    def amend(self, fix: "Fix", *, dry_run: bool = False, key: str = "") -> "Amended":
        """Raises `AwaitingConsent` where other seats must ask the same first."""
        order = games.AmendOrder(
            at=str(self.step),
            skip=fix.skip,
            moves=[*fix.moves],
            answers=[*fix.answers],
            placements=[*fix.placements],
            reason=fix.reason,
            author="" if fix.author == REFEREE else fix.author,
            dry_run=dry_run,
            expect=self.summary.step,
            key="" if dry_run else key or _new_key(),
        )
        amending = self._wire.post("/amendments", order, games.Amending)
        if request := amending.request:
            raise AwaitingConsent(
                Msg(
                    "The amendment waits for {seats} to ask the same, or for the referee.",
                    seats=names(request.awaited),
                )
            )
        assert amending.done
        return amending.done if dry_run else self._added(amending.done)

    @speaks
    def mark(self, name: str, reason: str = "", *, author: str = "", key: str = "") -> Done:
        order = games.MarkOrder(
            name=name, at=str(self.step), reason=reason, author=author, key=key or _new_key()
        )
        return self._added(self._wire.post("/marks", order, Done))

    @speaks
    def abandon(self, *, author: str = "", key: str = "") -> Done:
        self._end()
        order = games.StepOrder(author=author, key=key or _new_key())
        return self._added(self._wire.post("/abandon", order, Done))

    @speaks
    def autoplay(self, bots: Mapping[str, str], steps: int | None = None) -> list[Done]:
        """The bots run here, so it takes the referee's link."""
        played: list[Done] = []
        referee = self.as_seat(None)
        while len(played) != steps:
            recorder = referee._downloaded().recorder
            now = Lookahead.at(recorder.history, referee._end())
            entry = now.question and Bots.at(recorder.history, bots)(now.state, now.question)
            if not isinstance(entry, Entry) or not isinstance(entry.input, MoveInput):
                break
            played.append(referee.do(entry.input.move))
        self.reload()
        return played

    def branch(self, place: Place = None, **how: Any) -> Game:
        """A branch on this machine. `branch_there` makes one on the service."""
        return self._downloaded().in_language(self.language).at(self.step).branch(place, **how)

    def branch_there(self, **how: Any) -> Seating:
        order = games.BranchOrder(at=str(self.step), **how)
        return self._wire.post("/branches", order, Seating, again=False)

    def family(self) -> "list[Twig]":
        """The game's tree on the service. Until it ends, a seat sees the game alone."""
        from deadreckon.replays.tree import Twig, forest

        return forest(
            Twig(
                id=each.game_id,
                name=replace(self._wire.link, game=each.id).name,
                ancestors=each.ancestors,
                point=each.fork,
                label=each.label,
                steps=each.step + 1,
                round=each.round,
                ending=each.ending,
            )
            for each in self._wire.get("/tree", list[games.Relative])
        )

    def reissue(self, roles: Iterable[str] = ()) -> Seating:
        """New links for some roles, or for all that this one may replace."""
        return self._wire.post("/links", games.LinkOrder(roles=list(roles)), Seating, again=False)

    def _worded(self) -> Summary:
        """One with warnings is asked for again, in case the language has changed."""
        return self._wire.get("", Summary) if self.summary.warnings else self.summary

    def _downloaded(self) -> Game:
        if self._copy is None or self._copy.history.head < self.summary.step:
            self._copy = Game.open(MemoryStore([self.download()], self.name))
        return self._copy

    def _ruling(self, path: str, text: str, given: "Given | None") -> "Ruling":
        from deadreckon.replays.disputes.hypothetical import Given
        from deadreckon.replays.disputes.ruling import Ruling
        from deadreckon.service.schemas.rulings import RulingOrder

        order = RulingOrder(text=text, at=str(self.step), given=given or Given())
        return self._wire.post(path, order, Ruling)

    def _point(self) -> str | None:
        return None if self.point is None else str(self.point)

    def _head(self) -> int:
        return self.summary.step

    def _added(self, done: Written) -> Written:
        """The step is safe, so a failure to look again must not read as its failure."""
        self.point = None
        try:
            self.reload()
        except DeadreckonError:
            self.summary = replace(self.summary, step=done.step, receipt=done.receipt)
        return done


def _new_key() -> str:
    return secrets.token_hex(8)


class Service:
    """What the operator's link may do."""

    def __init__(self, address: str, language: str = SOURCE) -> None:
        self._wire = Wire(replace(read_link(address), game=""), language=check_language(language))

    def create(self, ruleset: str, setup: SetUp | None = None, *, box: bool = True) -> Seating:
        """Open a game. With no set-up, or an empty `dice` in it, the dice are sealed."""
        setup = setup or SetUp(dice="")
        order = games.NewGame(
            ruleset=ruleset,
            scenario=setup.scenario,
            party=list(setup.party),
            players={name: list(figures) for name, figures in setup.players.items()},
            packs=[games.PackText(name=pack.name[-200:], text=pack.text) for pack in setup.packs],
            box=box,
            options=setup.options,
            dice=setup.dice,
            seed=setup.seed,
            as_played=setup.as_played,
        )
        return self._wire.post("/games", order, Seating, again=False)

    def upload(self, log: bytes) -> Seating:
        return self._wire.post("/uploads", log, Seating, again=False)

    def report(self, name: str) -> "Report":
        """One of the named reports, across the service's games."""
        from deadreckon.replays.reports.page import Drawn

        return self._wire.get(f"/reports/{quote(name, safe='')}", Drawn)

    def games(self, offset: int = 0, limit: int = 50) -> Listing:
        return self._wire.get("/games", Listing, offset=offset, limit=limit)
