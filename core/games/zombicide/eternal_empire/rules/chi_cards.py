"""Chi skill cards, with which a survivor from another box swaps skills at set-up."""

from collections.abc import Iterator

from deadreckon.core.games.zombicide.content import LEVELS
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.rules.chi import ChiSkill
from deadreckon.core.games.zombicide.eternal_empire.state import box, progress
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.questions import Choice
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.kernel import PileSet
from deadreckon.events.message import Msg, Name
from deadreckon.events.zombicide.empire import ChiCardReturned, SkillSwapped

DECKS = ("blue-orange", "orange-red")
Swap = tuple[str, str, str]


def _pile(deck: str) -> str:
    return f"chi-{deck}"


def lay_out(table: Table) -> None:
    cards = box(table.state).chi_cards
    for deck in DECKS:
        counts = {name: cards[name].count for name in sorted(cards) if cards[name].deck == deck}
        table.emit(PileSet(rule=rules.CHI_DRAW, pile=_pile(deck), cards=counts))


def swapped(survivor: Survivor, swap: Swap, rule: str) -> Iterator[Event]:
    """The swap, which takes effect at once if the survivor has the old skill from that level."""
    level, old, new = swap
    yield SkillSwapped(rule=rule, survivor=survivor.name, level=level, old=old, new=new)
    if old in survivor.skills and LEVELS.index(level) <= LEVELS.index(survivor.level):
        yield with_skills(survivor, _replaced(survivor.skills, old, new), rule)


def with_skills(survivor: Survivor, skills: list[str], rule: str) -> ev.SheetSet:
    return ev.SheetSet(
        rule=rule,
        survivor=survivor.name,
        wounds=survivor.wounds,
        xp=survivor.xp,
        level=survivor.level,
        skills=tuple(skills),
    )


def _replaced(skills: list[str], old: str, new: str) -> list[str]:
    index = skills.index(old)
    return [*skills[:index], new, *skills[index + 1 :]]


def _is_a_stranger(state: State, survivor: Survivor) -> bool:
    known, hero = state.edition.skills(state.content), state.hero(survivor.name)
    skills = (known.get(name) for level in LEVELS for name in hero.offers(level))
    return not any(isinstance(skill, ChiSkill) for skill in skills)


def train(table: Table) -> None:
    """Each survivor with no Chi skill gets a card from each deck, and uses or returns it."""
    state = table.state
    if rules.CHI_CARDS.of(state) == "none":
        return
    for survivor in [each for each in state.standing() if _is_a_stranger(state, each)]:
        drawn = [(deck, _draw(table, survivor, deck)) for deck in DECKS]
        for deck, card in drawn:
            if card:
                _offer(table, survivor, deck, card)


def _draw(table: Table, survivor: Survivor, deck: str) -> str | None:
    pile, name, chosen = _pile(deck), survivor.name, ""
    if rules.CHI_CARDS.of(table.state) == "choose" and (left := table.state.piles[pile].cards):
        prompt = Msg("Which {deck} Chi skill card does {who} take", deck=Name(deck), who=name)
        cards = sorted(left)
        chosen = table.choose("chi-card", name, prompt, lambda _: cards, rule=rules.CHI_DRAW)
    return table.draw(pile, rule=rules.CHI_DRAW, by=name, among=lambda card: chosen in ("", card))


def _offer(table: Table, survivor: Survivor, deck: str, card: str) -> None:
    name = survivor.name

    def answers(state: State) -> dict[str, Swap | None]:
        hero, new_ones = state.hero(name), [swap[::2] for swap in progress(state, name).swaps]
        swaps: dict[str, Swap | None] = {"keep": None}
        for level in deck.split("-"):
            for old in (each for each in hero.offers(level) if (level, each) not in new_ones):
                for new in box(state).chi_cards[card].skills:
                    text = f"{new} for {old}"
                    swaps[f"{text} at {level}" if text in swaps else text] = (level, old, new)
        return swaps

    prompt = Msg(
        "{who} may take a skill of the card {card} for one of their own", who=name, card=Name(card)
    )
    question = Choice("chi-swap", name, prompt, answers, rule=rules.CHI_SWAP, default="keep")
    if swap := table.ask(question):
        for event in swapped(survivor, swap, rules.CHI_SWAP):
            table.emit(event)
    else:
        table.emit(
            ChiCardReturned(rule=rules.CHI_RETURN, survivor=name, pile=_pile(deck), card=card)
        )
