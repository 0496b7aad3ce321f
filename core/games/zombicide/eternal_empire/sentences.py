"""Eternal Empire's events in words."""

from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.eternal_empire.catalogue import Q2_DEATH
from deadreckon.core.games.zombicide.eternal_empire.rules.chi import DESTROYED, STATUE
from deadreckon.core.games.zombicide.eternal_empire.rules.knockout import LAST_ROUND
from deadreckon.core.games.zombicide.eternal_empire.rules.lending import OWED
from deadreckon.core.games.zombicide.eternal_empire.rules.monks import GONE
from deadreckon.core.games.zombicide.eternal_empire.rules.quests import (
    ALLOWED,
    CAUGHT_IN,
    FOUND,
    IMPRISONED,
)
from deadreckon.core.games.zombicide.eternal_empire.rules.rationing import SPENDING
from deadreckon.core.games.zombicide.eternal_empire.rules.setup import OWN_SET_UP
from deadreckon.core.games.zombicide.rules.abilities import SPENT, USING
from deadreckon.core.games.zombicide.sentences.quests import effect_in_words
from deadreckon.core.games.zombicide.white_death import sentences as winter
from deadreckon.core.sentences import DETAIL, FATE, RESULT, Sentences, ids_in
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Joined, Listed, Msg, Name, Text
from deadreckon.events.zombicide import empire as ee

SENTENCES = Sentences(winter.SENTENCES)
SENTENCES.templates(
    {
        ee.ChiKept: "{survivor} loses no Chi ({by}).",
        ee.SkillSwapped: "At {level}, {survivor} has {new} in place of {old}.",
        ee.ChiCardReturned: "{survivor} shuffles the card {card} back.",
        ee.NoteTurned: "",
        ee.CampaignJoined: "The campaign rules apply.",
        ee.BonusActionUsed: "{survivor} uses a bonus action; {left} left in this quest.",
        ee.SurvivorKnockedOut: "{survivor} is knocked out in {zone}.",
        ee.CardKept: "{survivor} keeps {card:the} for the next quest.",
    }
)
SENTENCES.weigh(DETAIL, ee.ChiSpent, ee.BonusActionUsed, ee.ChiCardReturned, ee.CampaignJoined)
SENTENCES.weigh(RESULT, ee.ChiChanged, ee.ChiKept, ee.ObjectiveCardRemoved, ee.ObjectiveCardRead)
SENTENCES.weigh(RESULT, ee.SurvivorRescued, ee.RewardChosen, ee.CampaignExperienceGained)
SENTENCES.weigh(FATE, ee.SurvivorKnockedOut)
tell = SENTENCES.on
_AS_USUAL = winter.SENTENCES.by_type()


@tell(ee.ChiChanged)
def _changed(event: ee.ChiChanged) -> Text:
    who, why, chi = event.survivor, Name(event.why, "gain"), event.chi
    if not event.why:
        return Msg("{who} has {chi} Chi.", who=who, chi=chi)
    if not event.amount:
        return Msg("{who} gains no Chi ({why}), and has {chi}.", who=who, why=why, chi=chi)
    return Msg(
        "{who} loses {n} Chi ({why}), and has {chi}."
        if event.amount < 0
        else "{who} gains {n} Chi ({why}), and has {chi}.",
        who=who,
        n=abs(event.amount),
        why=why,
        chi=chi,
    )


@tell(ee.ChiSpent)
def _spent(event: ee.ChiSpent) -> Text:
    told = {"who": event.survivor, "on": Name(event.on), "chi": event.chi}
    match event.use:
        case "boost":
            return Msg("{who} spends 1 Chi to boost {on:the}, and has {chi}.", **told)
        case "recast":
            return Msg("{who} spends 1 Chi to recast {on}, and has {chi}.", **told)
        case "armour":
            return Msg("{who} spends 1 Chi to improve {on:the}, and has {chi}.", **told)
    return Msg("{who} spends 1 Chi to use {on}, and has {chi}.", **told)


def _lying(event: ee.ObjectiveCardPlaced | ee.ObjectiveCardRemoved) -> Text:
    return Msg(
        "between {zone} and {beyond}" if event.beyond else "in {zone}",
        zone=event.zone,
        beyond=event.beyond,
    )


@tell(ee.ObjectiveCardPlaced)
def _placed(event: ee.ObjectiveCardPlaced) -> Text:
    return Msg("An objective card lies {where}.", where=_lying(event))


