"""Checking a campaign's log against the games that it cites."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

from deadreckon.core.engine.history import read_history
from deadreckon.core.files.text import beneath
from deadreckon.core.language.catalogues import SOURCE
from deadreckon.events.campaign import GameBegun, GameTaken
from deadreckon.events.chain import ending
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.files import FileStore
from deadreckon.events.message import Msg, Name, Text
from deadreckon.events.step import Step
from deadreckon.replays.campaign.ledger import Ledger, fold, standing_set
from deadreckon.replays.campaign.log import CampaignLog, File
from deadreckon.replays.paths import find_files
from deadreckon.replays.verify import examined, read_receipt, verify


class CampaignVerdict(Struct, frozen=True):
    """`games` were taken in, and `receipt` is that of the campaign's own last step."""

    name: str
    ok: bool
    games: int
    receipt: str
    problems: tuple[Text, ...]


def verify_campaign(
    path: File, places: Sequence[File] = (), receipts: Iterable[str] = (), language: str = SOURCE
) -> CampaignVerdict:
    """Check the chain, that each game is the one cited, and that the sheets follow from the games.

    A game that is not where the log says is looked for in `places`, or else in the log's folder.
    """
    store = FileStore(path)
    own = verify(store.read(), store.name, receipts, language)
    if not own.ok:
        return CampaignVerdict(store.name, False, 0, own.receipt, own.problems)
    log = CampaignLog.open(path)
    shelf, voice = _Shelf(log, places), log.ledger.ruleset.voice(language, log.ledger.content)
    takes = [step for step in log.steps if step.events and isinstance(step.events[0], GameTaken)]
    problems = tuple(
        voice(
            Msg(
                "{name}: line {line}: {problem}",
                name=store.name,
                line=step.step + 1,
                problem=problem,
            )
        )
        for step in takes
        for problem in _problems(shelf, fold(log.steps[: step.step], store.name), step)
    )
    return CampaignVerdict(store.name, not problems, len(takes), own.receipt, problems)


class _Shelf:
    """Finds a game by the hash that the campaign cites, wherever it was moved."""

    def __init__(self, log: CampaignLog, places: Sequence[File]) -> None:
        self._log = log
        self._named = find_files(places)

    @cached_property
    def _others(self) -> list[Path]:
        return self._named or find_files([self._log.path.parent])

    def find(self, taken: GameTaken) -> Path:
        """The file that holds the cited step, or else the one that should."""
        usual = beneath(self._log.path.parent, taken.file)
        cited = ending(read_receipt(taken.receipt)[1])
        if usual and _holds(usual, cited):
            return usual
        if found := next((path for path in self._others if _holds(path, cited)), usual):
            return found
        raise BadInput(
            Msg("{file} is outside the campaign's folder: name it yourself.", file=taken.file)
        )


def _holds(path: Path, cited: bytes) -> bool:
    with suppress(DeadreckonError):
        return cited in FileStore(path).read()
    return False


def _problems(shelf: _Shelf, before: Ledger, step: Step) -> Iterator[Text]:
    taken = step.events[0]
    assert isinstance(taken, GameTaken)
    if before.begun is None:
        yield Msg("it takes in a game that was never begun.")
        return
    try:
        path = shelf.find(taken)
        data = FileStore(path).read()
        problems = examined(data, str(path), (before.begun.receipt, taken.receipt)).problems
        yield from problems or _mismatches(before, before.begun, step, path, data)
    except DeadreckonError as error:
        yield error.message


def _mismatches(
    before: Ledger, begun: GameBegun, step: Step, path: Path, data: bytes
) -> Iterator[Text]:
    history, taken = read_history(data, str(path)), step.events[0]
    assert isinstance(taken, GameTaken)
    opened, last = history.opened, read_receipt(taken.receipt)[0]
    if not opened.scenario == begun.scenario in before.standing.scenarios:
        yield Msg(
            "{file} is a game of {scenario}, which was not due.",
            file=path,
            scenario=Name(opened.scenario),
        )
        return
    due = before.game_content(opened.scenario, opened.party)
    if msgspec.json.decode(due) != msgspec.json.decode(opened.content):
        yield Msg(
            "{file} did not start from the sheets and content that the campaign had.", file=path
        )
    state = history.state_at(last)
    if state.outcome is None or (state.outcome.result, state.outcome.cause) != (
        taken.result,
        taken.cause,
    ):
        yield Msg(
            "{file} was not {result} ({cause}) at step {step}.",
            file=path,
            result=Name(taken.result, "result"),
            cause=Name(taken.cause, "cause"),
            step=last,
        )
    elif standing_set(before.rules.after(before.campaign, state)) != step.events[-1]:
        yield Msg("the sheets or notes are not those that {file} leaves.", file=path)
    if last not in history.live():
        yield Msg("the end of {file} was undone after it was taken in.", file=path)
