"""All that the tools know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from deadreckon.core import catalogue, placements, reducers, sentences
from deadreckon.core.catalogue import Rule
from deadreckon.core.content import Content, Doubt, Flaw, decode_content, records, with_records
from deadreckon.core.lacking import Lacking
from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.language.voice import Speaker, voice_of
from deadreckon.core.moves import Move
from deadreckon.core.placements import Stated, stated_in
from deadreckon.core.questions import Question
from deadreckon.core.scene import Aim, Detail, Figure, Loose, Palette, Scene
from deadreckon.core.state import S
from deadreckon.core.table import Table
from deadreckon.core.tallies import Roster, Tally
from deadreckon.core.verbs import Facts, Placements, Verb
from deadreckon.core.words import Words
from deadreckon.events.codec import Codec
from deadreckon.events.event import Event
from deadreckon.events.kernel import GameOpened
from deadreckon.events.message import Phrase, Text

if TYPE_CHECKING:
    from deadreckon.core.bots import Bot
    from deadreckon.core.campaigns import CampaignRules
    from deadreckon.core.plans import Plan

Procedure = Callable[[Table[S]], None]
Values = dict[str, dict[str, int | str | tuple[str, ...]]]


class Ruleset(ABC, Generic[S]):
    """One title's rules. The `deadreckon.rulesets` entry point names an instance of a subclass."""

    id: str
    title: str
    domain: str = ""
    """The name of its catalogue and its words in `locales/`."""
    revision: int
    """Raised whenever a change to the rules can change a game's events."""

    state_type: type[S]
    """Called with no arguments, it gives the state before step 0."""
    content_type: type[Content]
    packs: Sequence[Path]
    """The shipped packs, in the order in which they are laid over each other."""
    earlier_packs: Sequence[tuple[int, Path]] = ()
    """Each undoes the changes to the shipped content since a revision, for scripts that name it."""

    catalogue: catalogue.Catalogue
    reducers: reducers.Reducers[S]
    sentences: sentences.Sentences
    placements: Placements[S]
    facts: Facts[S]
    moves: Sequence[type[Move[S]]]
    """Every verb, so that one typed at the wrong time is refused rather than unknown."""
    anytime: Sequence[type[Move[S]]] = ()
    """Moves that any actor may make at any open question."""
    tallies: Sequence[Tally] = ()
    rosters: Sequence[Roster] = ()
    stakes: Mapping[str, int] = {}
    """The numbers in `values` of which more is better (1) or worse (-1) for a figure or side. The
    audit judges slips by them."""
    lacking: Mapping[str, Lacking] = {}
    """The piles that take a real card which the content lacks, the commonest first."""
    has_secrets: bool = False
    """Whether `conceal` hides anything."""
    passing: frozenset[type[Event]] = frozenset()
    """For speed alone: the events that change nothing that the rules keep in `state.lasting`."""
    gives_causes: bool = False
    """Whether its rules say what each event follows from (see `grounds`). If not, an event is
    explained by all that came before it in its move."""
    examples: Path | None = None
    """Its test scripts, for `rules` to show, if they are not in `deadreckon.examples`."""
    campaign: "CampaignRules[S] | None" = None
    """How its games link up, if it has campaigns."""
    afresh: Sequence[str] = ()
    """The placements that start a round's play anew, for a catch-up that changes the round."""
    showcase: bool = False
    """Whether `deadreckon demo` prefers this ruleset."""

    @abstractmethod
    def party(self, content: Any, scenario: str, names: Sequence[str]) -> tuple[str, ...]:
        """The figures or sides that users named, by their proper names, or else the default ones.

        Each is a seat, unless players are given. Raises `BadInput` for a party that cannot play.
        """

    @abstractmethod
    def set_up(self, table: Table[S], opened: GameOpened) -> None:
        """Set the scenario up. It may roll, draw and ask."""

    @abstractmethod
    def set_up_position(self, table: Table[S], opened: GameOpened) -> None:
        """Prepare for placements: full piles, round 1, the scenario's board if one is named."""

    @abstractmethod
    def next(self, state: S) -> Procedure[S] | Question[S, Any]:
        """At a resting point: the procedure now due, or the question that the game rests on."""

    @abstractmethod
    def actors(self, state: S) -> Iterable[str]:
        """Every figure or side in whose name a seat can speak."""

    @abstractmethod
    def invariants(self, state: S) -> Iterable[Text]:
        """What is wrong with a state at a resting point. Placements must keep them too."""

    @abstractmethod
    def values(self, state: S) -> Values:
        """The state in the game's words, `{"Seli": {"zone": "b2", "wounds": 0}}`.

        `expect`, `diff`, `why` and `bisect` read it. A value may be left out while it is 0 or
        empty, if `attributes` names it. The kernel adds to the subject `game`, and the piles.
        """

    @abstractmethod
    def position(self, state: S) -> Iterable[str]:
        """Placements that turn an empty position of the same scenario into this resting state.

        The kernel adds the round, the piles and what was defined.
        """

    @abstractmethod
    def scene(self, state: S) -> Scene:
        """What to draw. It is also given states that were concealed, or are mid-procedure."""

    def attributes(self, state: S, subject: str) -> Iterable[str]:
        """What a subject of `values` can have besides, such as each kind of figure in a zone."""
        return ()

    def open_goals(self, state: S) -> Iterable[str]:
        """What the scenario still asks of the players, each under a name that stays the same.

        `report balance` shows the goals that bots never reach.
        """
        return ()

    def margins(self, state: S) -> Mapping[Text, int]:
        """Lesser things of which more is better for the players, such as the cards that they hold.

        The audit judges a slip by them where `stakes` are level.
        """
        return {}

    def help_of(self, verb: Verb[S, Any], content: Any) -> Text:
        """What a placement or a fact does."""
        return Phrase(verb.help)

    def palette(self, content: Any) -> Palette:
        """What a user can build a position from, without typing."""
        return Palette()

    def details(self, state: S, figure: Figure | None) -> Iterable[Detail]:
        """What a tap can give a figure or take from it. With none, what else it can say."""
        return ()

    def aims(self, state: S, figure: Figure) -> Iterable[Aim]:
        """What can be asked of a figure by tapping the board."""
        return ()

    def loose(self, state: S) -> Iterable[Loose]:
        """The tokens that can be corrected by tapping the board."""
        return ()

    def returns(self, state: S) -> Iterable[Detail]:
        """The corrections that put back a real card which the log counts, and cannot name."""
        return ()

    def catch_up(self, state: S) -> Iterable[Stated]:
        """What to ask after a gap in the record, besides the round.

        By default it is the first line of `position` that places each figure.
        """
        names = [figure.name for figure in self.scene(state).figures]
        found = reversed(list(stated_in(self.position(state), names)))
        return reversed({each.subject: each for each in found}.values())

    def variations(self, state: S) -> Mapping[str, Sequence[str]]:
        """For `fuzz`: placements, by kind, that would each make a resting state more unusual.

        Give every skill and card for each figure, wounds, levels, enemies in each place. A few are
        picked at random, and one that the position cannot take is left out. By default they are
        the palette's pieces, in each area.
        """
        areas = dict.fromkeys(area.id for area in self.scene(state).areas)
        kinds: dict[str, list[str]] = {}
        for piece in self.palette(state.content).pieces:
            if "{area}" in piece.line:
                lines = (piece.line.replace("{area}", area).replace("{n}", "1") for area in areas)
                kinds.setdefault(piece.group, []).extend(lines)
        return kinds

    def facts_about(self, state: S, figure: Figure) -> Mapping[Any, str]:
        """What to ask when a user picks a figure of the scene: `{"Sees": "sight Seli"}`.

        Each key is a text, and each value a line for `facts`.
        The board points out the `areas` of its finding.
        """
        return {}

    def ways(self, state: S, actor: str, words: Words) -> Sequence[Sequence[str]] | None:
        """If the next words are a place: the shortest ways there, each a list of places to `move`.

        Two are enough. With `None`, a bare place means one `move` to it.
        """
        return None

    def card_aliases(self, state: S, pile: str) -> Mapping[str, str]:
        """Other names for a pile's cards. Each must mean one card and no other."""
        return {}

    def card_effects(self, state: S, pile: str) -> Mapping[str, Sequence[str]]:
        """The cards of a pile that do the same just now, by what players call that: `2 walker`.

        It is for cards that are discarded as soon as they are read: see `chance.OneOf`.
        """
        return {}

    def about(self, state: S, name: str) -> Iterable[Text]:
        """What a card or skill does, beyond its numbers: messages, and the ids of rules."""
        return [rule for rule in self.rules if rule.endswith(f".skill.{name}")]

    def is_enemy_phase(self, state: S) -> bool:
        """Whether the figures that nobody plays are acting. `skip phase` ends as this changes."""
        return False

    def reminder(self, event: Event) -> Text:
        """What a real table tends to forget to do about an event, such as a level gained."""
        return ""

    def reminders(self, state: S, question: Question[S, Any]) -> Iterable[Text]:
        """What it tends to forget at a question, such as a free action or a re-roll."""
        return ()

    def conceal(self, state: S, seat: str) -> None:
        """Blank, in a copy of the state, what `seat` may not know. The kernel does the piles."""

    def state_type_for(self, content: Any) -> type[S]:
        """The type of a game's states, where its content has a `Variant`."""
        return self.state_type

    def restated(self, state: S) -> Mapping[str, Rule]:
        """Rules that this game has otherwise, beyond what their `quotes` and options say."""
        return {}

    def check_content(self, content: Any) -> Iterable[Flaw]:
        """What is wrong with packs beyond their types, such as a name that nothing has."""
        return ()

    def trim(self, content: Any, scenario: str) -> Content:
        """The part of the content that a game of this scenario uses, and its log stores."""
        scenarios = records(content, "scenarios")
        kept: Content = with_records(
            content, "scenarios", {scenario: scenarios[scenario]} if scenario else {}
        )
        return kept

    def needs_layout(self, content: Any, scenario: str) -> bool:
        """Whether only an owner has its map, so that its rules serve positions and no game."""
        return False

    def layout_form(self, content: Any, scenario: str) -> Text:
        """A pack in which an owner fills in the scenario's printed map, if it has one."""
        return ""

    def plans(self) -> Mapping[str, type["Plan"]]:
        """The ways in which an owner makes a board or a tile face by tapping, each by a word."""
        return {}

    def tile_scenes(self, content: Any, name: str) -> Sequence[Scene]:
        """A record of the kind `tiles`, at each turn."""
        return ()

    def doubts(self, state: S, named: Container[str] | None = None) -> Iterable[Doubt]:
        """Those of the scenario and its map: all, or those that bear on the ids `named`."""
        return ()

    def bots(self) -> Mapping[str, "Bot[S]"]:
        """The ruleset's own bots. Every ruleset has `random` as well."""
        return {}

    # What follows is put together from the above and the kernel's part. It is not for overriding.

    @cached_property
    def reducer_of(self) -> dict[type[Event], Callable[[S, Any], None]]:
        return reducers.Reducers[S](reducers.KERNEL, self.reducers).by_type()

    @cached_property
    def codec(self) -> Codec:
        return Codec(self.reducer_of)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return self.catalogue.rules | catalogue.KERNEL.rules

    def playable(self, content: Content) -> list[str]:
        """The scenarios of which a game can be set up."""
        return [s for s in records(content, "scenarios") if not self.needs_layout(content, s)]

    def rules_in(self, state: S | None) -> Mapping[str, Rule]:
        """The rules as one game has them, or as they are shipped: what a ruling quotes."""
        from deadreckon.core.engine.statements import Statements

        rules = self.rules if state is None else self.rules | dict(self.restated(state))
        return Statements(rules, self.catalogue, self._as_shipped, state)

    def _as_shipped(self) -> S:
        state = self.state_type()
        state.content, state.options = self._shipped_content(), self.catalogue.defaults()
        return state

    def _shipped_content(self) -> Any:
        from deadreckon.core.files.packs import load_content

        return load_content(self)

    def voice(self, language: str = SOURCE, content: Any = None) -> Speaker:
        """What speaks of a game with this content, or else with the shipped one."""
        return voice_of(language, self, content or self._shipped_content)

    @cached_property
    def all_placements(self) -> Placements[S]:
        return Placements(placements.KERNEL, self.placements)

    @cached_property
    def sentence_of(self) -> dict[type[Event], Callable[[Any], Text]]:
        return sentences.Sentences(sentences.KERNEL, self.sentences).by_type()

    @cached_property
    def _weights(self) -> dict[type[Event], int]:
        return sentences.Sentences(sentences.KERNEL, self.sentences).weights()

    def weight_of(self, event: Event) -> int:
        return self._weights.get(type(event), sentences.USUAL)

    def tell(self, event: Event) -> Text:
        """An event as a sentence; nothing for bookkeeping."""
        return self.sentence_of[type(event)](event)

    def say(self, event: Event) -> str:
        """The same in plain English, with ids."""
        return str(self.tell(event))

    def initial(self, opened: GameOpened) -> S:
        """The state before step 0, with the game's content."""
        content = decode_content(self.content_type, bytes(opened.content))
        state = self.state_type_for(content)()
        state.content = content
        return state
