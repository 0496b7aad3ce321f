"""Keeping a campaign: start it, begin each game, take each finished one in."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.campaigns import CAMPAIGNS, SHEETS, Standing
from deadreckon.core.content import Content, records, with_records
from deadreckon.core.engine.history import History, read_history
from deadreckon.core.engine.recorder import utc_now
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp, new_id, opening
from deadreckon.core.errors import Reason, Refused
from deadreckon.core.files.packs import load_content, read_definition
from deadreckon.core.files.text import beneath
from deadreckon.core.language.catalogues import languages
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import check_name, check_note, find, fold
from deadreckon.events.campaign import CampaignOpened, GameBegun, GameTaken
from deadreckon.events.chain import hash_of
from deadreckon.events.codec import encode_step
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Event
from deadreckon.events.files import FileStore
from deadreckon.events.kernel import FORMAT, ContentDefined, Corrected
from deadreckon.events.message import Clause, Joined, Listed, Msg, Name, Text
from deadreckon.events.step import REFEREE, CorrectionInput, Input, MoveInput, OpenInput, Step
from deadreckon.events.store import Store
from deadreckon.replays.campaign import ledger
from deadreckon.replays.campaign.ledger import Overview, rules_of, standing_set
from deadreckon.replays.game import Game
from deadreckon.replays.verify import examined

File = str | os.PathLike[str]
_RULE = catalogue.CAMPAIGN


class CampaignLog:
    """One campaign's log. A method that raises has added nothing to it."""

    def __init__(self, store: Store, steps: list[Step], *, torn: bool = False) -> None:
        self.store = store
        self.steps = steps
        self.torn = torn
        self.ledger = ledger.fold(steps, store.name)

    @classmethod
    def open(cls, path: File | Store) -> Self:
        store = _store(path)
        steps, torn = ledger.read_steps(store.read(), store.name)
        return cls(store, steps, torn=torn)

    @classmethod
    def start(
        cls, ruleset: str, path: File | Store, setup: SetUp | None = None, name: str = ""
    ) -> Self:
        """Open a campaign. A group joins later with `setup.scenario`, and sheets in its packs."""
        rules, setup = get_ruleset(ruleset), setup or SetUp()
        rules_of(rules)
        content = load_content(rules, setup.packs)
        if setup.scenario:
            setup = replace(setup, scenario=_scenario_in(content, setup.scenario))
        name = _campaign_for(content, name, setup.scenario)
        standing = _first_standing(rules, content, name, setup)
        first = replace(setup, scenario=standing.scenarios[0], party=tuple(standing.sheets))
        game = opening(rules, first)
        opened = CampaignOpened(
            rule=_RULE,
            format=FORMAT,
            id=new_id(),
            ruleset=rules.id,
            campaign=name,
            options=game.options,
            players=_named(game.seats),
            content=Raw(msgspec.json.encode(with_records(content, SHEETS, {}))),
        )
        store = _store(path)
        step, line = _step(None, OpenInput(), (opened, standing_set(standing)))
        store.create([line])
        return cls(store, [step])

    def overview(self) -> Overview:
        return self.ledger.overview(self.steps[-1].receipt)

    @property
    def path(self) -> Path:
        return Path(self.store.name)

    def path_of(self, file: str) -> Path:
        """Where the log says that a game is. It is opened only if it is `beneath` the folder."""
        return self.path.parent / file

    def begin(
        self, path: File | None = None, setup: SetUp | None = None, *, again: bool = False
    ) -> Game:
        """Open the next game, by default beside the log. `again` gives up one that is under way.

        `setup` may name the scenario, party, players, options, dice and seed.
        """
        setup, number = self.next_setup(setup or SetUp(), again), len(self.ledger.chapters) + 1
        usual = f"{self.path.stem}-{number}-{_as_file_name(setup.scenario)}.jsonl"
        path = self.path_of(usual) if path is None else path
        game = Game.new(self.ledger.ruleset.id, path, setup)
        self.cite(game, self._name_for(path))
        return game

    def next_setup(self, setup: SetUp, again: bool) -> SetUp:
        """How the next game opens, for a caller that stores it and then has it cited."""
        book = self.ledger
        scenario = self._next_scenario(setup.scenario, again)
        names = setup.party or book.rules.default_party(book.content, book.standing)
        party = book.ruleset.party(book.content, scenario, names)
        return replace(
            setup,
            scenario=scenario,
            party=party,
            players=setup.players or dict(book.players_for(party)),
            options=book.opened.options | book.ruleset.catalogue.readings(setup.options),
            content=book.game_content(scenario, party),
        )

    def cite(self, game: Game, file: str) -> None:
        scenario = game.history.opened.scenario
        begun = GameBegun(
            rule=_RULE,
            scenario=scenario,
            id=game.id,
            receipt=game.history.steps[0].receipt,
            file=file,
            players=_named(game.history.opened.seats),
        )
        self._append(MoveInput(f"next {scenario}"), (begun,))

    def _next_scenario(self, typed: str, again: bool) -> str:
        book = self.ledger
        allowed = book.standing.scenarios
        if not allowed:
            raise _refused(
                Msg("the next game"),
                Msg("the campaign is over: {result}", result=Name(book.standing.result, "result")),
            )
        if book.begun and not again:
            file = self.path_of(book.begun.file)
            raise _refused(
                Msg("the next game"),
                Msg("{file} is under way: take it in, or begin --again", file=file),
            )
        scenario = _scenario_in(book.content, typed or allowed[0])
        if scenario not in allowed:
            raise _refused(
                Name(scenario),
                Msg(
                    "the campaign goes on with {scenarios}",
                    scenarios=Listed(map(Name, allowed), "or"),
                ),
            )
        return scenario

    def take(self, path: File | None = None) -> None:
        """Take in the game under way, or a branch of it, once it has ended."""
        begun = self._under_way()
        path = path or beneath(self.path.parent, begun.file)
        if path is None:
            raise BadInput(
                Msg(
                    "{file} is outside the campaign's folder: name it yourself.",
                    file=begun.file,
                )
            )
        self.take_from(FileStore(path), self._name_for(path))

    def _under_way(self) -> GameBegun:
        if self.ledger.begun is None:
            raise _refused(
                Msg("taking a game in"), Msg("no game is under way: begin the next one first")
            )
        return self.ledger.begun

    def take_from(self, store: Store, file: str) -> None:
        """As `take`, for a game that is kept anywhere. It is cited as `file`."""
        book, path = self.ledger, store.name
        history = _sound_game(store, self._under_way())
        state = history.state_at(history.head)
        if state.outcome is None:
            raise _not_taken(path, Msg("the game has not ended"))
        if state.outcome.result == "abandoned":
            raise _not_taken(path, Msg("it was abandoned: begin the scenario --again"))
        taken = GameTaken(
            rule=_RULE,
            id=history.identity().id,
            receipt=history.steps[-1].receipt,
            file=file,
            result=state.outcome.result,
            cause=state.outcome.cause,
        )
        standing = standing_set(book.rules.after(book.campaign, state))
        self._append(MoveInput("take"), (taken, *_definitions(state.defined), standing))

    def correct(
        self,
        reason: str,
        *,
        sheets: Sequence[tuple[str, str]] = (),
        scenario: str = "",
        notes: Sequence[str] | None = None,
        author: str = REFEREE,
        give_up: bool = False,
    ) -> None:
        """State how things stand between two games. `sheets` gives `KEY = VALUE, ...` by figure."""
        book = self.ledger
        if not (sheets or scenario or notes is not None):
            raise BadInput(
                Msg("Nothing is corrected. Name a sheet, the next scenario or the notes.")
            )
        if book.begun and not give_up:
            file = self.path_of(book.begun.file)
            raise _refused(
                Msg("the correction"),
                Msg("{file} is under way: take it in first, or --give-up", file=file),
            )
        if not (reason := check_note(reason, "reason")):
            raise BadInput(Msg("A correction needs a reason."))
        standing = replace(book.standing, sheets=self._amended(sheets))
        lines = [f"sheet {name} {text}" for name, text in sheets]
        if scenario:
            scenario = _scenario_in(book.content, scenario)
            scenario = find(scenario, book.campaign.scenarios, "scenario of this campaign")
            standing = replace(standing, scenarios=(scenario,), result="")
            lines.append(f"scenario {scenario}")
        if notes is not None:
            kept = tuple(filter(None, map(self._as_noted, notes)))
            noted = {book.opened.campaign: replace(book.campaign, notes=kept)}
            self._check(CAMPAIGNS, noted)
            standing = replace(standing, notes=kept)
            lines += [f"note {note}" for note in kept]
        author = check_name(author, "author")
        corrected = Corrected(rule=catalogue.CORRECTION, author=author, reason=reason)
        said = CorrectionInput(tuple(check_note(line, "correction") for line in lines), reason)
        self._append(said, (corrected, standing_set(standing)), author)

    def _as_noted(self, typed: str) -> str:
        """The rules read their own notes, so one typed back as it was shown stays theirs."""
        book = self.ledger
        voices = [book.ruleset.voice(each, book.content) for each in languages()]
        shown = {fold(v(Name(note, "note"))): note for v in voices for note in book.standing.notes}
        return shown.get(fold(typed)) or check_note(typed, "note")

    def _amended(self, changes: Sequence[tuple[str, str]]) -> dict[str, Any]:
        book = self.ledger
        sheets = dict(book.standing.sheets)
        for typed, text in changes:
            name, content = find(typed, sheets, "sheet"), with_records(book.content, SHEETS, sheets)
            sheets[name] = read_definition(content, SHEETS, name, text.strip(), 0)[1]
        self._check(SHEETS, sheets)
        return sheets

    def _check(self, kind: str, amended: Mapping[str, Any]) -> None:
        book = self.ledger
        for flaw in book.ruleset.check_content(with_records(book.content, kind, amended)):
            if flaw.kind == kind:
                raise BadInput(Joined([f"{flaw.name} {flaw.key}", flaw.message], ": "))

    def _name_for(self, path: File) -> str:
        try:
            return Path(os.path.relpath(path, self.path.parent)).as_posix()
        except ValueError:  # On Windows, another drive has no relative path.
            return Path(path).resolve().as_posix()

    def _append(self, said: Input, events: Sequence[Event], by: str = REFEREE) -> None:
        step, line = _step(self.steps[-1], said, events, by)
        self.store.append([line], self.steps[-1].hash)
        self.steps.append(step)
        self.torn = False
        for event in events:
            self.ledger.apply(event)


