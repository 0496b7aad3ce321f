"""A game on the page: how it stands, what can be asked of it, and two of its points compared."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine.views import seats_in, sees_all
from deadreckon.core.errors import Refused
from deadreckon.core.ruleset import Values
from deadreckon.core.scene import Scene
from deadreckon.core.words import Words
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.message import Name, Text
from deadreckon.events.voice import Voice
from deadreckon.replays import diff
from deadreckon.replays.disputes.odds import Query
from deadreckon.replays.game import Game
from deadreckon.replays.inquiry import Inquiry, Reply, consult
from deadreckon.replays.session.holdings import Holdings, holdings_of
from deadreckon.replays.session.movables import Movable, movables_of, spares_of
from deadreckon.replays.session.play import Play, play_of, verb_of
from deadreckon.replays.session.replies import complaint, refusal, titled
from deadreckon.replays.session.rulesets import Forms, forms_of
from deadreckon.replays.timeline import Frame, Reel, frame_of, reel_of
from deadreckon.replays.tree import twig

_ODDS = Query(exact_runs=2_000, samples=1_000)


class Opened(Struct, frozen=True):
    """A game as it stands. `names` are those of its seats, and of what is on its board, by id.

    The referee can correct where the `movables` are, and put down the `spares`.
    """

    reel: Reel
    play: Play | None
    facts: Forms
    names: dict[str, Text]
    holdings: Holdings
    movables: list[Movable]
    spares: list[Movable]
    own: tuple[str, ...]
    """The figures that the seat moves."""
    seats: tuple[str, ...]
    """With those that the figures of a position make."""


class Side(Struct, frozen=True):
    """One of two points to compare. It shares nothing with its game but the `voice`."""

    ruleset: str
    lineage: tuple[str, ...]
    """The ids of the game's ancestors, and its own."""
    step: int
    values: Values
    scene: Scene
    voice: Voice


class Compared(Struct, frozen=True):
    """Two points, each marked where it differs from the other."""

    swapped: bool
    """Whether the second that was given comes first, as the earlier point or the ancestor."""
    steps: tuple[int, int]
    frames: tuple[Frame, Frame]
    differences: list[Text]


def opened(game: Game) -> Opened:
    """The game at its end, or as far as its log is sound."""
    sound, voice = game.at(game.history.head), game.voice
    try:
        play = play_of(game.at(None))
    except DeadreckonError:  # A game that cannot go on can still be replayed.
        play = None
    scene, state = sound.scene(), game.history.state_at(sound.step)
    actors = game.ruleset.actors(state)
    own = tuple(each for each in actors if sees_all(game.seat) or state.seat_of(each) == game.seat)
    seats = tuple(seats_in(game.ruleset, state))
    ids = *seats, *(each.name for each in scene.figures), *(each.id for each in scene.areas)
    names: dict[str, Text] = {each: voice(Name(each)) for each in ids}
    facts = forms_of(game.ruleset.facts, voice)
    is_referee, palette = sees_all(game.seat), game.ruleset.palette(state.content)
    movables = voice.all([*movables_of(game.ruleset, state, scene)] if is_referee else [])
    spares = voice.all([*spares_of(palette)] if is_referee else [])
    return Opened(
        reel_of(sound), play, facts, names, holdings_of(sound), movables, spares, own, seats
    )


def attempt(game: Game, write: Callable[[], object]) -> Reply:
    """`write` adds a step to the game, and returns once its back end has stored it."""

    def reply() -> Reply:
        write()
        return Reply(())

    return _answer(game, reply)


def inquire(game: Game, inquiry: Inquiry) -> Reply:
    """What is put to the `judge` may be one of the ruleset's questions, in place of a move."""

    def reply() -> Reply:
        is_question = inquiry.kind == "judge" and _is_question(game, inquiry.text)
        return consult(game, replace(inquiry, kind="ask") if is_question else inquiry, _ODDS)

    return _answer(game, reply)


def _is_question(game: Game, text: str) -> bool:
    """A verb that is both a question's and a legal move's is the move's."""
    facts, asked, moved = game.ruleset.facts, Words.typed(text), Words.typed(text)
    if asked.maybe(facts.by_name(), facts.spellings()) is None:
        return False
    moved.maybe([verb_of(move) for move in game.moves().moves])
    return asked.index > moved.index


def _answer(game: Game, work: Callable[[], Reply]) -> Reply:
    try:
        reply = work()
    except Refused as refused:
        reply = refusal(refused, game.history.rules(game.point), game.voice)
    except BadInput as error:
        return complaint(game.voice(error.message))
    if not reply.lines:
        return reply
    return titled(reply, game.ruleset, game.history.rules(game.point), game.voice)


def side_of(game: Game) -> Side:
    lineage = *twig(game.history).ancestors, game.id
    return Side(game.ruleset.id, lineage, game.step, game.values(), game.scene(), game.voice)


def compare(one: Side, two: Side) -> Compared | Reply:
    voice = one.voice
    try:
        diff.check_comparable(one.ruleset, two.ruleset)
    except BadInput as error:
        return complaint(voice(error.message))
    is_earlier = one.lineage == two.lineage and two.step < one.step
    if swapped := is_earlier or two.lineage[-1] in one.lineage[:-1]:
        one, two = two, one
    frames = (
        frame_of(one.scene, one.voice, two.scene, arrows=False),
        frame_of(two.scene, two.voice, one.scene),
    )
    changes = diff.in_words(diff.changes(one.values, two.values))
    return Compared(swapped, (one.step, two.step), frames, voice.all(changes))
