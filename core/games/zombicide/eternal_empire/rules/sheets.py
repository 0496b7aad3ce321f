"""The campaign sheet in play: experience, rewards, bonus actions, and the end of a quest."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NoReturn, Self

from msgspec.structs import replace

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.chance import D6, Pool
from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue.play import WIN
from deadreckon.core.games.zombicide.content import LEVELS
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.rules import chi, knockout
from deadreckon.core.games.zombicide.eternal_empire.rules.chi_cards import with_skills
from deadreckon.core.games.zombicide.eternal_empire.rules.skills import CAMPAIGN_SKILLS
from deadreckon.core.games.zombicide.eternal_empire.rules.zombies import ORANGE_XP
from deadreckon.core.games.zombicide.eternal_empire.state import (
    KNOCKED_OUT,
    Progress,
    box,
    empire,
    progress,
    quest_of,
)
from deadreckon.core.games.zombicide.rules import cards
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.actions import Action
from deadreckon.core.games.zombicide.rules.edition import Gauge, Module
from deadreckon.core.games.zombicide.rules.inventory import Equip
from deadreckon.core.games.zombicide.rules.phrases import Arguments, Effect, Occasion, by_verb
from deadreckon.core.games.zombicide.rules.plans import Source
from deadreckon.core.games.zombicide.rules.vocabulary import doer
from deadreckon.core.games.zombicide.state import SLOTS, State, Survivor, Table
from deadreckon.core.games.zombicide.white_death.catalogue import LOSE_QUEST
from deadreckon.core.games.zombicide.white_death.rules.guards import LOST
from deadreckon.core.grounds import Ground
from deadreckon.core.sentences import logged_list
from deadreckon.events.event import Event
from deadreckon.events.message import Listed, Msg, Name
from deadreckon.events.zombicide import empire as ee

CAMPAIGN_LOST = "campaign-lost"
_BONUS = "bonus-action"
_THRESHOLDS = {
    "as-read": (4, 9, 14, 16, 21, 28, 34, 39),
    "every-five": (4, 9, 14, 19, 24, 29, 34, 39),
}


def sheet_set(name: str, sheet: Progress, rule: str) -> ee.CampaignSheetSet:
    return ee.CampaignSheetSet(
        rule=rule,
        survivor=name,
        cxp=sheet.cxp,
        bonus=sheet.bonus,
        spent=sheet.spent,
        learnt=sheet.learnt,
    )


def bring_in(table: Table) -> None:
    """At set-up: each survivor's sheet, and then the cards that were kept."""
    state, sheets = table.state, box(table.state).sheets
    party = [(each, sheets[each.name]) for each in state.survivors if each.name in sheets]
    for survivor, sheet in party:
        brought = Progress(cxp=sheet.cxp, bonus=sheet.bonus, learnt=sheet.skills)
        table.emit(sheet_set(survivor.name, brought, rules.SHEET))
        if sheet.skills:
            table.emit(
                with_skills(survivor, [*survivor.skills, *sheet.skills], rules.CAMPAIGN_SKILL)
            )
    claims = [(survivor, card) for survivor, sheet in party for card in sheet.kept]
    for card in dict.fromkeys(card for _, card in claims):
        for name in _owners(table, card, [each.name for each, kept in claims if kept == card]):
            cards.gain(table, state.survivor(name), card, rules.KEEP_NEXT, fetch=True)
    for survivor, _ in party:
        cards.make_room(table, survivor)


def _owners(table: Table, card: str, claimants: list[str]) -> list[str]:
    """A card that no deck of ours holds was found in the players' own, so it is never short."""
    record = table.state.content.equipment[card]
    if not record.count:
        return claimants
    copies, owners = table.state.piles[record.deck].cards.get(card, 0), list[str]()
    if copies >= len(claimants):
        return claimants
    while len(owners) < copies:
        prompt = Msg(
            "Who gets {card:a}, with {n} left for {who}",
            card=Name(card),
            n=copies - len(owners),
            who=Listed(claimants),
        )
        owners.append(
            table.choose("kept-card", (), prompt, lambda _: claimants, rule=rules.KEEP_NEXT)
        )
        claimants.remove(owners[-1])
    return owners


def gain_cxp(table: Table, survivor: Survivor, amount: int, why: str) -> None:
    """Each threshold that it crosses gives its reward at once."""
    state, name = table.state, survivor.name
    if not empire(state).campaign or not amount:
        return
    had = progress(state, name).cxp
    table.emit(
        ee.CampaignExperienceGained(
            rule=rules.CXP_GAIN, survivor=name, amount=amount, cxp=had + amount, why=why
        )
    )
    with table.because(table.last):
        for threshold in _THRESHOLDS[rules.THRESHOLDS.of(state)]:
            if had < threshold <= had + amount:
                _reward(table, name, threshold)


def _reward(table: Table, name: str, threshold: int) -> None:
    def answers(state: State) -> list[str]:
        learnt = progress(state, name).learnt
        return [_BONUS, *(skill for skill in CAMPAIGN_SKILLS if skill not in learnt)]

    prompt = Msg(
        "At {n} campaign experience, {who} takes a bonus action or a campaign skill",
        n=threshold,
        who=name,
    )
    taken = table.choose("reward", name, prompt, answers, rule=rules.THRESHOLD)
    skill = "" if taken == _BONUS else taken
    cites = (rules.CAMPAIGN_SKILL if skill else rules.BONUS,)
    table.emit(
        ee.RewardChosen(
            rule=rules.THRESHOLD, cites=cites, survivor=name, threshold=threshold, skill=skill
        )
    )