def _store(place: File | Store) -> Store:
    return FileStore(place) if isinstance(place, str | os.PathLike) else place


def _step(
    before: Step | None, said: Input, events: Sequence[Event], by: str = ""
) -> tuple[Step, bytes]:
    number = before.step + 1 if before else 0
    step = Step(step=number, at=utc_now(), by=by, input=said, events=tuple(events), resting=True)
    line = encode_step(step, before.hash if before else "")
    return replace(step, hash=hash_of(line)), line


def _not_taken(path: File, why: Text) -> Refused:
    return _refused(Msg("taking {file} in", file=path), why)


def _refused(what: Text, why: Text) -> Refused:
    return Refused(what, [Reason(_RULE, why)])


def _named(seats: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """The seats that are players, and not just figures."""
    return {seat: figures for seat, figures in seats.items() if figures != (seat,)}


def _as_file_name(scenario: str) -> str:
    return "".join(char if char.isalnum() else "-" for char in fold(scenario))


def _scenario_in(content: Content, typed: str) -> str:
    return find(typed, records(content, "scenarios"), "scenario")


def _campaign_for(content: Content, typed: str, scenario: str) -> str:
    """The campaign that was named, or else the first that has the scenario."""
    campaigns = records(content, CAMPAIGNS)
    if not campaigns:
        raise BadInput(Msg("The packs leave no campaign. Add one as [campaigns.NAME]."))
    if typed:
        return find(typed, campaigns, "campaign")
    having = (k for k, each in campaigns.items() if fold(scenario) in map(fold, each.scenarios))
    return next(having, next(iter(campaigns)))


def _first_standing(ruleset: Ruleset[Any], content: Content, name: str, setup: SetUp) -> Standing:
    campaign, rules = records(content, CAMPAIGNS)[name], rules_of(ruleset)
    scenario = find(
        setup.scenario or campaign.scenarios[0], campaign.scenarios, "scenario of this campaign"
    )
    typed = records(ruleset.trim(content, scenario), SHEETS)
    standing = Standing(sheets=typed, scenarios=(scenario,), notes=campaign.notes)
    party = ruleset.party(content, scenario, setup.party or rules.default_party(content, standing))
    proper = {fold(figure): figure for figure in party}
    standing = replace(standing, sheets={proper.get(fold(k), k): v for k, v in typed.items()})
    return replace(standing, sheets=rules.line_up(content, standing, party))


def _sound_game(store: Store, begun: GameBegun) -> History[Any]:
    data, path = store.read(), store.name
    history = read_history(data, path)
    if history.steps[0].receipt != begun.receipt:
        why = Msg(
            "it is not the game of {scenario} that this campaign began, nor a branch of it",
            scenario=Name(begun.scenario),
        )
        raise _not_taken(path, why)
    if history.damage:
        raise history.damage
    if problems := examined(data, path).problems:
        raise _not_taken(path, Clause(problems[0]))
    return history


def _definitions(defined: Mapping[str, Mapping[str, dict[str, Any]]]) -> Iterator[ContentDefined]:
    """Cards that were typed in during a game stay known, since a sheet may now hold them."""
    for kind, named in defined.items():
        for name, record in named.items() if kind not in (SHEETS, CAMPAIGNS) else ():
            yield ContentDefined(rule=_RULE, kind=kind, name=name, record=record)
