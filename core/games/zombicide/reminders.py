"""What tables forget."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from deadreckon.core.games.zombicide.catalogue import fight, play
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.questions import Question
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Msg, Name, Text, names


def after(event: Event) -> Text:
    if isinstance(event, ev.LevelReached):
        return Msg(
            "{who} has reached {level}: mark {skills} on the sheet."
            if event.skills
            else "{who} has reached {level}.",
            who=event.survivor,
            level=Name(event.level),
            skills=names(event.skills),
        )
    if isinstance(event, ev.RoundCleared) and event.noise:
        return Msg("Take {n:the noise token|the # noise tokens} off the board.", n=event.noise)
    return ""


def at(state: State, question: Question[State, Any]) -> Iterator[Text]:
    if question.kind == "reroll":
        yield Msg("{who} may re-roll these dice.", who=question.actors[0])
    for name in question.actors if question.kind == "turn" and not question.actors[1:] else ():
        survivor = state.survivor(name)
        ground = state.map.terrain[survivor.zone].name
        payers = kit_of(state, survivor).payers
        free = Counter(each.name for each in payers if each.free and each.free_on in ("", ground))
        if left := free - Counter(state.turn_of(name).used):
            yield Msg("{who} still has a free action: {skills}.", who=name, skills=names(left))


def about(state: State, name: str) -> Iterator[str]:
    """The rules of a skill, or those that say what a card does."""
    edition, card = state.edition, state.content.equipment.get(name)
    abilities = edition.skills(state.content)
    skills = (*card.skills, *card.effects) if card else (name,)
    yield from (abilities[each].rule for each in skills if each in abilities)
    if card is None:
        return
    if spell := edition.enchantments.get(card.enchantment):
        yield spell.rule
    traits = {
        fight.FIRE_BILE: card.throw == "bile",
        fight.FIRE_TORCH: card.throw == "flame",
        play.EQUIP_FOOD: card.xp,
        play.EQUIP_AAAHH: card.appears,
        fight.COMBAT_DUAL: card.dual,
        fight.RELOAD: card.reload,
    }
    yield from (rule for rule, has in traits.items() if has)
