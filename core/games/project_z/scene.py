"""The table to scale, the teams' sheets, and the pieces from which a position can be tapped."""

from collections.abc import Iterator
from itertools import chain

from deadreckon.core.games.project_z.board.geometry import INCH, Rect, located
from deadreckon.core.games.project_z.content import Pack
from deadreckon.core.games.project_z.rules import measuring
from deadreckon.core.games.project_z.rules.cards import rolled
from deadreckon.core.games.project_z.rules.reading import written
from deadreckon.core.games.project_z.sentences import stats_words
from deadreckon.core.games.project_z.state import (
    ANY,
    DEPLOYMENT,
    KILLED,
    SHOCKED,
    Model,
    Skirmish,
    Team,
)
from deadreckon.core.scene import Area, Figure, Ground, Marker, Palette, Piece, Scene, Sheet
from deadreckon.events.event import HIDDEN
from deadreckon.events.message import Joined, Listed, Msg, Name, Phrase, Text
from deadreckon.events.project_z import ZOMBIES

_GROUND: dict[str, Ground] = {
    measuring.WALL: "solid",
    measuring.OBSTACLE: "rough",
    measuring.HEIGHT: "raised",
}


def scene(state: Skirmish) -> Scene:
    """A position made only of measurements has no table to draw."""
    shown = [m for m in state.models.values() if not m.zombie or (m.on_table and not m.at)]
    board, present = state.board, state.on_table()
    drawn = board.pieces or board.entries or not present or any(model.at for model in present)
    width, height = board.size if drawn else (0, 0)
    return Scene(
        title=Phrase(state.mission.title),
        status=tuple(_status(state)),
        width=width,
        height=height,
        scale=INCH,
        unit="in",
        areas=tuple(_areas(state)),
        figures=tuple(_figure(state, model, model.at) for model in present if model.at),
        markers=tuple(_markers(state)),
        sheets=(
            *(_team_sheet(team) for team in state.teams.values()),
            *(
                _model_sheet(state, model)
                for model in shown
                if model.status != KILLED or not model.zombie
            ),
        ),
    )


def _status(state: Skirmish) -> Iterator[Text]:
    if state.mission.turns:
        yield Msg("turn {n} of {last}", n=max(1, state.round), last=state.mission.turns)
    if state.phase != ANY:
        yield Joined([Name(state.phase), state.side and Name(state.side)], ": ")
    if len(state.order) > 1 and state.phase not in (ANY, DEPLOYMENT):
        yield Msg("Active player: {team}", team=Name(state.order[0]))
    yield Msg("{n:# zombie|# zombies}", n=len(state.on_table(ZOMBIES)))
    if state.window:
        yield rolled(state.window)


def _area(name: str, rect: Rect, ground: Ground, kind: str) -> Area:
    west, north, east, south = rect
    return Area(name, west, north, east - west, south - north, ground, kind)


def _areas(state: Skirmish) -> Iterator[Area]:
    if state.phase == DEPLOYMENT or state.mission.leave_from_turn:
        for team, rect in zip(state.teams, state.board.deployments, strict=False):
            yield _area(f"{team} area", rect, "open", "deployment area")
    for piece in state.board.pieces:
        for rect in piece.rects:
            yield _area(piece.name, rect, _GROUND[piece.kind], piece.kind)


def _notes(state: Skirmish, model: Model) -> tuple[Text, ...]:
    notes: list[Text] = [Name(SHOCKED)] * (model.status == SHOCKED)
    notes += [Msg("{n:# Ammo marker|# Ammo markers}", n=model.markers)] * bool(model.markers)
    notes += [Msg("in cover")] * bool(model.cover)
    notes += [Msg("high ground")] * measuring.is_high(state, model)
    return (*notes, *map(Name, state.loot_of(model.name)))


def _figure(state: Skirmish, model: Model, at: tuple[int, int]) -> Figure:
    numbered = model.name[1:].isdigit() and len(model.name) <= 3
    return Figure(
        model.name,
        model.team,
        model.name[-2:] if numbered else model.name[:2],
        model.stats.profile,
        enemy=model.zombie,
        x=at[0],
        y=at[1],
        radius=model.radius,
        active=model.team == state.side and model.standing and model.name not in state.acted,
        notes=_notes(state, model),
    )


def _markers(state: Skirmish) -> Iterator[Marker]:
    for entry in state.board.entries:
        x, y = entry.at
        yield Marker(entry.name, "spawn", colour="red" if entry.escalated else "", x=x, y=y)
    for loot in state.loot.values():
        if loot.at:
            yield Marker(loot.name, "objective", x=loot.at[0], y=loot.at[1])


def _team_sheet(team: Team) -> Sheet:
    unknown = team.unseen + team.hand.count(HIDDEN)
    hand: list[Text] = [Name(card) for card in team.hand if card != HIDDEN]
    hand += [Msg("{n:# unseen card|# unseen cards}", n=unknown)] * bool(unknown)
    rows = ((Msg("Grit"), str(team.grit)), (Msg("score"), str(team.score)))
    return Sheet(Name(team.name), (*rows, (Msg("hand"), Listed(hand, "") or Msg("empty"))))


def _model_sheet(state: Skirmish, model: Model) -> Sheet:
    where: Text = Msg("on the table") if model.on_table else Name(model.status)
    if model.at:
        where = Msg("at {point}", point=located(model.at))
    weapons = (
        Msg("{weapon} (used)", weapon=Name(each)) if each in model.used else Name(each)
        for each in model.carries
    )
    rows: list[tuple[Text, Text]] = [
        (Name(model.stats.profile), stats_words(model.stats)),
        (Msg("weapons"), Listed(weapons, "")),
        (Name(model.team), Listed((where, *_notes(state, model)), "")),
    ]
    filled = tuple(row for row in rows if row[1])
    return Sheet(Name(model.name), filled, down=model.status == KILLED)


def palette(content: Pack) -> Palette:
    at = "at {x},{y}"
    undead = [name for name, profile in content.profiles.items() if profile.undead]
    forces = [
        [Piece(it.name, f"place {written(it.name)} {at}", team, unique=True) for it in force.models]
        for team, force in content.forces.items()
    ]
    return Palette(
        tuple((name, f"board {written(name)}") for name in content.boards),
        (
            *chain(*forces[:1]),
            *(Piece(name, f"place {written(name)} {at}", ZOMBIES) for name in undead),
            *chain(*forces[1:]),
            Piece("loot", f"loot loot{{n}} {at}", "markers"),
            *(Piece(kind, f"{kind} {{start}} {{x}},{{y}}", "terrain") for kind in _GROUND),
        ),
        removal="place {name} killed",
        relocation=f"place {{name}} {at}",
        stale=("measure",),
        party=tuple(content.forces),
        rolled=("shoot", "attack", "finish"),
    )


def facts_about(state: Skirmish, figure: Figure) -> dict[Text, str]:
    model, name = state.models[figure.name], written(figure.name)
    facts: dict[Text, str] = (
        {Msg("Goes"): f"route {name}"} if model.zombie else {Msg("Can shoot"): f"targets {name}"}
    )
    for enemy, _ in measuring.by_distance(state, model, state.enemies_of(model.team))[:1]:
        facts[Msg("Range to {model}", model=Name(enemy.name))] = (
            f"range {name} {written(enemy.name)}"
        )
        facts[Msg("Sees {model}", model=Name(enemy.name))] = f"sight {name} {written(enemy.name)}"
    facts[Msg("Profile")] = f"profile {name}"
    return facts
