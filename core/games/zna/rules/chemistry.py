"""Filling a chemical weapon, and what its products do besides damage."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zna.board.naming import read_hero, read_mutant, read_tile
from deadreckon.core.games.zna.catalogue.board import BOARD_RANGE, FOG_CHANGE, FOG_LEVELS
from deadreckon.core.games.zna.catalogue.fighting import (
    CHEM_COLOURS,
    CHEM_CONTROL,
    CHEM_CUBES,
    CHEM_DOSES,
    CHEM_FILL,
    CHEM_HEAL,
    CHEM_LOWER,
    COMBAT_KINDS,
    HERO_DEATH,
)
from deadreckon.core.games.zna.catalogue.options import FILLED
from deadreckon.core.games.zna.catalogue.supplies import HOUSE_HEROES
from deadreckon.core.games.zna.content import BACKPACK, GREEN, TOKENS, YELLOW
from deadreckon.core.games.zna.content.items import Item, label, read_item, split, weapon_of
from deadreckon.core.games.zna.rules import phrases
from deadreckon.core.games.zna.rules.action import (
    Action,
    find_equipped,
    is_down,
    not_equipped,
    out_of_reach,
    within_reach,
)
from deadreckon.core.games.zna.rules.deeds import count_deed
from deadreckon.core.games.zna.rules.harm import treat
from deadreckon.core.games.zna.rules.mutants import activate
from deadreckon.core.games.zna.rules.stock import place_of, spend_load, use_up
from deadreckon.core.games.zna.rules.tiles import change_fog
from deadreckon.core.games.zna.state import Hero, Zna
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Arg
from deadreckon.core.table import Table
from deadreckon.core.words import Words
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Count, Msg, Name, Text
from deadreckon.events.zna import LoadChanged, MutantControlled


def chemical_weapons(state: Zna, hero: Hero) -> list[str]:
    """Those in the hands or on the belt."""
    return _chemical(state, hero.equipped())


def _chemical(state: Zna, items: list[str]) -> list[str]:
    weapons = ((item, weapon_of(state.content, item)) for item in dict.fromkeys(items))
    return [item for item, record in weapons if record and record.cubes]


def _fillable(state: Zna, hero: Hero) -> list[str]:
    packed = _chemical(state, hero.gear[BACKPACK])
    return hero.equipped() + (packed if packed and FILLED.of(state) == "anywhere" else [])


def _not_chemical(weapon: str) -> Text:
    return Msg("{card:the} is not a chemical weapon", card=Name(weapon))


def _read_weapon(state: Zna, actor: str, words: Words) -> str:
    words.take("with")
    return "" if words.done or words.peek().isdigit() else read_item(state.content, words)


def _read_cubes(state: Zna, actor: str, words: Words) -> int:
    return words.maybe_number(1, 99) or 1


def _spilt(state: Zna, item: str, colour: str, cubes: int) -> Iterator[Ground]:
    card, load, _ = split(item)
    if load not in ("", colour):
        yield Ground(
            CHEM_CUBES, Msg("colours do not mix, so {load} is emptied out", load=Name(load))
        )
    if cubes > (most := state.content.resources[card].cubes):
        yield Ground(CHEM_CUBES, Msg("it holds {n:# cube|# cubes} at most", n=most))


class Fill(Action):
    verb = "fill"
    aliases = ("chemistry",)
    form = "fill WEAPON COLOUR [TOKENS]"

    weapon: str
    colour: str
    tokens: int = 1

    @classmethod
    def parse(cls, state: Zna, actor: str, words: Words) -> Self:
        weapon = read_item(state.content, words)
        words.take("with")
        before = words.maybe_number(1, 99)
        colour = words.name(state.content.chemicals, "colour")
        return cls(actor, weapon, colour, before or words.maybe_number(1, 99) or 1)

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        hero = state.heroes[actor]
        held = _fillable(state, hero)
        for item in _chemical(state, held):
            for colour in state.content.chemicals:
                for tokens in range(1, hero.gear[TOKENS].count(colour) + 1):
                    yield cls(actor, label(item, held), colour, tokens)

    def text(self) -> str:
        return f"fill {self.weapon} {self.colour}" + (f" {self.tokens}" if self.tokens > 1 else "")

    def _item(self, state: Zna, hero: Hero) -> str | None:
        held = _fillable(state, hero)
        return self.weapon if self.weapon in held else find_equipped(held, self.weapon, self.colour)

    def doubts(self, state: Zna, hero: Hero) -> Iterator[Ground]:
        if self._item(state, hero) not in hero.equipped():
            yield Ground(CHEM_CUBES, Msg("a weapon can be filled in the backpack"))

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        record = weapon_of(state.content, self.weapon)
        if not (record and record.cubes):
            yield Reason(CHEM_FILL, _not_chemical(self.weapon))
        elif self._item(state, hero) is None:
            yield not_equipped(hero, self.weapon)
        if (held := hero.gear[TOKENS].count(self.colour)) < self.tokens:
            yield Reason(
                CHEM_FILL,
                Msg(
                    "{hero} has {n:# {colour} token|# {colour} tokens}",
                    hero=Name(hero.name),
                    n=held,
                    colour=Name(self.colour),
                ),
            )

    def act(self, table: Table[Zna], hero: Hero) -> None:
        state, item = table.state, self._item(table.state, hero) or ""
        card, load, left = split(item)
        for _ in range(self.tokens):
            use_up(table, hero, TOKENS, self.colour, CHEM_FILL)
        each = state.content.standard.cubes_per_token
        made = [Modifier(CHEM_CUBES, phrases.tokens(self.tokens), "cubes", each * self.tokens)]
        for ability, amount in state.bonuses(hero, "cubes_per_token"):
            made.append(Modifier(HOUSE_HEROES, ability, "cubes", amount * self.tokens))
        cubes = (left if load == self.colour else 0) + sum(part.amount for part in made)
        table.emit(
            LoadChanged(
                rule=CHEM_FILL,
                cites=tuple(dict.fromkeys(part.rule for part in made)),
                hero=hero.name,
                place=place_of(hero, item),
                weapon=item,
                becomes=str(
                    Item(card, self.colour, min(cubes, state.content.resources[card].cubes))
                ),
                modifiers=tuple(made),
            ),
            lambda: _spilt(state, item, self.colour, cubes),
        )


class _Dosing(Action):
    """Spends one colour on a target. With no `weapon` named, the one that suits best is used."""

    colour: ClassVar[str]
    rule: ClassVar[str]
    dosage: ClassVar[str] = CHEM_DOSES
    """The rule that says how many cubes it takes."""

    target: str
    weapon: Annotated[str, Arg("WEAPON", _read_weapon)] = ""

    @classmethod
    def loaded(cls, state: Zna, hero: Hero) -> list[str]:
        return [item for item in chemical_weapons(state, hero) if split(item).load == cls.colour]

    def needs(self, state: Zna) -> int:
        """How many cubes it takes."""
        return 1

    def unfit(self, state: Zna, hero: Hero, card: str) -> Iterator[Reason]:
        """Why this kind of weapon will not do it from where the hero stands."""
        reach = state.content.resources[card].range
        return out_of_reach(state, hero, self.target, self.zone(state), card, reach, self.rule)

    def _dose(self, state: Zna, card: str, left: int) -> Text:
        return Msg(
            "that takes {cubes}, and {card:the} holds {left}",
            cubes=Count(self.needs(state), f"{self.colour} cube"),
            card=Name(card),
            left=left,
        )

    def _faults(self, state: Zna, hero: Hero, item: str) -> Iterator[Reason]:
        card, load, left = split(item)
        if load != self.colour:
            yield Reason(
                CHEM_COLOURS,
                Msg(
                    "that takes {colour}, and {card:the} holds {load}"
                    if load
                    else "that takes {colour}, and {card:the} is empty",
                    colour=Name(self.colour),
                    card=Name(card),
                    load=Name(load),
                ),
            )
        elif left < self.needs(state):
            yield Reason(self.dosage, self._dose(state, card, left), waivable=True)
        yield from self.unfit(state, hero, card)

    def item(self, state: Zna, hero: Hero) -> str | None:
        held = chemical_weapons(state, hero)
        if self.weapon:
            return find_equipped(held, self.weapon, self.colour)
        suited = self.loaded(state, hero) or held
        return min(suited, key=lambda i: len(list(self._faults(state, hero, i))), default=None)

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        record = weapon_of(state.content, self.weapon)
        if item := self.item(state, hero):
            yield from self._faults(state, hero, item)
        elif not self.weapon:
            yield not_equipped(hero, "chemical weapon")
        elif record and record.cubes:
            yield not_equipped(hero, self.weapon)
        else:
            yield Reason(COMBAT_KINDS, _not_chemical(self.weapon))

    def zone(self, state: Zna) -> str:
        """Where its target stands, if that is a figure."""
        figure = state.heroes.get(self.target) or state.mutants.get(self.target)
        return figure.zone if figure else ""

    def doubts(self, state: Zna, hero: Hero) -> Iterator[Ground]:
        card, _, left = split(self.item(state, hero) or "")
        if zone := self.zone(state):
            yield from within_reach(state, hero, zone, card)
        yield Ground(self.dosage, self._dose(state, card, left))

    def spend(self, table: Table[Zna], hero: Hero, rule: str) -> None:
        spend_load(table, hero, self.item(table.state, hero) or "", self.needs(table.state), rule)


class _Treatment(_Dosing):
    track: ClassVar[str]
    rule = CHEM_HEAL

    target: Annotated[str, Arg("HERO", lambda state, _, words: read_hero(state, words))]
    cubes: Annotated[int, Arg("CUBES", _read_cubes)] = 1

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        hero = state.heroes[actor]
        for item in cls.loaded(state, hero):
            for target in state.heroes:
                for cubes in range(1, split(item).left + 1):
                    yield cls(actor, target, label(item, hero.equipped()), cubes)

    def needs(self, state: Zna) -> int:
        return self.cubes

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        if not state.heroes[self.target].health:
            yield Reason(CHEM_DOSES, is_down(state.heroes[self.target]), cites=(HERO_DEATH,))
        yield from super().objections(state, hero)

    def act(self, table: Table[Zna], hero: Hero) -> None:
        state = table.state
        self.spend(table, hero, CHEM_COLOURS)
        points = self.cubes * state.content.standard.points_per_cube
        dose = [Modifier(CHEM_DOSES, phrases.cubes(self.cubes, self.colour), "points", points)]
        for ability, amount in state.bonuses(hero, "treatment"):
            dose.append(Modifier(HOUSE_HEROES, ability, "points", amount))
        with table.because(table.last):
            treat(table, state.heroes[self.target], hero, self.track, dose, CHEM_HEAL)
        if self.target != hero.name:
            count_deed(table, hero, "treat")


class Heal(_Treatment):
    verb = "heal"
    colour = YELLOW
    track = "health"


class Decontaminate(_Treatment):
    verb = "decontaminate"
    aliases = ("wake",)
    colour = GREEN
    track = "resistance"


def _read_tile(state: Zna, actor: str, words: Words) -> str:
    """The hero's own, unless one is named."""
    words.take("on")
    return state.grid.tile[state.heroes[actor].zone] if words.done else read_tile(state, words)


