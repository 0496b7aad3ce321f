"""What a model's sheet offers on the page."""

from collections.abc import Iterator

from deadreckon.core.games.project_z.rules.reading import written
from deadreckon.core.games.project_z.state import ACTIONS, SHOCKED, STANDING, Model, Skirmish
from deadreckon.core.scene import Aim, Detail, Figure, Loose, Marker
from deadreckon.events.message import Joined, Msg, Name, Text

_WEAPONS, _STATE = Msg("Weapons"), Msg("State")


def details(state: Skirmish, figure: Figure | None) -> Iterator[Detail]:
    if figure is None:
        for team in state.teams:
            for phase in ACTIONS:
                told = Joined([Name(phase), Name(team)], ": ")
                yield Detail(Msg("Phase"), told, f"phase {phase} {written(team)}")
        return
    model = state.models[figure.name]
    start = f"place {written(model.name)}"
    states: list[tuple[Text, bool, str, str]] = [
        (Name(SHOCKED), model.status == SHOCKED, SHOCKED, STANDING),
        (Msg("has moved"), model.moved, "moved", "stationary"),
        (Msg("in cover"), bool(model.cover), "cover", "no-cover"),
        (Msg("high ground"), bool(model.high), "high", "low"),
        (
            Msg("{n:# Ammo marker|# Ammo markers}", n=model.markers or 1),
            bool(model.markers),
            "markers 1",
            "markers 0",
        ),
    ]
    if not model.zombie:
        yield from _weapons(state, model)
    for name, holds, on, off in states:
        yield Detail(_STATE, name, f"{start} {off if holds else on}", holds)
    for trait in state.content.traits:
        is_held = trait in model.stats.traits
        traits = [each for each in model.stats.traits if each != trait] + [trait] * (not is_held)
        line = f"{start} traits {', '.join(map(written, traits)) or 'none'}"
        yield Detail(Msg("Traits"), Name(trait), line, is_held)
    if side := state.teams.get(model.team):
        for card in state.content.cards:
            cards = " ".join(map(written, (*side.hand, card)))
            yield Detail(Msg("Its side's cards"), Name(card), f"hand {written(side.name)} {cards}")


def _weapons(state: Skirmish, model: Model) -> Iterator[Detail]:
    """One that its hands cannot hold with the others takes their place."""
    content, held = state.content, list(model.carries)

    def line(weapons: list[str]) -> str:
        return f"place {written(model.name)} with {', '.join(map(written, weapons)) or 'nothing'}"

    for n, weapon in enumerate(held):
        yield Detail(_WEAPONS, Name(weapon), line([*held[:n], *held[n + 1 :]]), True)
    for name, row in content.weapons.items():
        own = [*row.fits[-1:], name]
        hands = sum(content.weapon(each).hands for each in (*held, *own))
        yield Detail(
            _WEAPONS, Name(name), line([*held, *own] if hands <= content.game.hands else own)
        )


def aims(state: Skirmish, figure: Figure) -> Iterator[Aim]:
    who = written(figure.name)
    if figure.enemy:
        yield Aim(Msg("Move the zombies"), "zombies move")
        yield Aim(Msg("Make the zombies fight"), "zombies fight")
    else:
        yield Aim(Msg("Move to…"), f"{who}: move to {{x}},{{y}}")
        yield Aim(Msg("Shoot at…"), f"{who}: shoot {{figure}}")
        yield Aim(Msg("Attack…"), f"{who}: attack {{figure}}")
    yield Aim(Msg("See…"), f"sight {who} {{figure}}")


def loose(state: Skirmish) -> Iterator[Loose]:
    for entry in state.board.entries:
        moved = f"entry {written(entry.name)} at {{x}},{{y}}{' escalated' * entry.escalated}"
        yield Loose(Marker(entry.name, x=entry.at[0], y=entry.at[1]), (moved,))
    for loot in state.loot.values():
        if loot.at:
            start = f"loot {written(loot.name)}"
            moved = f"{start} at {{x}},{{y}}{' taken' * loot.taken}"
            marker = Marker(loot.name, x=loot.at[0], y=loot.at[1])
            yield Loose(marker, (moved,), (f"{start} removed",))


def returns(state: Skirmish) -> Iterator[Detail]:
    for team in state.teams.values():
        if team.unseen:
            cards = [*map(written, team.hand), f"{team.unseen - 1} unseen"]
            line = f"hand {written(team.name)} {' '.join(cards)}"
            told = Msg("one of {n:# card|# cards}", n=team.unseen)
            yield Detail(Name(team.name), told, line, held=True)
