"""Placements of a survivor: where they stand, and all that their sheet holds."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zombicide.board.layout import zone_named
from deadreckon.core.games.zombicide.content import LEVELS
from deadreckon.core.games.zombicide.rules import cards, ultrared
from deadreckon.core.games.zombicide.rules.abilities import SPENT, USING
from deadreckon.core.games.zombicide.rules.actions import HIDDEN
from deadreckon.core.games.zombicide.rules.inventory import read_survivor
from deadreckon.core.games.zombicide.rules.phrases import maybe_translated
from deadreckon.core.games.zombicide.rules.routes import LOUD, LOUD_IN
from deadreckon.core.games.zombicide.rules.spawning import card_numbers
from deadreckon.core.games.zombicide.skills.defence import SHAKEN
from deadreckon.core.games.zombicide.state import SLOTS, THRESHOLDS, State, Survivor, level_of
from deadreckon.core.placements import assumed, put_back, read_any_card
from deadreckon.core.questions import french_names
from deadreckon.core.values import shown
from deadreckon.core.verbs import Placements
from deadreckon.core.words import Words, fold, nearest, unknown
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Listed, Msg, Name, Typed

PLACEMENTS: Placements[State] = Placements()
_NUMBERS = ("wounds", "xp", "gifts")
_LISTS = ("with", "without", "skills", *SLOTS, "empty")
_KEYS = (*_NUMBERS, *_LISTS, "level", "status", "fate")
_OTHER_KEYS = {"avec": "with", "sans": "without", "blessures": "wounds", "wound": "wounds"}
_FATES = ("dead", "escaped", "removed", "none")


class _Said(Struct):
    """What a line says of a survivor. A key that it leaves out is absent."""

    numbers: dict[str, int] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    statuses: dict[str, str] | None = None
    level: str = ""
    fate: str = ""


def survivor_named(state: State, words: Words) -> str:
    """A survivor in play or in the packs, or else a new name, which starts with a capital."""
    known = [*state.names(), *state.content.survivors]
    if name := words.maybe(known):
        return name
    if not words.peek().lstrip('"')[:1].isupper():
        return ""
    name = words.new_name("survivor", known)
    if fold(name) in ("game", "reserve", "referee", *state.piles, *state.edition.pools):
        raise Unreadable(
            Msg("The name {name!r} is taken. Call the survivor something else.", name=name)
        )
    return name


def place_survivor(state: State, name: str, words: Words) -> Iterator[Event]:
    words.take("in", "at")
    zone, is_new = zone_named(state, words), name not in state.names()
    said = _read_sheet(state, words)
    yield ev.SurvivorPlaced(rule=PLACEMENT, survivor=name, zone=zone)
    survivor = state.survivor(name)
    yield from _fill_in(state, survivor, said, is_new)
    if is_new:
        yield from _assumptions(state, survivor, said)


@PLACEMENTS.on("set SURVIVOR KEY VALUE...")
def _set(state: State, words: Words) -> Iterator[Event]:
    """Change a sheet. `with` and `without` add and take cards and skills.

    The other keys say exactly: wounds, xp, level, skills, hand, body, backpack, empty (weapons to
    reload), status, gifts (more actions next turn) and fate.
    """
    survivor = state.survivor(read_survivor(state, words))
    if words.done:
        raise words.error(Msg("Say what to set: {keys}.", keys=Listed(map(Typed, _KEYS), "")))
    yield from _fill_in(state, survivor, _read_sheet(state, words), False)


@PLACEMENTS.on("return CARD [from SURVIVOR]")
def _return(state: State, words: Words) -> Iterator[Event]:
    """Put a card back in its deck: one that a survivor holds, or else a discarded one."""
    card = read_any_card(state, words, card_numbers(state.content))
    if not words.done:
        words.take("from")
        survivor = state.survivor(read_survivor(state, words))
        if card not in survivor.cards:
            raise Unreadable(Msg("{who} holds no {card}.", who=survivor.name, card=Name(card)))
        yield cards.lost(state, survivor, card, cards.slot_of(survivor, card), PLACEMENT)
    yield put_back(state, card)


def _read_sheet(state: State, words: Words) -> _Said:
    said, gauges = _Said(), state.edition.gauges
    while not words.done:
        number = words.maybe_number(0, 999)
        keys = (*(_KEYS if number is None else _NUMBERS), *gauges)
        key = words.name(keys, "part of a sheet", _OTHER_KEYS)
        if key in _NUMBERS or key in gauges:
            said.numbers[key] = words.number(key, 0, 999) if number is None else number
        elif key in _LISTS:
            said.lists.setdefault(key, []).extend(_read_list(state, words, key))
        elif key == "level":
            said.level = words.name(LEVELS, "level")
        elif key == "fate":
            said.fate = words.name((*_FATES, *state.edition.fates), "fate")
        else:
            said.statuses, status = said.statuses or {}, _read_status(state, words)
            until = words.name(("round", "turn"), "end of a status") if words.take("until") else ""
            said.statuses |= {} if status == "none" else {status: until}
    return said


def _read_status(state: State, words: Words) -> str:
    """Any word is a status, unless it looks like a slip for one that zombies heed."""
    heeded = (HIDDEN, LOUD)
    if words.any_language:
        marks = [LOUD_IN + zone for zone in state.map.zones]
        marks += [how + s for how in (USING, SPENT) for s in state.edition.skills(state.content)]
        marks += state.edition.open_names
        if status := maybe_translated(words, [*heeded, *marks, *ultrared.MARKS, SHAKEN, "none"]):
            return status
    if fold(words.peek()) not in heeded and nearest(words.peek(), heeded, cutoff=0.8):
        raise words.error(unknown(words.peek(), heeded, "status"))
    return fold(words.word("status"))


def _read_list(state: State, words: Words, key: str) -> Iterator[str]:
    skills = state.edition.skills(state.content) if key in ("with", "without", "skills") else {}
    names = [*skills, *(state.content.equipment if key != "skills" else ())]
    aliases = french_names(state) | {name.replace("plus-", "+"): name for name in skills}
    while not words.done:
        if words.take("and", "et", "none"):
            continue
        start, count = words.index, 1
        if (name := words.maybe(names, aliases)) is None:
            count = words.maybe_number(0, 999) or 1
            if words.maybe((*_KEYS, *state.edition.gauges), _OTHER_KEYS):
                words.index = start
                return
            if (name := words.maybe(names, aliases)) is None:
                raise words.error(unknown(words.peek(), [*names, *_KEYS], "card or skill"))
        yield from [name] * min(count, sum(SLOTS.values()) + 1)


def _fill_in(state: State, survivor: Survivor, said: _Said, is_new: bool) -> Iterator[Event]:
    name, health = survivor.name, state.hero(survivor.name).health
    sheet = _sheet(state, survivor, said, is_new)
    yield sheet
    is_down = survivor.fate in state.edition.fates
    fate = said.fate or ("dead" if sheet.wounds >= health and not is_down else "")
    if fate in ("dead", *state.edition.fates):
        said.lists |= {slot: [] for slot in SLOTS}
    yield from _set_cards(state, survivor, said)
    if "gifts" in said.numbers:
        yield ev.ActionGiven(rule=PLACEMENT, survivor=name, gifts=said.numbers["gifts"])
    for key, gauge in state.edition.gauges.items():
        if key in said.numbers:
            yield from gauge.write(state, name, said.numbers[key])
    if said.statuses is not None:
        for status in sorted(survivor.statuses):
            yield ev.StatusLost(rule=PLACEMENT, survivor=name, status=status)
        for status, until in said.statuses.items():
            mark = LOUD_IN + survivor.zone if status == LOUD else status
            yield ev.StatusGained(rule=PLACEMENT, survivor=name, status=mark, until=until)
    if fate == "none":
        yield ev.SurvivorPlaced(rule=PLACEMENT, survivor=name, zone=survivor.zone)
    elif fate:
        yield ev.SurvivorLeft(rule=PLACEMENT, survivor=name, zone=survivor.zone, fate=fate)


def _sheet(state: State, survivor: Survivor, said: _Said, is_new: bool) -> ev.SheetSet:
    """A new survivor has the skills that need no choice. One in play goes on to choose theirs."""
    hero, known = state.hero(survivor.name), state.content.equipment
    floor = THRESHOLDS[LEVELS.index(said.level)] if said.level else survivor.xp
    xp = said.numbers.get("xp", survivor.xp if level_of(survivor.xp) == said.level else floor)
    had = -1 if is_new else LEVELS.index(survivor.level)
    reached = LEVELS.index(level_of(xp))
    level = min(reached, LEVELS.index(said.level) if said.level else reached if is_new else had)
    skills = list(survivor.skills)
    for gained in LEVELS[had + 1 : min(level, 1) + 1]:
        skills += hero.offers(gained)
    for lost in LEVELS[level + 1 : had + 1]:
        skills = _less(skills, [skill for skill in skills if skill in hero.offers(lost)][-1:])
    skills = said.lists.get("skills", skills)
    added = [each for each in said.lists.get("with", ()) if each not in known]
    skills = _less([*skills, *_less(added, skills)], said.lists.get("without", ()))
    wounds = min(hero.health, said.numbers.get("wounds", survivor.wounds))
    return ev.SheetSet(
        rule=PLACEMENT,
        survivor=survivor.name,
        wounds=wounds,
        xp=xp,
        level=LEVELS[level],
        skills=tuple(skills),
    )


def _less(names: Iterable[str], gone: Iterable[str]) -> list[str]:
    left = list(names)
    for name in gone:
        if name in left:
            left.remove(name)
    return left


def _set_cards(state: State, survivor: Survivor, said: _Said) -> Iterator[Event]:
    known, name = state.content.equipment, survivor.name
    slots = [slot for slot in SLOTS if slot in said.lists]
    for slot in slots:
        for card in list(survivor.slot(slot)):
            yield cards.lost(state, survivor, card, slot, PLACEMENT)
    for card in said.lists.get("without", ()):
        if card in survivor.cards:
            yield cards.lost(state, survivor, card, cards.slot_of(survivor, card), PLACEMENT)
    wanted = [(card, slot) for slot in slots for card in said.lists[slot]]
    for card, slot in (*wanted, *((c, "") for c in said.lists.get("with", ()) if c in known)):
        slot = slot or cards.best_slot(state, survivor, card)
        if not cards.fits(state, survivor, card, slot):
            raise Unreadable(
                Msg("{card} does not bear the {slot} symbol.", card=Name(card), slot=Name(slot))
            )
        yield ev.CardGained(
            rule=PLACEMENT, survivor=name, card=card, slot=slot, out_of=cards.pile_with(state, card)
        )
    if "empty" in said.lists:
        if missing := _less(said.lists["empty"], survivor.cards):
            raise Unreadable(
                Msg("{who} has no {card} that could be empty.", who=name, card=Name(missing[0]))
            )
        for weapon in dict.fromkeys(survivor.empty):
            yield ev.WeaponReloaded(rule=PLACEMENT, survivor=name, weapon=weapon)
        for weapon in said.lists["empty"]:
            yield ev.WeaponEmptied(rule=PLACEMENT, survivor=name, weapon=weapon, count=1)


def _assumptions(state: State, survivor: Survivor, said: _Said) -> Iterator[Event]:
    known = state.content.equipment
    armoured = "body" in said.lists or any(known[card].armour for card in survivor.cards)
    unsaid = {
        "wounds": "wounds" not in said.numbers and "0",
        "xp": "xp" not in said.numbers and str(survivor.xp),
        "skills": "skills" not in said.lists and shown(tuple(survivor.skills)),
        "armour": not armoured and "none",
    }
    for key, gauge in state.edition.gauges.items():
        unsaid[key] = gauge.assumed and key not in said.numbers and str(gauge.usual)
    for attribute, value in unsaid.items():
        if value:
            yield assumed(survivor.name, attribute, value)
