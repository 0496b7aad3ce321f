"""Where White Death's zombies go, and its Abominations."""

from collections.abc import Callable

from msgspec import field
from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.terrain import ZOMBIE, crossing
from deadreckon.core.games.zombicide.content import Content, SpawnCard
from deadreckon.core.games.zombicide.rules.edition import Drawn, Module, Trait, traits_of
from deadreckon.core.games.zombicide.rules.phrases import Effect, by_verb
from deadreckon.core.games.zombicide.rules.plans import Heading
from deadreckon.core.games.zombicide.rules.routes import noise_levels, noisiest, route
from deadreckon.core.games.zombicide.rules.spawning import spawn
from deadreckon.core.games.zombicide.rules.zombies import activate_all
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.games.zombicide.white_death.rules.relics import PickUp, drop_relic, give_relic
from deadreckon.core.grounds import Ground
from deadreckon.events.kernel import PileSet
from deadreckon.events.message import Msg, names

DECK = "abominations"
_CLIMBED = ("rampart", "ladder")
CLIMBER = crossing(ZOMBIE, *_CLIMBED)


class _Card(SpawnCard, frozen=True, kw_only=True):
    """It may be one of Green Horde's, whose symbol means nothing here."""

    horde: bool = False


class WinterContent(Content, frozen=True, kw_only=True):
    IDLE = ("spawns.horde", "ammunition")

    spawns: dict[str, _Card] = field(default_factory=dict)  # type: ignore[assignment]


class Boss(Trait, frozen=True, kw_only=True):
    """An Abomination's trait. With `comes_first`, a rule, it spawns whenever it can."""

    comes_first: str = ""
    arrived: Callable[[Table], None] | None = None


def seen_and_reached(state: State, zone: str, mover: str = ZOMBIE) -> Heading:
    """The `heading` policy: a zone to which no way is open counts only if there is no other."""
    heading = noisiest(state, zone, *noise_levels(state), True, mover)
    if heading.toward and zone not in state.map.distances(heading.toward[0], mover):
        return replace(heading, cites=(*heading.cites, rules.STUCK))
    if heading.why == "sight" and heading.rivals[1:] and rules.IN_SIGHT.of(state) != "noisiest":
        return _whatever_the_noise(state, zone, heading)
    return heading


def _whatever_the_noise(state: State, zone: str, heading: Heading) -> Heading:
    steps = {each: state.map.distances(each, heading.mover)[zone] for each in heading.rivals}
    most = (min if rules.IN_SIGHT.of(state) == "nearest" else max)(steps.values())
    toward = sorted(each for each in steps if steps[each] <= most)
    return route(state, zone, toward, heading.rule, "sight", mover=heading.mover)


def climbing(state: State, zone: str, heading: Heading) -> Heading:
    """The heading, with the rule by which it goes over a rampart if it does."""
    if any(state.map.between(zone, step).name in _CLIMBED for step in heading.steps):
        return replace(heading, cites=(*heading.cites, rules.CLIMB))
    return heading


def is_abomination(state: State, kind: str) -> bool:
    return "abomination" in state.content.zombies[kind].traits


def on_the_board(state: State, kind: str) -> bool:
    return any(kind in group and zone in state.map.terrain for zone, group in state.zombies.items())


def _bosses(state: State, kind: str) -> list[Boss]:
    return [trait for trait in traits_of(state, kind) if isinstance(trait, Boss)]


def _comes_first(state: State, kind: str) -> str:
    return next((boss.comes_first for boss in _bosses(state, kind) if boss.comes_first), "")


def already_there(kinds: list[str], rule: str) -> Ground:
    return Ground(rule, Msg("{kinds:the} {kinds:is|are} in play already", kinds=names(kinds)))


def call_abomination(table: Table, zone: str, rule: str) -> None:
    """Spawn an Abomination, or activate those in play; in the Fest, both."""
    state = table.state
    kinds = [kind for kind in sorted(state.content.zombies) if is_abomination(state, kind)]
    in_play = [kind for kind in kinds if on_the_board(state, kind)]
    waiting = [kind for kind in kinds if state.reserve(kind) > 0]
    first = [kind for kind in waiting if _comes_first(state, kind) and kind not in in_play]
    if in_play and rules.ABOMINATION_FEST.of(state) == "on":
        rule = rules.FEST
        with table.because(already_there(in_play, rule)):
            activate_all(table, rule, in_play)
    elif in_play and not first:
        with table.because(already_there(in_play, rule)):
            activate_all(table, rule, in_play)
        return
    if kind := _draw(table, zone, first or waiting, rule):
        spawn(table, zone, kind, 1, _comes_first(state, kind) or rule)
        with table.because(table.last):
            for boss in _bosses(state, kind):
                if boss.arrived:
                    boss.arrived(table)


def _draw(table: Table, zone: str, kinds: list[str], rule: str) -> str | None:
    """One of the Abominations that can come. Their deck exists only for the draw."""
    if len(kinds) < 2:
        return next(iter(kinds), None)
    table.emit(PileSet(rule=rule, pile=DECK, cards=dict.fromkeys(kinds, 1)))
    kind = table.draw(DECK, rule=rule, by=zone)
    table.emit(PileSet(rule=rule, pile=DECK, cards={}))
    return kind


def abomination_card(table: Table, drawn: Drawn) -> None:
    call_abomination(table, drawn.zone, rules.BOSS)


def abomination_comes(table: Table, kind: str, zone: str) -> None:
    """The `shortage` policy."""
    call_abomination(table, zone, rules.SHORTAGE)


ABOMINATIONS = Module(
    moves=(PickUp,),
    traits={
        "abomination": Boss(
            whole=True,
            crosses=_CLIMBED,
            heading=lambda s, zone, _: climbing(s, zone, seen_and_reached(s, zone, CLIMBER)),
            killed=lambda table, zone, _: drop_relic(table, zone, rules.RELIC),
        )
    },
    card_effects={"abomination": abomination_card},
    effects=by_verb(Effect("vault-card", give_relic)),
)
