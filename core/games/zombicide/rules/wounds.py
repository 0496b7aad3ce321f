"""Hits on survivors: sharing them out, armour, wounds and death."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from deadreckon.core.chance import D6, Pool, Roll
from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.cards import lose_all
from deadreckon.core.games.zombicide.rules.phrases import Occasion
from deadreckon.core.games.zombicide.rules.plans import Defence, Source
from deadreckon.core.games.zombicide.rules.quests import settle, trigger
from deadreckon.core.games.zombicide.rules.shares import Share, Shares
from deadreckon.core.games.zombicide.sentences.naming import attackers_named
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.grounds import Cause, Ground
from deadreckon.core.questions import Choice
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Listed, Msg, Name, Text


def plan_defence(state: State, survivor: Survivor, attacker: str, friendly: bool) -> Defence:
    """Body armour sets the roll, and a shield then adds a re-roll. Alone, a shield is armour."""
    cards, kit = state.content.equipment, kit_of(state, survivor)
    defence = Defence(attacker=attacker, friendly=friendly)
    worn = [card for card in survivor.body if cards[card].armour and cards[card].slot == "body"]
    shields = sorted((c for c in kit.ready if cards[c].armour), key=lambda c: cards[c].armour)
    if worn:
        defence.armour, defence.worn = cards[worn[0]].armour, Source(worn[0], rules.ARMOUR)
        defence.rerolls += [Source(card, rules.SHIELD) for card in shields[:1]]
    elif shields:
        defence.armour, defence.worn = cards[shields[0]].armour, Source(shields[0], rules.SHIELD)
    for each in kit.abilities:
        if each.defence:
            each.defence(each.source, state, survivor, defence)
    return defence


class Reroll(Choice[State, bool]):
    """Whether to throw all the dice again, of which `hits` succeeded and `expected` would."""

    def __init__(self, pool: Pool, hits: int, source: Source) -> None:
        prompt = Msg(
            "{who} has {hits} of {dice}, and may re-roll with {source}",
            who=Name(pool.by),
            hits=hits,
            dice=pool.count,
            source=Name(source.name, "source"),
        )
        answers = {"reroll": True, "keep": False}
        super().__init__(
            "reroll", pool.by, prompt, lambda _: answers, rule=source.rule, default="keep"
        )
        self.hits = hits
        self.expected = pool.count * (7 - (pool.target or 7)) / 6


def roll_with_rerolls(
    table: Table, pool: Pool, rerolls: list[Source], rule: str, cites: tuple[str, ...] = ()
) -> Roll:
    """Roll, and offer each source of re-rolls once, for as long as a die could do better."""
    roll = table.roll(pool, rule=rule, cites=cites)
    first = table.last
    for source in rerolls:
        if not roll.misses and not (pool.also and roll.count(*pool.also) < pool.count):
            break
        if not table.ask(Reroll(pool, roll.hits, source)):
            break
        with table.because(first):
            roll = table.roll(pool, rule=source.rule, cites=(rules.REROLL,))
    return roll


def share_hits(
    table: Table,
    kind: str,
    prompt: Text,
    hits: int,
    victims: Callable[[State], list[str]],
    rule: str,
) -> Shares:
    def stakes(state: State) -> tuple[int, Shares]:
        return hits, dict.fromkeys(victims(state), hits)

    def why_not(state: State, name: str) -> Reason:
        return Reason(
            rule,
            Msg(
                "only {victims} can take these hits, not {who}",
                victims=Listed(map(Name, victims(state))),
                who=name,
            ),
        )

    names = table.state.names()
    actors = [name for name in victims(table.state) if name in names]
    return table.ask(Share(kind, actors, prompt, stakes, rule=rule, others=names, why_not=why_not))


class Blow(Struct, frozen=True):
    """What each hit does. `pierces` is the rule, if any, that allows no armour roll."""

    by: str
    wounds: int
    rule: str
    weapon: str = ""
    friendly: bool = False
    pierces: str = ""


def land_hits(table: Table, zone: str, shares: Shares, blow: Blow) -> None:
    """Give each survivor, and each kind of ally, their share."""
    state = table.state
    for name, hits in shares.items():
        if name in state.allies and (hit := state.edition.tokens[name].hit):
            hit(table, zone, hits, blow.by, blow.rule)
        else:
            take_hits(table, state.survivor(name), hits, blow)


def take_hits(table: Table, survivor: Survivor, hits: int, blow: Blow) -> None:
    """Armour, then whatever else stops wounds, then the wounds, and perhaps death."""
    state = table.state
    if survivor.fate:
        return
    defence = plan_defence(state, survivor, blow.by.partition(" ")[0], blow.friendly)
    if defence.immune:
        avoid(table, survivor, defence.immune, hits * blow.wounds)
        return
    causes: list[Event | None] = []
    if defence.worn and not blow.pierces:
        saved = _saves(table, survivor, defence, defence.worn, hits)
        causes.append(table.last)
        with table.because(*causes, partial(_why_that_roll, survivor, defence, defence.worn)):
            avoid(table, survivor, defence.worn, saved * blow.wounds)
        hits -= saved
    wounds = hits * blow.wounds
    for each in kit_of(state, survivor).abilities:
        if each.absorbs and wounds:
            stopped = each.absorbs(each.source, table, survivor, defence, wounds)
            avoid(table, survivor, each.source, stopped)
            causes += [table.last] if stopped else []
            wounds -= stopped
    if wounds and not survivor.fate:
        _wound(
            table,
            survivor,
            wounds,
            blow,
            *causes,
            partial(_why_wounded, state, survivor, defence, blow),
        )


def _why_that_roll(survivor: Survivor, defence: Defence, worn: Source) -> Iterator[Ground]:
    text = Msg("{source} saves on {n}+", source=Name(worn.name, "source"), n=defence.target)
    yield Ground(worn.rule, text, values=((survivor.name, "armour"),))


def _why_wounded(
    state: State, survivor: Survivor, defence: Defence, blow: Blow
) -> Iterator[Ground]:
    for each in kit_of(state, survivor).abilities:
        if each.fails:
            yield from each.fails(state, survivor, defence)
    armour = ((survivor.name, "armour"),)
    if blow.friendly:
        yield Ground(blow.rule, Msg("a miss hits a friend in the target zone"), values=armour)
    if blow.pierces:
        if defence.worn:
            yield Ground(blow.pierces, Msg("these wounds allow no armour roll"))
    elif defence.worn:
        yield from _why_that_roll(survivor, defence, defence.worn)
    elif not blow.friendly:
        yield Ground(blow.rule, Msg("with no armour, there is no roll"), values=armour)


def _saves(table: Table, survivor: Survivor, defence: Defence, worn: Source, hits: int) -> int:
    for each in kit_of(table.state, survivor).abilities:
        if each.before_armour:
            each.before_armour(each.source, table, survivor, defence)
    pool = Pool(
        D6, hits, survivor.name, "armour", defence.target, modifiers=tuple(defence.modifiers)
    )
    cites = () if worn.rule == rules.ARMOUR else (worn.rule,)
    return roll_with_rerolls(table, pool, defence.rerolls, rules.ARMOUR, cites).hits


def avoid(table: Table, survivor: Survivor, source: Source, wounds: int) -> None:
    if wounds:
        table.emit(
            ev.WoundsAvoided(
                rule=source.rule, survivor=survivor.name, by=source.name, amount=wounds
            )
        )


def _wound(table: Table, survivor: Survivor, wounds: int, blow: Blow, *causes: Cause) -> None:
    health = table.state.hero(survivor.name).health
    table.emit(
        ev.SurvivorWounded(
            rule=blow.rule,
            cites=(blow.pierces,) if blow.pierces else (),
            survivor=survivor.name,
            zone=survivor.zone,
            by=blow.by,
            weapon=blow.weapon,
            friendly=blow.friendly,
            amount=wounds,
            wounds=min(health, survivor.wounds + wounds),
        ),
        *causes,
    )
    if survivor.wounds >= health:
        with table.because(table.last):
            table.state.edition.falls(table, survivor, blow.by, rules.DEATH)


def perish(table: Table, survivor: Survivor, by: str, rule: str) -> None:
    died = ev.SurvivorDied(rule=rule, survivor=survivor.name, zone=survivor.zone, by=by)
    table.emit(died, partial(_mortal, table.state, survivor) if rule == rules.DEATH else None)
    with table.because(died):
        lose_all(table, survivor, rules.DEATH)
        trigger(table, "death", "", Occasion(survivor.name, survivor.zone))


def _mortal(state: State, survivor: Survivor) -> Iterator[Ground]:
    text = Msg("{n:# wound is|# wounds are} fatal", n=state.hero(survivor.name).health)
    yield Ground(rules.DEATH, text, values=((survivor.name, "wounds"),))


def die(table: Table, survivor: Survivor, by: str, rule: str) -> None:
    """The `falls` policy of an edition in which the game goes on while anyone lives."""
    perish(table, survivor, by, rule)
    settle(table)


def one_death_loses(table: Table, survivor: Survivor, by: str, rule: str) -> None:
    """The `falls` policy of an edition in which it does not."""
    perish(table, survivor, by, rule)
    edition = table.state.edition
    text = Msg("{who} is dead, and one death loses the game", who=survivor.name)
    with table.because(Ground(edition.death_rule, text, values=((survivor.name, "fate"),))):
        edition.finish(table, "lost", "survivor-eliminated", edition.death_rule)


def strike_survivors(
    table: Table, zone: str, attackers: dict[str, int], victims: Callable[[State], list[str]]
) -> None:
    """The `strike` policy: all the hits are shared out before any armour is rolled."""
    state = table.state
    shared = [
        (blow, share_hits(table, "wounds", _prompt(zone, hits, blow), hits, victims, blow.rule))
        for blow, hits in group_blows(state, attackers, victims(state))
    ]
    for blow, shares in shared:
        land_hits(table, zone, shares, blow)


def group_blows(
    state: State, attackers: dict[str, int], victims: list[str]
) -> list[tuple[Blow, int]]:
    """The attackers' hits, pooled wherever it makes no difference whose they are."""
    edition = state.edition
    survivors = [each for each in state.survivors if each.name in victims]
    groups: dict[tuple[int, str, tuple[bool, ...]], dict[str, int]] = {}
    for kind, count in attackers.items():
        hits, wounds = edition.blows(state, kind)
        immune = tuple(bool(plan_defence(state, each, kind, False).immune) for each in survivors)
        groups.setdefault((wounds, edition.pierces(state, kind), immune), {})[kind] = hits * count
    return [
        (
            Blow(" and ".join(kinds), wounds, edition.share_rule, pierces=pierces),
            sum(kinds.values()),
        )
        for (wounds, pierces, _), kinds in groups.items()
    ]


def _prompt(zone: str, hits: int, blow: Blow) -> Text:
    share = Msg(
        "Share {n:# attack|# attacks} of {wounds} wounds from {by} in {zone}"
        if blow.wounds > 1
        else "Share {n:# wound|# wounds} from {by} in {zone}",
        n=hits,
        wounds=blow.wounds,
        by=attackers_named(blow.by),
        zone=zone,
    )
    return Msg("{share}, with no armour roll", share=share) if blow.pierces else share
