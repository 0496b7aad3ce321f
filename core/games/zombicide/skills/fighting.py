"""Skills and card effects that change an attack."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from deadreckon.core.games.zombicide.catalogue.sources import CORE
from deadreckon.core.games.zombicide.rules.abilities import Ability, kit_of
from deadreckon.core.games.zombicide.rules.edition import TokenKind
from deadreckon.core.games.zombicide.rules.plans import Attack, Score, Source
from deadreckon.core.games.zombicide.rules.tokens import place_token
from deadreckon.core.games.zombicide.skills.glossary import (
    CARD_DATA,
    KINDS,
    card_rule,
    note_use,
    skill_rule,
)
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token

Hook = Callable[[Source, State, Survivor, Attack], None]
SKILLS: list[Ability] = []
_LIMITS: dict[Hook | None, Sequence[str]] = {}


def only_for(kinds: Sequence[str], hook: Hook) -> Hook:
    """A hook that leaves the other kinds of attack alone."""

    def limited(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
        if attack.kind in kinds:
            hook(source, state, survivor, attack)

    _LIMITS[limited] = kinds
    return limited


def kinds_of(skill: Ability) -> Sequence[str]:
    """The kinds of attack that a skill can change."""
    return _LIMITS.get(skill.attack, KINDS["combat"])


def _skill(
    name: str, statement: str, french: str, kinds: Sequence[str] = KINDS["combat"]
) -> Callable[[Hook], Hook]:
    def add(hook: Hook) -> Hook:
        rule = skill_rule(name, statement, french)
        SKILLS.append(Ability(name=name, rule=rule, attack=only_for(kinds, hook)))
        return hook

    return add


def _of_each_kind(stem: str, statement: str, french: str) -> Callable[[Hook], Hook]:
    """Four skills from one hook: `stem-melee`, `-ranged`, `-magic` and `-combat`."""

    def add(hook: Hook) -> Hook:
        for word, kinds in KINDS.items():
            _skill(f"{stem}-{word}", statement.format(word), french, kinds)(hook)
        return hook

    return add


@_of_each_kind("plus-1-die", "Each weapon rolls one more die in {} actions.", "+1 dé")
def _more_dice(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.add(source, "dice", attack.weapons)


@_of_each_kind(
    "plus-1-to-dice-roll",
    "Each die counts 1 higher in {} actions, up to 6.",
    "+1 au résultat du dé",
)
def _higher(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.add(source, "roll", 1)


@_of_each_kind("plus-1-damage", "Weapons deal 1 more damage in {} actions.", "+1 dégât")
def _harder(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.add(source, "damage", 1)


@_of_each_kind(
    "frenzy", "In {} actions each weapon rolls one more die for each wound carried.", "frénésie"
)
def _frenzy(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.add(source, "dice", survivor.wounds * attack.weapons)


@_of_each_kind(
    "reaper", "Once in each {} action, one hit also kills a second, identical zombie.", "faucheur"
)
def _reaper(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.doubling = source


@_of_each_kind(
    "roll-6-plus-1-die",
    "In {} actions each 6 earns another die, for as long as 6s come.",
    "sur un 6 : +1 dé",
)
def _exploding(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.exploding.append(source)


@_skill("roll-6-plus-1-damage", "Any 6 adds 1 to an attack's damage, once.", "sur un 6 : +1 dégât")
def _crushing(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.crushing.append(source)


_AT_RANGE = ("ranged", "magic")


@_skill(
    "plus-1-max-range",
    "Ranged weapons and spells reach 1 zone farther.",
    "+1 portée max",
    _AT_RANGE,
)
def farther(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.add(source, "range", 1)


@_skill(
    "marksman",
    "The survivor chooses the targets of ranged and magic hits, and misses harm nobody.",
    "tireur d'élite",
    _AT_RANGE,
)
def _marksman(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.picks = attack.spares = source


@_skill(
    "point-blank",
    "The survivor may shoot or cast at range 0 whatever the minimum. There they choose the "
    "targets, and misses harm nobody.",
    "à bout portant",
    _AT_RANGE,
)
def _point_blank(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    if attack.zone == survivor.zone:
        attack.close = attack.picks = attack.spares = source


@_skill("steady-hand", "The survivor's misses spare other survivors.", "main sûre", _AT_RANGE)
def _steady_hand(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.spares = source


@_skill(
    "trick-shot",
    "A dual pair of ranged weapons or spells may aim at two zones in one action.",
    "tir acrobatique",
    _AT_RANGE,
)
def _trick_shot(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.splits = source


@_skill("super-strength", "The survivor's melee weapons have damage 3.", "super force", ("melee",))
def _super_strength(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.add(source, "damage", max(0, 3 - attack.card.damage))


REPLACED_ONCE = CORE.correction(
    "core.fix.rain",
    "Does a skill that replaces a card's dice do so only once, for a survivor who has it twice?",
    right="Yes.",
    wrong="No.",
    rule="core.skill.iron-rain",
    since=2,
)


def _one_die_each(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    if source.rule in attack.rules("dice") and REPLACED_ONCE.applies(state):
        return
    attack.add(source, "dice", (state.crowd(attack.zone) - attack.card.dice) * attack.weapons)


def _rain(name: str, kind: str, french: str) -> Ability:
    statement = (
        f"In a {kind} action the survivor may replace the card's dice value with the number of "
        "zombies in the target zone."
    )
    rule = skill_rule(name, statement, french)
    return Ability(name=name, rule=rule, optional=True, attack=only_for((kind,), _one_die_each))


def _raging(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.add(source, "dice", state.turn_of(survivor.name).used.count(source.name))


def _enraged(
    source: Source, table: Table, survivor: Survivor, attack: Attack, score: Score
) -> None:
    if attack.kind == "melee" and score.kills:
        note_use(source, table, survivor)


def off_hand(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    cards = state.content.equipment
    bearers = [card for card in kit_of(state, survivor).ready if source.name in cards[card].skills]
    if attack.weapon in bearers:
        attack.add(source, "dice", attack.weapons if bearers[1:] else 0)
    elif attack.weapons == 1:
        attack.add(source, "dice", 1)


def _plenty(ammunition: str, french: str) -> Ability:
    def offer(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
        if attack.kind == "ranged" and attack.card.ammunition == ammunition:
            attack.rerolls.append(source)

    name = f"plenty-of-{ammunition}"
    statement = f"From the backpack, it allows a re-roll of each shot that uses {ammunition}."
    return Ability(name=name, rule=card_rule(name, statement, french), attack=offer)


def watch_sixes(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    attack.reads_sixes = True


def _hold(source: Source, table: Table, survivor: Survivor, attack: Attack, score: Score) -> None:
    if score.naturals and not table.state.has_token("frost", attack.zone):
        place_token(table, Token("frost", attack.zone), source.rule)


_HOLD = card_rule(
    "roll-6-hold",
    "A 6 holds the target zone: its zombies do not activate for the rest of the round.",
    "explosion de glace",
)
TOKENS = {"frost": TokenKind(look="hazard", rule=_HOLD, fleeting=True, holds=True)}

SKILLS += [
    _rain("barbarian", "melee", "barbare"),
    _rain("iron-rain", "ranged", "pluie de fer"),
    _rain("mana-rain", "magic", "pluie de mana"),
    Ability(
        name="ambidextrous",
        rule=skill_rule("ambidextrous", "Every weapon and combat spell is dual.", "ambidextre"),
        pairs=lambda card: True,
    ),
    Ability(
        name="swordmaster",
        rule=skill_rule(
            "swordmaster",
            "Every melee weapon is dual. A pair of the same weapon is still needed.",
            "maître d'armes",
        ),
        pairs=lambda card: "melee" in card.attacks,
    ),
    Ability(
        name="battle-rage",
        rule=skill_rule(
            "battle-rage",
            "Each melee action that kills adds a die to the later melee actions of the turn.",
            "rage du combat",
            CARD_DATA,
        ),
        attack=only_for(("melee",), _raging),
        after_attack=_enraged,
    ),
    Ability(
        name="free-reload",
        rule=skill_rule("free-reload", "Reloading costs nothing.", "rechargement gratuit"),
        waives=("reload",),
    ),
    Ability(
        name="spellbook",
        rule=skill_rule("spellbook", "Every spell carried counts as in hand.", "grimoire"),
        readies=lambda card: "magic" in card.attacks or bool(card.enchantment),
    ),
    Ability(
        name="off-hand-die",
        rule=card_rule("dagger", "A Dagger adds a die to the other melee weapon held.", "dague"),
        attack=only_for(("melee",), off_hand),
    ),
    _plenty("arrows", "flèches à foison"),
    _plenty("bolts", "carreaux à foison"),
    Ability(name="roll-6-hold", rule=_HOLD, attack=watch_sixes, after_attack=_hold),
]

_COLLECTOR = skill_rule(
    "collector", "Zombies of the named type give double experience.", "collectionneur"
)


def _doubled(wanted: str, kind: str, xp: int) -> int:
    return 2 * xp if kind == wanted else xp


def collectors(kinds: Sequence[str], skills: Sequence[Ability]) -> Iterator[Ability]:
    for kind in kinds:
        yield Ability(name=f"collector-{kind}", rule=_COLLECTOR, earns=partial(_doubled, kind))