def _levelled(source: Source, table: Table, survivor: Survivor) -> None:
    if survivor.level == "orange":
        gain_cxp(table, survivor, 1, "orange reached")


class Bonus(Action):
    """One more action in this turn."""

    verb = "bonus"
    aliases = (_BONUS, "action-bonus")
    rule = rules.BONUS

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        return [cls(actor)] if progress(state, actor).bonus else []

    def price(self, state: State, survivor: Survivor) -> None:
        return None

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        sheet = progress(state, self.actor)
        if sheet.spent >= sheet.bonus:
            text = Msg(
                "{who} has earned {n:# bonus action|# bonus actions}, and used {used} in this "
                "quest",
                who=self.actor,
                n=sheet.bonus,
                used=sheet.spent,
            )
            yield Reason(self.rule, text, True)

    def act(self, table: Table, survivor: Survivor) -> None:
        sheet = progress(table.state, self.actor)
        left = max(0, sheet.bonus - sheet.spent - 1)
        table.emit(ee.BonusActionUsed(rule=self.rule, survivor=self.actor, left=left))


class Arrange(Equip):
    """In a campaign, a survivor's own cards move freely until their first action of the quest."""

    def is_free(self, state: State) -> bool:
        turn = state.turn_of(self.actor)
        at_the_start = state.round == 1 and not (turn.used or turn.extra or self.other)
        sheet = box(state).sheets.get(self.actor)
        return bool(sheet and sheet.kept and at_the_start) or super().is_free(state)


def finish(table: Table, result: str, cause: str, rule: str) -> NoReturn:
    """The `finish` policy: cite the quest's own rule, and in a campaign settle the sheets."""
    state, quest = table.state, quest_of(table.state)
    ending = {WIN: ".win", LOSE_QUEST: ".lose"}.get(rule)
    if ending and quest and cause not in ("all-dead", "nobody-left"):
        rule = next((each for each in reversed(quest.applies) if each.endswith(ending)), rule)
    if empire(state).campaign:
        fates = {each.fate for each in state.survivors} - {"removed"}
        if result == "lost" and fates and fates <= {"dead", KNOCKED_OUT}:
            text = Msg("every survivor is dead or knocked out")
            values = tuple((name, "fate") for name in state.names())
            with table.because(Ground(rules.KO_ALL, text, values=values)):
                table.end(result, CAMPAIGN_LOST, rule=rules.KO_ALL)
        _settle_up(table, result == "won")
    table.end(result, cause, rule=rule)


def _settle_up(table: Table, won: bool) -> None:
    state = table.state
    for survivor in knockout.knocked_out(state):
        knockout.rescue(table, survivor)
    statues = state.tokens_of(chi.STATUE)
    counts = won or rules.LOST_QUEST_CXP.of(state) == "any-end"
    awards = {
        "quest completed": won,
        "all guards alive": counts and LOST not in state.counts,
        "all statues intact": counts and statues == chi.intact_statues(state),
    }
    for survivor in [each for each in state.survivors if each.fate not in ("dead", "removed")]:
        # A level is taken once the action is over, which the quest's last one never is.
        just_orange = survivor.xp >= ORANGE_XP and survivor.level in LEVELS[:2]
        reasons = [why for why, due in {"orange reached": just_orange, **awards}.items() if due]
        gain_cxp(table, survivor, len(reasons), logged_list(reasons))
        held = [(slot, card) for slot in SLOTS for card in survivor.slot(slot)]
        for slot, card in held:
            _keep_or_lose(table, survivor, slot, card)


def _keep_or_lose(table: Table, survivor: Survivor, slot: str, card: str) -> None:
    if card not in survivor.slot(slot):
        return
    dice = box(table.state).equipment[card].keep
    pool = Pool(D6, dice, survivor.name, f"keeping {card}", 2)
    is_kept = dice and not table.roll(pool, rule=rules.KEEP).misses
    text = Msg("any 1 loses the card" if dice else "the card has no Keep value")
    with table.because(table.last if dice else None, Ground(rules.KEEP, text)):
        if is_kept:
            table.emit(ee.CardKept(rule=rules.KEEP, survivor=survivor.name, card=card))
        elif card in survivor.slot(slot):
            cards.lose(table, survivor, card, rules.KEEP, slot)


def joined(state: State, rule: str) -> Iterator[Event]:
    if not empire(state).campaign:
        yield ee.CampaignJoined(rule=rule)


def _write(key: str, state: State, name: str, value: int) -> Iterator[Event]:
    yield from joined(state, PLACEMENT) if value else ()
    yield sheet_set(name, replace(progress(state, name), **{key: value}), PLACEMENT)


def _gauge(key: str) -> Gauge:
    return Gauge(read=lambda s, name: getattr(progress(s, name), key), write=partial(_write, key))


def _award(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for survivor in doer(table, occasion):
        gain_cxp(table, survivor, int(arguments[0]), "the quest's reward")


SHEETS = Module(
    moves=(Bonus, Arrange),
    always=(Ability(name="campaign", rule=rules.CXP_GAIN, levelled=_levelled),),
    effects=by_verb(Effect("cxp N", _award)),
    gauges={"cxp": _gauge("cxp"), "bonus": _gauge("bonus"), "bonus-spent": _gauge("spent")},
)
