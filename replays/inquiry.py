"""The questions that a board can be asked, answered in prose and with the zones to point out."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from deadreckon.core.catalogue import Rule
from deadreckon.core.engine.inputs import with_speaker
from deadreckon.core.engine.views import view_of
from deadreckon.events.errors import BadInput
from deadreckon.events.event import type_of
from deadreckon.events.kernel import DRAWS, ROLLS
from deadreckon.events.message import Joined, Msg, Name, Text, Typed
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.audit_prose import of_audit
from deadreckon.replays.disputes import prose
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.disputes.odds import Query
from deadreckon.replays.disputes.prose import Line
from deadreckon.replays.disputes.provenance import Unprinted
from deadreckon.replays.disputes.ruling import Part, Ruling, find_fact
from deadreckon.replays.story import input_in_words


class Inquiry(Struct, frozen=True, forbid_unknown_fields=True):
    """`text` is a move, a question, what `why` takes, or the name of a figure in `area`.

    For an audit, it is what to call the game, in place of its log's name.
    """

    kind: Literal["why", "judge", "ask", "odds", "figure", "audit"]
    text: Annotated[str, Meta(max_length=2000)] = ""
    area: str = ""
    given: Given = field(default_factory=Given)


class Pointed(Struct, frozen=True):
    """Zones or points in order, such as a line of sight or a route. `name` has what was found."""

    name: Text
    areas: tuple[str, ...]
    blocked: bool = False


class Pad(Struct, frozen=True):
    """For typing in real dice: how many, and each face with its name.

    Where the rules read no face, it may be given by one of its numbers of `hits`.
    """

    count: int
    faces: tuple[tuple[str, Text], ...]
    hits: tuple[int, ...] = ()


def pad_of(count: int, faces: Iterable[str]) -> Pad:
    return Pad(count, tuple((face, Name(face, "face")) for face in faces))


class Reply(Struct, frozen=True):
    """It is not `ok` if it only says why there is no answer, or that a move is refused."""

    lines: tuple[Line, ...]
    pointed: tuple[Pointed, ...] = ()
    ok: bool = True
    script: str = ""
    """With which `judge` gives the same ruling."""
    brief: int = 0
    """How many of the lines are the short answer, if it has one."""
    pad: Pad | None = None
    choices: tuple[tuple[str, Text], ...] = ()
    """What a ruling waits for: a roll, or one of some answers, each with its text.

    Else they are answers that could be given in place of one that was assumed.
    """
    titles: dict[str, Text] = field(default_factory=dict)
    """By their ids, those of the rules that the lines cite or name."""


def consult(game: AnyGame, inquiry: Inquiry, limits: Query | None = None) -> Reply:
    """Answer at the game's point, as its seat may know it. `limits` bound the cost of odds."""
    return game.voice.all(_reply(game, inquiry, limits))


def _reply(game: AnyGame, inquiry: Inquiry, limits: Query | None) -> Reply:
    text = inquiry.text
    match inquiry.kind:
        case "why":
            return _why(game, text)
        case "judge":
            return reply_of(game.judge(text, inquiry.given), inquiry.given)
        case "ask":
            ruling = game.ask(text, inquiry.given)
            is_played = ruling.script and ruling.parts[0].stages
            found_out = find_fact(game.history, game.step, text, game.seat) if is_played else None
            return reply_of(ruling, inquiry.given, found_out.suppose if found_out else ())
        case "odds":
            return _odds(game, text, inquiry.given, limits or Query())
        case "audit":
            return Reply(tuple(of_audit(replace(game.audit(), name=text or game.name))))
        case "figure":
            return _about(game, text, inquiry.area)


def _why(game: AnyGame, what: str) -> Reply:
    """The short answer cites the first rules, and each rule that is cited is there to be read."""
    found = game.why(what)
    *brief, last = prose.of_summary(found.summary)
    brief.append(replace(last, rules=tuple(rule.id for rule in found.rules[:2])))
    cited = (rule for line in prose.of_explanation(found) for rule in line.rules)
    known = game.history.rules(game.step)
    rules = {rule.id: rule for rule in found.rules}
    rules |= {each: known[each] for each in cited if each in known and each not in rules}
    lines = prose.of_explanation(replace(found, rules=tuple(rules.values())))
    return Reply((*brief, *lines), brief=len(brief))


def _odds(game: AnyGame, move: str, given: Given, limits: Query) -> Reply:
    query = replace(limits, **asdict(given), language=game.language)
    odds = game.odds(move, query)
    others = () if given.answers else odds.choices[0].others if odds.choices else ()
    return Reply(tuple(prose.of_odds(odds, game.voice)), choices=_choices(others))


