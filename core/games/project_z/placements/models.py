"""Models and all that is true of them."""

import re
from collections.abc import Generator, Iterator
from typing import Any

from msgspec.structs import replace

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.games.project_z.content import Member, Pack
from deadreckon.core.games.project_z.placements.names import check_room, new_name
from deadreckon.core.games.project_z.placements.teams import first_team, joined, team_name
from deadreckon.core.games.project_z.rules import reading, zombies
from deadreckon.core.games.project_z.rules.armoury import radius_with, stats_of
from deadreckon.core.games.project_z.state import (
    KILLED,
    LEFT,
    RESERVE,
    STANDING,
    STATUSES,
    Model,
    Skirmish,
)
from deadreckon.core.placements import assumed
from deadreckon.core.verbs import Placements
from deadreckon.core.words import Words
from deadreckon.events import project_z as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Msg
from deadreckon.events.project_z import ZOMBIES

PLACEMENTS = Placements[Skirmish]()
_FLAGS: dict[str, tuple[str, bool]] = {
    "moved": ("moved", True),
    "stationary": ("moved", False),
    "cover": ("cover", True),
    "no-cover": ("cover", False),
    "high": ("high", True),
    "low": ("high", False),
}
_SPELLINGS = {
    "in-cover": "cover",
    "couvert": "cover",
    "in-the-open": "no-cover",
    "à": "at",
    "high-ground": "high",
    "on-high-ground": "high",
    "secoué": "shocked",
    "dead": KILLED,
    "marker": "markers",
    "avec": "with",
    "de": "of",
    "team": "of",
    "trait": "traits",
}


@PLACEMENTS.on(
    "place NAME [PROFILE] [of TEAM] [at X,Y] [with WEAPON...] [shocked|killed|...] [markers N] "
    "[moved] [cover|no-cover] [high|low] [used WEAPON...] [Move|Resilience|Melee|Shooting N] "
    "[traits TRAIT...]"
)
def _place(state: Skirmish, words: Words) -> Iterator[Event]:
    """Put a model on the table, or change one. `place [N] zombie` names them z1, z2 and on."""
    content = state.content
    undead = [name for name, each in content.profiles.items() if each.undead]
    count = words.maybe_number(1, 50)
    if profile := words.name(undead, "kind of zombie") if count else words.maybe(undead):
        said = dict(_details(state, words))
        for _ in range(count or 1):
            check_room(state, words)
            yield from _set_model(state, zombies.new_zombie_name(state), profile, said)
        return
    name = words.maybe([*_members(content), *state.models], plural=False)
    name = name or new_name(state, words, "model", expected=_has_profile(content, words))
    profile = words.maybe(content.profiles)
    if profile is None and name not in state.models:
        profile = Words(name).maybe(content.profiles)
    yield from _set_model(state, name, profile, dict(_details(state, words)))


def _has_profile(content: Pack, words: Words) -> bool:
    """Whether a profile follows the next word."""
    start = words.index
    words.index += 1
    found = words.maybe(content.profiles)
    words.index = start
    return found is not None