@tell(ee.ObjectiveCardRemoved)
def _removed(event: ee.ObjectiveCardRemoved) -> Text:
    where = _lying(event)
    if event.survivor:
        return Msg("{who} takes the objective card {where}.", who=event.survivor, where=where)
    return Msg(
        "The objective card {where} is destroyed."
        if event.destroyed
        else "The objective card {where} is removed.",
        where=where,
    )


@tell(ee.ObjectiveCardRead)
def _read(event: ee.ObjectiveCardRead) -> Text:
    gives = Msg(
        "{card:cap} is read: {effects}."
        if event.card
        else "The players' own card is read: {effects}.",
        card=Name(event.card),
        effects=Listed(map(effect_in_words, event.effects)) or Msg("nothing happens"),
    )
    return Joined([gives, event.text])


@tell(ee.QuestRuleApplied)
def _applied(event: ee.QuestRuleApplied) -> Text:
    if event.what.startswith(CAUGHT_IN):
        zone = event.what.removeprefix(CAUGHT_IN)
        return Msg("The Defiler has spawned at the green objective, in {zone}.", zone=zone)
    return Msg("The quest's own set-up applies.") if event.what == OWN_SET_UP else f"{event.what}."


@tell(ee.CampaignSheetSet)
def _sheet(event: ee.CampaignSheetSet) -> Text:
    parts = [
        Msg("{n} campaign experience", n=event.cxp),
        Msg(
            "{n:# bonus action|# bonus actions} ({spent} spent)"
            if event.spent
            else "{n:# bonus action|# bonus actions}",
            n=event.bonus,
            spent=event.spent,
        ),
        *map(Name, event.learnt),
    ]
    return Msg("{who}'s sheet shows {entries}.", who=event.survivor, entries=Listed(parts))


@tell(ee.CampaignExperienceGained)
def _gained(event: ee.CampaignExperienceGained) -> Text:
    return Msg(
        "{who} gains {n} campaign experience ({why}), and has {cxp}.",
        who=event.survivor,
        n=event.amount,
        why=Listed(Name(each, "gain") for each in ids_in(event.why)),
        cxp=event.cxp,
    )


@tell(ee.RewardChosen)
def _rewarded(event: ee.RewardChosen) -> Text:
    return Msg(
        "At {n} campaign experience, {who} takes the campaign skill {skill}."
        if event.skill
        else "At {n} campaign experience, {who} takes a bonus action.",
        n=event.threshold,
        who=event.survivor,
        skill=Name(event.skill),
    )


@tell(ev.Counted)
def _counted(event: ev.Counted) -> Text:
    """What a card finds or allows is told as the card is read."""
    if event.rule == Q2_DEATH:
        zone = event.name.removeprefix(GONE)
        return Msg(
            "{n:# monk|# monks} of the pair in {zone} no longer {n:meditates|meditate}.",
            n=event.value,
            zone=zone,
        )
    is_told = event.rule == QUEST and event.name.startswith((FOUND, ALLOWED, IMPRISONED))
    return "" if is_told else _AS_USUAL[ev.Counted](event)


@tell(ev.TokenChanged)
def _token_changed(event: ev.TokenChanged) -> Text:
    if (event.token, event.to_state) == (STATUE, DESTROYED):
        return Msg("The Chi statue in {zone} is destroyed.", zone=event.zone)
    return _AS_USUAL[ev.TokenChanged](event)


@tell(ev.StatusGained)
def _status_gained(event: ev.StatusGained) -> Text:
    if event.status == LAST_ROUND:
        return Msg("{who} dies in the next end phase, unless rescued first.", who=event.survivor)
    if event.status.startswith(SPENT):
        skill = Name(event.status.removeprefix(SPENT))
        return Msg("{who} has used {skill} for this turn.", who=event.survivor, skill=skill)
    is_silent = event.status.startswith((USING, OWED, SPENDING))
    return "" if is_silent else _AS_USUAL[ev.StatusGained](event)


@tell(ev.StatusLost)
def _status_lost(event: ev.StatusLost) -> Text:
    if event.status.startswith(USING):
        skill = Name(event.status.removeprefix(USING))
        return Msg("{who}'s use of {skill} ends.", who=event.survivor, skill=skill)
    is_silent = event.status == LAST_ROUND or event.status.startswith((OWED, SPENDING, SPENT))
    return "" if is_silent else _AS_USUAL[ev.StatusLost](event)


@tell(ee.SurvivorRescued)
def _rescued(event: ee.SurvivorRescued) -> Text:
    return Msg(
        "{by} rescues {who} in {zone}." if event.by else "{who} is rescued in {zone}.",
        by=event.by,
        who=event.survivor,
        zone=event.zone,
    )