def reply_of(ruling: Ruling, given: Given | None = None, supposed: Sequence[str] = ()) -> Reply:
    """A ruling without its account of the position, which the board shows."""
    lines = [*prose.of_ruling(replace(ruling, position=(), assumed=()))]
    del lines[len(ruling.title)]
    lines[:0] = brief = [*prose.of_summary(ruling.summary)]
    if ruling.assumed:
        lines.append(Line(Msg("Left unsaid, and assumed"), 0, "heading"))
        lines += [Line(text, 1, "aside") for text in ruling.assumed]
    pointed = _pointed((input_in_words("", part.question), part) for part in ruling.parts)
    waiting = ruling.parts[-1].waiting if ruling.parts and ruling.arguments else None
    return Reply(
        tuple(lines),
        pointed,
        script=_script(ruling, given or Given(), supposed),
        brief=len(brief),
        pad=pad_of(waiting.dice, waiting.faces) if waiting and waiting.dice else None,
        choices=_choices(waiting.answers if waiting and not waiting.dice else _passed_over(ruling)),
    )


def _choices(answers: Iterable[str]) -> tuple[tuple[str, Text], ...]:
    return tuple((each, Typed(each)) for each in dict.fromkeys(answers))


def _passed_over(ruling: Ruling) -> list[str]:
    """The other answers to the last question whose default was taken, such as a re-roll."""
    stages = ruling.parts[-1].stages if ruling.parts and ruling.arguments else ()
    asked = [each.asked for each in stages if each.asked and each.said == each.asked.default]
    return [each for last in asked[-1:] for each in last.answers if each != last.default]


def _script(ruling: Ruling, given: Given, supposed: Sequence[str]) -> str:
    """The ruling's script, with its question and what was supposed written in."""
    if not (ruling.script and ruling.arguments):
        return ruling.script
    part = ruling.parts[0]
    keyword = {"refused": "refused ", "answered": "fact "}.get(part.verdict, "")
    lines = [ruling.script.rstrip(), f"{keyword}{part.question}", *supposed]
    chance = {
        **dict.fromkeys(
            [type_of(kind) for kind in ROLLS], (f"roll {faces}" for faces in given.rolls)
        ),
        **dict.fromkeys(
            [type_of(kind) for kind in DRAWS], (f"draw {cards}" for cards in given.draws)
        ),
    }
    for place, stage in enumerate(part.stages if part.verdict == "legal" or supposed else ()):
        lines += [with_speaker(stage.by, stage.said)] if place else []
        lines += [next(chance[each.type], "") for each in stage.happenings if each.type in chance]
    return "".join(f"{line}\n" for line in lines if line)


def _about(game: AnyGame, name: str, area: str) -> Reply:
    """All that the ruleset offers to say of a figure."""
    figures = [each for each in game.scene().figures if (each.name, each.area) == (name, area)]
    if not figures:
        raise BadInput(
            Msg(
                "{name} is not on the board there after step {step}.",
                name=name[:80],
                step=game.step,
            )
        )
    state = view_of(game.ruleset, game.history.state_at(game.step), game.seat)
    lines = [
        Line(
            Msg("{who} in {zone}", who=Name(name), zone=area) if area else Name(name), 0, "heading"
        )
    ]
    lines += [Line(Name(figures[0].kind), 1)] * (figures[0].kind not in name)
    lines += [Line(note, 1) for note in figures[0].notes]
    found = []
    rules: dict[Rule, None] = {}
    unprinted: dict[Unprinted, None] = {}
    for label, question in game.ruleset.facts_about(state, figures[0]).items():
        ruling = game.ask(question)
        for part in ruling.parts:
            lines += [Line(label, 0, "heading"), *prose.of_part(part)]
            found.append((label, part))
        rules |= dict.fromkeys(ruling.rules)
        unprinted |= dict.fromkeys(ruling.unprinted)
    if not found:
        lines.append(Line(Msg("No sight or route is worked out for this figure."), 1, "aside"))
    grounds = prose.of_grounds([*rules], [*unprinted])
    return Reply((*lines, *grounds), _pointed(found), brief=len(lines))


def _pointed(found: Iterable[tuple[Text, Part]]) -> tuple[Pointed, ...]:
    return tuple(
        Pointed(Joined([name, part.told], ": "), part.areas, blocked=part.answer == "no")
        for name, part in found
        if part.areas
    )
