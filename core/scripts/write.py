"""A game, or a position, as a script."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from deadreckon.core.chance import SCRIPTED, TABLE, as_typed, card_of, roll_as_typed
from deadreckon.core.content import records
from deadreckon.core.engine.inputs import gives_chance, said_in
from deadreckon.core.engine.setup import packs_back_to, stored_content
from deadreckon.core.engine.views import holds_secrets
from deadreckon.core.errors import RulesFailure
from deadreckon.core.files.packs import load_content
from deadreckon.core.placements import definitions, pile_lines
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scripts.read import MOVE, classify, header_line
from deadreckon.core.state import S
from deadreckon.core.words import fold, quoted
from deadreckon.events.event import Event
from deadreckon.events.kernel import (
    DRAWS,
    ROLLS,
    GameBranched,
    GameOpened,
    Marked,
    SealOpened,
    Undone,
)
from deadreckon.events.message import Phrase
from deadreckon.events.step import (
    REFEREE,
    Asked,
    CloseInput,
    CorrectionInput,
    Input,
    MoveInput,
    Step,
)

_SHOWS_ALL = Phrase("This is the game's log in another form: it shows every hidden card.").text


def write_script(ruleset: Ruleset[Any], steps: Sequence[Step], *, content: bool = False) -> str:
    """A script that plays back to the same steps, with every die written out and no seed.

    It holds the game's content if that is not the shipped one, or with `content`.
    """
    opened = steps[0].events[0]
    assert isinstance(opened, GameOpened)
    notice = _SHOWS_ALL if holds_secrets(ruleset, steps) else ""
    lines = [*comment(notice), *header_lines(ruleset, opened, content=content)]
    lines += [line for each in step_lines(ruleset, steps) for line in each]
    return "\n".join(lines) + "\n"


def failure_steps(failure: RulesFailure) -> list[Step]:
    """The steps before a failure, and then the attempt that the rules failed on."""
    steps = list(failure.steps)
    if failure.input is not None:
        attempt = Step(
            step=len(steps),
            by=failure.by,
            input=failure.input,
            events=failure.events,
            resting=False,
        )
        steps.append(attempt)
    return steps


def comment(text: str) -> list[str]:
    """Any text as comment lines."""
    printable = ("".join(c for c in line if c.isprintable()) for line in text.splitlines())
    return [f"# {line}".rstrip() for line in printable]


def header_lines(ruleset: Ruleset[Any], opened: GameOpened, *, content: bool = False) -> list[str]:
    """The lines that open the same game."""
    lines = [f"game {opened.ruleset}", f"revision {opened.revision}", "exact"]
    lines += [f"scenario {opened.scenario}"] if opened.scenario else []
    lines += ["position"] if opened.position else []
    lines += [f"party {', '.join(opened.party)}"] if opened.party else []
    lines += [
        f"player {seat}={', '.join(figures)}"
        for seat, figures in opened.seats.items()
        if figures != (seat,)
    ]
    lines += [f"option {k}={v}" for k, v in opened.options.items()]
    lines += ["dice table"] if opened.chance == TABLE else []
    lines += ["as-played"] if opened.as_played else []
    lines += [f"commitment {opened.commitment}"] if opened.commitment else []
    if content or not has_shipped_content(ruleset, opened):
        lines.append(f"content {bytes(opened.content).decode()}")
    return lines


def has_shipped_content(ruleset: Ruleset[Any], opened: GameOpened) -> bool:
    """Whether a game's content is what its revision shipped."""
    packs, scenario = packs_back_to(ruleset, opened.revision), opened.scenario
    shipped = not scenario or scenario in records(load_content(ruleset, packs), "scenarios")
    return shipped and bytes(opened.content) == stored_content(ruleset, packs, scenario)