class LowerFog(_Dosing):
    verb = "lower fog"
    aliases = ("lower", "lower contamination")
    colour = YELLOW
    rule = CHEM_LOWER

    target: Annotated[str, Arg("TILE", _read_tile)]

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        hero = state.heroes[actor]
        for item in cls.loaded(state, hero):
            yield from (cls(actor, tile, label(item, hero.equipped())) for tile in state.tiles)

    def needs(self, state: Zna) -> int:
        return state.content.standard.cubes_to_lower_fog

    def unfit(self, state: Zna, hero: Hero, card: str) -> Iterator[Reason]:
        grid, reach = state.grid, state.content.resources[card].range
        near = (zone for zone in grid.zones[self.target] if grid.range(hero.zone, zone) <= reach)
        if not reach:
            yield Reason(
                CHEM_LOWER, Msg("{card:the} is not a ranged weapon", card=Name(card)), waivable=True
            )
        elif all(state.obstacles(hero.zone, zone) for zone in near):
            text = Msg(
                "no zone of {tile} is in sight within the {reach} that {card:the} reaches",
                tile=Name(self.target),
                reach=reach,
                card=Name(card),
            )
            yield Reason(CHEM_LOWER, text, waivable=True, cites=(BOARD_RANGE,))

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        if not state.tiles[self.target].fog:
            yield Reason(
                CHEM_LOWER, Msg("{tile} has no fog", tile=Name(self.target)), cites=(FOG_LEVELS,)
            )
        yield from super().objections(state, hero)

    def act(self, table: Table[Zna], hero: Hero) -> None:
        self.spend(table, hero, CHEM_DOSES)
        with table.because(table.last):
            change_fog(table, table.state.tiles[self.target], -1, hero.name, CHEM_LOWER, FOG_CHANGE)
        count_deed(table, hero, "lower-fog")


