"""`skip` and its kin: what a table with real dice says of what it forgot."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from deadreckon.core import catalogue
from deadreckon.core.errors import Reason
from deadreckon.core.questions import Answer, DrawQuestion, Question, RollQuestion
from deadreckon.core.state import State
from deadreckon.core.words import Words
from deadreckon.events.kernel import Skipped
from deadreckon.events.message import Joined, Msg, Typed

if TYPE_CHECKING:
    from deadreckon.core.ruleset import Ruleset
    from deadreckon.core.table import Table

SKIP, SKIP_PHASE, AHEAD = "skip", "skip phase", "ahead"
MOVEMENT, ATTACKS, ACTIVATION = UNASKED = "movement", "attacks", "activation"
"""What the enemy may do with no question at which to skip it."""
_ALSO = {"move": MOVEMENT, "moves": MOVEMENT, "attack": ATTACKS}


class Skip(Struct, frozen=True):
    phase: bool = False
    follows: bool = False

    def event(self, question: Question[Any, Any]) -> Skipped:
        by, about = next(iter(question.actors), ""), ""
        if isinstance(question, RollQuestion):
            by, about = question.pool.by, question.pool.purpose
        elif isinstance(question, DrawQuestion):
            by, about = question.draw.by, question.draw.pile
        return Skipped(
            rule=catalogue.SKIP,
            cites=(question.rule,),
            what=question.kind,
            by=by,
            about=about,
            phase=self.phase,
            follows=self.follows,
        )


def read_skip(words: Words) -> Answer[Skip] | None:
    """The rest of a line, if all of it is a skip."""
    start = words.index
    if words.take(SKIP):
        phase = words.take("phase")
        if words.done:
            return Answer(SKIP_PHASE if phase else SKIP, Skip(phase))
    words.index = start
    return None


class Forgetting(Struct, frozen=True):
    """The enemy's coming `what` is left out, where it fits each of the names `who`."""

    what: str
    who: tuple[str, ...]

    def play(self, table: "Table[Any]") -> None:
        table.forget(Skipped(rule=catalogue.SKIP, what=self.what, by=" ".join(self.who)))


def read_unasked(words: Words) -> str:
    """Step over `skip movement` or the like, and give what is skipped."""
    start = words.index
    if words.take(SKIP):
        what = words.maybe((*UNASKED, *_ALSO), plural=False)
        if what:
            return _ALSO.get(what, what)
    words.index = start
    return ""


def read_forgetting(
    ruleset: "Ruleset[Any]", state: State[Any], words: Words
) -> Answer[Forgetting] | None:
    """`skip movement [WHO...] ahead`, if that is how the line starts."""
    if not (what := read_unasked(words)):
        return None
    scene, who = ruleset.scene(state), []
    names = [*(each.name for each in scene.figures if each.enemy), *(a.id for a in scene.areas)]
    while not words.take(AHEAD):
        if words.done:
            raise words.error(Msg("`{line}` takes a line of its own.", line=Typed(f"skip {what}")))
        words.take("of", "in", "from")
        who.append(words.name(names, Msg("enemy or zone")))
    words.end()
    return Answer(" ".join((SKIP, what, *who, AHEAD)), Forgetting(what, tuple(who)))


def is_forgetting(event: object) -> bool:
    return isinstance(event, Skipped) and event.what in UNASKED and not event.follows


def against_forgetting(state: State[Any]) -> tuple[Reason, ...]:
    text = Msg("only a game with real dice skips anything")
    return () if state.real_dice else (Reason(catalogue.SKIP, text),)


def against_skipping(state: State[Any], question: Question[Any, Any]) -> tuple[Reason, ...]:
    if question.skippable:
        return ()
    if not state.real_dice:
        return against_forgetting(state)
    text = Msg("the game cannot go on without this answer: {prompt}", prompt=question.prompt)
    hint = Msg("if the enemy's moves were forgotten, `{line}`", line=Typed(f"{SKIP} {MOVEMENT}"))
    return (Reason(catalogue.SKIP, Joined([text, hint], "; ")),)