def step_lines(ruleset: Ruleset[Any], steps: Sequence[Step]) -> Iterator[list[str]]:
    """The lines of each step, from step 0 on."""
    asked: Asked | None = None
    real_dice = False
    for step in steps:
        first = step.events[0] if step.events else None
        if isinstance(first, (GameOpened, GameBranched)):
            real_dice = first.chance == TABLE
        lines = list(_input_lines(ruleset, step.by, step.input, first))
        if isinstance(step.input, CloseInput):
            lines = [_close_line(step)]
        chance = list(_chance_lines(step.events))
        if asked and gives_chance(asked.kind, step):
            said = said_in(step)
            lines, chance = [said if real_dice else f"answer {said}"], chance[1:]
        yield lines + chance
        asked = step.question


def _input_lines(ruleset: Ruleset[Any], by: str, said: Input, first: Event | None) -> Iterator[str]:
    if isinstance(said, MoveInput):
        if said.waiver:
            yield f"waive{_signed(said.waiver.author, said.waiver.reason)}"
        yield _move_line(ruleset, by, said.move)
    elif isinstance(said, CorrectionInput):
        yield f"correct{' abandon' if said.abandon else ''}{_signed(by, said.reason)}"
        yield from said.lines
    elif isinstance(first, Undone):
        override = " override" if first.override else ""
        if amends := first.amends:
            kind = ("redo" if amends.redo else "amend") + " instead" * amends.instead
            override += f" {kind} {amends.fix} {amends.again}"
        yield f"undo to {first.to}{override}{_signed(first.author, first.reason)}"
    elif isinstance(first, Marked):
        yield f"mark {quoted(first.name)} at {first.step}{_signed(first.author, first.reason)}"
    elif isinstance(first, GameBranched):
        options = "".join(f" option {name}={value}" for name, value in first.options.items())
        dice = TABLE if first.chance == TABLE else SCRIPTED
        yield f"branch dice {dice}{options}{_signed(by, first.label)}"


def _close_line(step: Step) -> str:
    last = step.events[-1]
    line = f"unseal {last.preimage}" if isinstance(last, SealOpened) else "abandon"
    return line + _signed(step.by, "")


def _move_line(ruleset: Ruleset[Any], by: str, move: str) -> str:
    """A stored move names its figure only where that is not the seat; a script always does."""
    verbs = tuple(f"{kind.verb} " for kind in (*ruleset.moves, *ruleset.anytime))
    is_named = ": " in move and not move.startswith(verbs)
    line = move if is_named or by in ("", REFEREE) else f"{by}: {move}"
    placements = {fold(word) for word in ruleset.all_placements.spellings()}
    is_plain = classify(0, line, placements).kind == MOVE and not header_line(0, line)
    return line if ": " in line and is_plain else f"answer {line}"


def _signed(author: str, reason: str) -> str:
    name = author if author.isalnum() else quoted(author)
    by = f" by {name}" if author != REFEREE else ""
    return by + (f" because {quoted(reason)}" if reason else "")


def _chance_lines(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if isinstance(event, ROLLS):
            yield f"roll {roll_as_typed(event)}"
        elif isinstance(event, DRAWS):
            yield f"draw {as_typed(card_of(event))}"


def placement_lines(ruleset: Ruleset[S], state: S) -> list[str]:
    """The placements that give a resting state."""
    return [
        *definitions(state),
        *ruleset.position(state),
        f"round {state.round}",
        *pile_lines(state),
    ]


def position_script(ruleset: Ruleset[S], opened: GameOpened, state: S) -> str:
    """A resting state of the game that `opened` began, as a position with no history."""
    header = header_lines(ruleset, replace(opened, position=True, options=state.options))
    return "\n".join([*header, *placement_lines(ruleset, state)]) + "\n"


def without_identity(event: Event) -> Event:
    """An event but for what a script does not carry: the game's id, seed, bots and packs' names."""
    if isinstance(event, GameOpened):
        return replace(event, id="", revision=0, chance="", seed="", bots={}, packs=(), secret=None)
    if isinstance(event, GameBranched):
        return replace(event, id="", parent="", chance="", seed="", secret=None)
    return event