class Control(_Dosing):
    verb = "control"
    colour = GREEN
    rule = dosage = CHEM_CONTROL

    target: Annotated[str, Arg("MUTANT", lambda state, _, words: read_mutant(state, words))]

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        hero = state.heroes[actor]
        for item in cls.loaded(state, hero):
            yield from (cls(actor, name, label(item, hero.equipped())) for name in state.mutants)

    def needs(self, state: Zna) -> int:
        mutant = state.mutants[self.target]
        return state.profile(mutant).health - mutant.wounds

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        mutant = state.mutants[self.target]
        if not state.profile(mutant).controllable:
            yield Reason(
                CHEM_CONTROL,
                Msg("{mutant} is immune to control", mutant=Name(self.target)),
                waivable=True,
            )
        if mutant.controller:
            yield Reason(
                CHEM_CONTROL,
                Msg(
                    "{hero} controls {mutant} already",
                    hero=Name(mutant.controller),
                    mutant=Name(self.target),
                ),
            )
        yield from super().objections(state, hero)

    def act(self, table: Table[Zna], hero: Hero) -> None:
        self.spend(table, hero, CHEM_COLOURS)
        activate(table, table.state.mutants[self.target], hero.name)
        table.emit(MutantControlled(rule=CHEM_CONTROL, mutant=self.target, hero=hero.name))
        count_deed(table, hero, "control")
