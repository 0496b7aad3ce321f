"""Knock-out, rescue and death, which in a campaign take the place of losing at once."""

from collections.abc import Iterable, Iterator
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue.fight import DEATH
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.state import (
    KNOCKED_OUT,
    RESCUED,
    applies,
    empire,
)
from deadreckon.core.games.zombicide.rules import wounds
from deadreckon.core.games.zombicide.rules.actions import Action
from deadreckon.core.games.zombicide.rules.cards import lose_all
from deadreckon.core.games.zombicide.rules.inventory import SurvivorArg
from deadreckon.core.games.zombicide.rules.quests import settle
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.games.zombicide.white_death.rules.corruption import CORRUPTION, Bulwark
from deadreckon.core.grounds import Ground
from deadreckon.core.words import Words
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg
from deadreckon.events.zombicide.empire import SurvivorKnockedOut, SurvivorRescued

LAST_ROUND = "last-round"
"""The status of a knocked-out survivor who dies in this round's end phase."""


def knocked_out(state: State) -> list[Survivor]:
    return [each for each in state.survivors if each.fate == KNOCKED_OUT]


def lying_in(state: State, zone: str) -> list[Survivor]:
    """Those with least time left come first."""
    here = [each for each in knocked_out(state) if each.zone == zone]
    return sorted(here, key=lambda each: LAST_ROUND not in each.statuses)


def fall(table: Table, survivor: Survivor, by: str, rule: str) -> None:
    """The `falls` policy."""
    state = table.state
    if not empire(state).campaign:
        wounds.one_death_loses(table, survivor, by, rule)
    elif rule == DEATH or rules.KO_SCOPE.of(state) == "all":
        table.emit(
            SurvivorKnockedOut(
                rule=rules.KO_FALL,
                cites=() if rule == DEATH else (rule,),
                survivor=survivor.name,
                zone=survivor.zone,
                by=by,
            ),
            Ground(rules.KO_FALL, Msg("in a campaign, this knocks out and does not kill")),
        )
        with table.because(table.last):
            lose_all(table, survivor, rules.KO_FALL)
            settle(table)
    else:
        _die(table, survivor, by, rule)


def _die(table: Table, survivor: Survivor, by: str, rule: str) -> None:
    state = table.state
    wounds.perish(table, survivor, by, rule)
    if applies(state, rules.Q5_WIN) and rules.Q5_DEATH.of(state) == "loses":
        text = Msg("{who} can no longer leave by the exit", who=survivor.name)
        with table.because(Ground(rules.Q5_WIN, text, values=((survivor.name, "fate"),))):
            state.edition.finish(table, "lost", "survivor-eliminated", rules.Q5_WIN)
    settle(table)


def rescue(table: Table, survivor: Survivor, by: str = "") -> None:
    rule = rules.KO_RESCUED if by else rules.KO_END
    table.emit(SurvivorRescued(rule=rule, survivor=survivor.name, zone=survivor.zone, by=by))
    if LAST_ROUND in survivor.statuses:
        table.emit(ev.StatusLost(rule=rule, survivor=survivor.name, status=LAST_ROUND))


class Rescue(Action):
    verb = "rescue"
    aliases = ("récupérer",)
    form = "rescue [SURVIVOR]"
    kind = "objective"
    rule = rules.KO_WINDOW
    other: SurvivorArg

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        lying = lying_in(state, state.survivor(actor).zone)
        if lying and words.done:
            return cls(actor, lying[0].name)
        return super().parse(state, actor, words)

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        return [cls(actor, each.name) for each in knocked_out(state)]

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        other = state.survivor(self.other)
        if other.fate != KNOCKED_OUT:
            yield Reason(self.rule, Msg("{who} is not knocked out", who=other.name))
        elif other.zone != survivor.zone:
            text = Msg(
                "{other} lies in {there}, and {who} is in {zone}",
                other=other.name,
                there=other.zone,
                who=self.actor,
                zone=survivor.zone,
            )
            yield Reason(self.rule, text, True)

    def act(self, table: Table, survivor: Survivor) -> None:
        rescue(table, table.state.survivor(self.other), self.actor)


def _count_down(table: Table) -> None:
    for survivor in knocked_out(table.state):
        if LAST_ROUND in survivor.statuses:
            table.emit(ev.StatusLost(rule=rules.KO_DEAD, survivor=survivor.name, status=LAST_ROUND))
            text = Msg("nobody rescued {who} in time", who=survivor.name)
            with table.because(Ground(rules.KO_DEAD, text, values=((survivor.name, "fate"),))):
                _die(table, survivor, "no rescue", rules.KO_DEAD)
        else:
            table.emit(
                ev.StatusGained(rule=rules.KO_WINDOW, survivor=survivor.name, status=LAST_ROUND)
            )


def _engulf(table: Table, zone: str) -> None:
    for survivor in lying_in(table.state, zone):
        if rules.KO_CORRUPTION.of(table.state) == "kills":
            if LAST_ROUND in survivor.statuses:
                table.emit(
                    ev.StatusLost(rule=rules.KO_WINDOW, survivor=survivor.name, status=LAST_ROUND)
                )
            _die(table, survivor, CORRUPTION, rules.KO_WINDOW)


KNOCK_OUT = Bulwark(
    moves=(Rescue,),
    fates=(KNOCKED_OUT, RESCUED),
    end_phase=_count_down,
    corrupted=_engulf,
    open_names=(LAST_ROUND,),
)