def _set_model(
    state: Skirmish, name: str, profile: str | None, said: dict[str, Any]
) -> Iterator[Event]:
    content = state.content
    model = yield from _starting_point(state, name, profile, said)
    changes = {key: said[key] for key in ev.Stats.__struct_fields__ if key in said}
    if "traits" in changes:
        changes["radius"] = radius_with(content, said["traits"])
    changes |= {"radius": said["base"] // 2} if "base" in said else {}
    own = {key: said[key] for key in Model.__struct_fields__ if key in said}
    if "at" in said and not model.on_table:
        own.setdefault("status", STANDING)
    if "at" in said and said["at"] != model.at:
        own = {"cover": None, "high": None} | own
    model = replace(model, stats=replace(model.stats, **changes), **own)
    yield from joined(state, model.team)
    yield from _placed(state, model)


def _members(content: Pack) -> dict[str, tuple[str, Member]]:
    forces = content.forces.items()
    return {member.name: (team, member) for team, force in forces for member in force.models}


def _details(state: Skirmish, words: Words) -> Iterator[tuple[str, Any]]:
    keys = ("of", "at", "with", "used", "traits", "markers", "base", "move", "resilience")
    known = (*keys, "melee", "shooting", *STATUSES, *_FLAGS)
    while not words.done:
        at = reading.maybe_point(words)
        key = "at" if at else words.name(known, "detail of a model", _SPELLINGS)
        match key:
            case "of" if words.peek() in ("at", "with") and words.peek() not in state.teams:
                raise words.error(Msg("Name the team after `of`."))
            case "of":
                yield "team", team_name(state, words)
            case "at":
                yield key, at or reading.point(words)
            case "with" | "used":
                yield "carries" if key == "with" else key, tuple(_weapons(state, words))
            case "traits":
                yield key, tuple(_traits(state, words))
            case "move":
                yield key, reading.length(words, "Move")
            case "base":
                yield key, max(2, reading.length(words, "width of the base"))
            case "markers" | "resilience" | "melee" | "shooting":
                yield key, words.number(key, -100 * (key in ("melee", "shooting")), 100)
            case _:
                yield _FLAGS.get(key, ("status", key))


def _weapons(state: Skirmish, words: Words) -> Iterator[str]:
    if reading.take(words, "nothing", "rien"):
        return
    needed = True
    while found := _weapon_or_pair(state, words):
        yield from found
        needed = reading.take(words, "and", "et")
    if needed:
        reading.weapon(state, words)


def _weapon_or_pair(state: Skirmish, words: Words) -> tuple[str, ...]:
    """`2 machetes`, or only `machetes`, is two of them. A row that is a pair already is one."""
    start, twice = words.index, False
    name = reading.maybe_weapon(state, words)
    if name is None and (twice := reading.take(words, "2", "2x", "two", "deux")):
        name = reading.maybe_weapon(state, words)
    if name is None:
        words.index = start
        return ()
    if state.content.weapon(name).pair_of:
        return (name,)
    if not twice and (twice := _is_plural(state.content, words.read_since(start))):
        words.stand_for(start, f"{name} {name}")
    return (name,) * (1 + twice)


def _is_plural(content: Pack, typed: str) -> bool:
    """Whether a weapon's name is in the plural. In French, its first word says so."""
    for plural in (False, True):
        words = Words(typed)
        if (
            words.maybe(content.weapons, reading.weapon_aliases(content), plural=plural)
            and words.done
        ):
            return plural
    return typed.split()[0].lower().endswith("s")


def _traits(state: Skirmish, words: Words) -> Iterator[str]:
    if not words.take("none"):
        yield words.name(state.content.traits, "trait")
        while trait := words.maybe(state.content.traits):
            yield trait


def _starting_point(
    state: Skirmish, name: str, profile: str | None, said: dict[str, Any]
) -> Generator[Event, None, Model]:
    """The model as it is, or as it is taken to be, before the details of its line."""
    content = state.content
    yield from _complete_weapons(content, name, said)
    before = state.models.get(name)
    team, member = _members(content).get(name, ("", None))
    if before and not profile:
        model = before
    elif before and profile:
        model = replace(before, stats=stats_of(content, profile))
    else:
        if profile is None and re.fullmatch(r"[zZ]\d+", name):
            profile = content.zombie
        elif profile is None:
            profile = member.profile if member else content.game.default_profile
            yield assumed(name, "profile", profile)
        model = Model(name, 0, team or first_team(state), stats_of(content, profile))
        if not content.profiles[profile].undead:
            model.carries = member.carries if member else ()
            if "team" not in said:
                yield assumed(name, "team", model.team)
            if "carries" not in said:
                yield assumed(name, "weapons", ", ".join(model.carries) or "none")
    if content.profiles[model.stats.profile].undead:
        said["team"] = ZOMBIES
    elif model.zombie:
        said.setdefault("team", first_team(state))
    return model


def _complete_weapons(content: Pack, name: str, said: dict[str, Any]) -> Iterator[Event]:
    """An axe named alone is one on a hand weapon."""
    carries = said.get("carries", ())
    for each in carries:
        fits = content.arms[each].fits if each in content.arms else ()
        if fits and not any(row in said["carries"] for row in fits):
            said["carries"] = (fits[0], *said["carries"])
            yield assumed(name, f"{each} held as", fits[0])


def _placed(state: Skirmish, model: Model) -> Iterator[Event]:
    if model.status in (KILLED, RESERVE):
        for loot in state.loot_of(model.name):
            yield ev.LootDropped(rule=PLACEMENT, model=model.name, loot=loot, at=model.at)
    present = model.status not in (KILLED, RESERVE, LEFT)
    yield ev.ModelPlaced(
        rule=PLACEMENT,
        model=model.name,
        team=model.team,
        stats=model.stats,
        status=model.status,
        at=model.at if present else None,
        carries=model.carries,
        used=model.used,
        markers=model.markers,
        moved=model.moved,
        cover=model.cover if present else None,
        high=model.high if present else None,
    )
