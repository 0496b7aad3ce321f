"""What can be wrong with packs beyond their types: unknown names, and quests that cannot be won."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from msgspec.structs import replace

from deadreckon.core.checks import Checks, Faults, among, readable
from deadreckon.core.content import Flaw
from deadreckon.core.games.zombicide.board.drawing import BadBoard, write_drawing
from deadreckon.core.games.zombicide.board.geometry import Board
from deadreckon.core.games.zombicide.board.layout import Layout, read_quest
from deadreckon.core.games.zombicide.board.legends import pieces_of, shown_on
from deadreckon.core.games.zombicide.board.terrain import EDGE_KINDS, SURVIVOR
from deadreckon.core.games.zombicide.board.tiles import is_shipped, read_face
from deadreckon.core.games.zombicide.content import (
    LEVELS,
    Content,
    Equipment,
    Hero,
    Quest,
    SpawnCard,
    Tile,
    Zombie,
)
from deadreckon.core.games.zombicide.rules.basics import DOORS
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.rules.phrases import read_zombies
from deadreckon.core.games.zombicide.rules.tokens import LYING
from deadreckon.core.games.zombicide.state import SLOTS, State
from deadreckon.core.words import find, unknown
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Count, Joined, Msg, Name


def flaws_in(kind: type[State], content: Content) -> list[Flaw]:
    """What every edition checks, with the skills, traits and phrases of one."""
    checks: Checks[Content] = Checks()
    checks.on("zombies")(partial(_zombie, kind.edition))
    checks.on("equipment")(partial(_equipment, kind.edition))
    checks.on("spawns")(partial(_spawn_card, kind.edition))
    checks.on("survivors")(partial(_survivor, kind.edition))
    checks.on("tiles")(partial(_tile, kind.edition))
    checks.on("scenarios")(partial(_scenario, kind))
    return checks(content)


def _mild(kind: str, name: str, faults: Faults) -> Faults:
    return (
        each if isinstance(each, Flaw) else Flaw(kind, name, *each, mild=True) for each in faults
    )


def _zombie(edition: Edition, content: Content, name: str, zombie: Zombie) -> Faults:
    yield from among("traits", zombie.traits, edition.traits, "trait")
    yield from among("like", [zombie.like], content.zombies, "zombie")


def _survivor(edition: Edition, content: Content, name: str, hero: Hero) -> Faults:
    for level in LEVELS:
        yield from among(level, hero.offers(level), edition.skills(content), "skill")
    yield from _mild("survivors", name, among("body", [hero.body], content.equipment, "card"))
    yield from among("starts_with", hero.starts_with, content.equipment, "card")
    if len(hero.starts_with) > SLOTS["backpack"]:
        yield "starts_with", Msg("List {most} cards at most.", most=SLOTS["backpack"])


def _tile(edition: Edition, content: Content, name: str, tile: Tile) -> Faults:
    if is_shipped(name, tile):
        return
    if not name.isalnum():
        yield "", Msg("A tile's code has only letters and digits, such as 16R.")
    try:
        read_face(tile.drawing)
    except BadBoard as error:
        drawn = tile.drawing.split("\n")[error.line].strip()
        yield Flaw("tiles", name, "drawing", error.sentence(edition), error.line, drawn)


def _scenario(kind: type[State], content: Content, name: str, quest: Quest) -> Faults:
    layout = read_quest(kind, content, name)
    found = layout.flaws or chain(
        _quest(kind.edition, content, name, layout), _lacking(content, name, layout)
    )
    return with_the_map(name, found, layout.board, layout.tiles)


def with_the_map(name: str, found: Faults, board: Board, tiles: Sequence[str]) -> Faults:
    """An owner has never seen a map that is laid from tiles, so a quest's last flaw shows it."""
    flaws = [each if isinstance(each, Flaw) else Flaw("scenarios", name, *each) for each in found]
    if flaws and tiles:
        shown = Joined([flaws[-1].message, *tiles, write_drawing(board)], "\n")
        flaws[-1] = replace(flaws[-1], message=shown)
    return flaws


def _lacking(content: Content, name: str, layout: Layout) -> Faults:
    """What the printed page has and an owner's layout has not, if the goals are still ours."""
    legend, quest = content.legends.get(name), content.scenarios[name]
    if not (legend and layout.board.rows) or quest.provenance_of("goals") != legend.provenance:
        return
    if quest.source != legend.source and not quest.tiles:
        return
    found = shown_on(layout.board, layout.tokens, layout.starts)
    for piece in pieces_of(legend):
        if not piece.is_among(found):
            example = '["a1", "b2"]' if piece.kind == "start" else f'"{piece.example}"'
            yield (
                piece.key,
                Msg("The printed map has more here. Add it, as in {example}.", example=example),
            )


def _bad_line(key: str, content: Content, line: str) -> Faults:
    try:
        if line:
            read_zombies(content.zombies, line)
    except BadInput as error:
        yield key, Joined([error.message, Msg('Write a count and a kind, such as "2 walker".')])


def _equipment(edition: Edition, content: Content, name: str, card: Equipment) -> Faults:
    skills = edition.skills(content)
    yield from among("skills", card.skills, skills, "skill")
    yield from among("effects", card.effects, skills, "skill")
    yield from among("enchantment", [card.enchantment], edition.enchantments, "enchantment")
    yield from _bad_line("appears", content, card.appears)
    values = {"dice": card.dice, "accuracy": card.accuracy, "damage": card.damage}
    for key, value in values.items():
        if card.attacks and not value:
            yield key, Msg("A weapon needs its {key}. Add it.", key=key)
    if card.dice and not card.attacks and not card.door:
        yield (
            "attacks",
            Msg('A card with dice needs a kind of attack, such as attacks = ["melee"].'),
        )
    if card.range[0] > card.range[1]:
        yield "range", Msg("Write the minimum first, such as [1, 3].")


def _spawn_card(edition: Edition, content: Content, name: str, card: SpawnCard) -> Faults:
    if card.effect not in edition.card_effects:
        yield "effect", unknown(card.effect, edition.card_effects, "effect")
    yield from among("zombie", [card.zombie], content.zombies, "zombie")
    if not card.zombie and any(card.effect in each.naming_cards for each in edition.modules):
        yield "effect", Msg('This effect needs its kind of zombie: add zombie = "NAME".')
    for level in LEVELS:
        yield from _bad_line(level, content, card.line(level))


def _quest(edition: Edition, content: Content, name: str, layout: Layout) -> Faults:
    quest = content.scenarios[name]
    for who in quest.party:
        found = readable("party", partial(find, who, content.survivors, "survivor"))
        yield from _mild("scenarios", name, found)
    if not layout.goals:
        yield "goals", Msg('A quest needs a goal, such as "all-objectives".')
    for kind, zombie in content.zombies.items():
        if (count := sum(n for n, each, _ in layout.zombies if each == kind)) > zombie.figures:
            yield (
                "zombies",
                Msg(
                    "It places {zombies}, and the box has {most}.",
                    zombies=Count(count, kind),
                    most=zombie.figures,
                ),
            )
    cards = [*content.equipment, *content.spawns, *(c.effect for c in content.spawns.values())]
    yield from among("without", quest.without, cards, "card")
    if not layout.board.rows:
        return
    kinds = [token.kind for token in layout.tokens]
    effects = [effect for special in layout.specials for effect in special.then]
    for goal, token, key in (
        ("escaped", "exit", "exit"),
        ("all-objectives", "objective", "objectives"),
    ):
        if goal in layout.goals and token not in kinds and not _puts(effects, token):
            yield (
                "goals",
                Msg("The goal {goal!r} needs the key {key!r}. Add it.", goal=goal, key=key),
            )
    if len(quest.hidden) > quest.spare_objectives + sum(t.state == "hidden" for t in layout.tokens):
        yield "hidden", Msg('It has more colours than there are objectives such as "a1 hidden".')
    yield from _unreachable(edition, layout, effects)


def _puts(effects: list[str], token: str) -> bool:
    return any(effect.split()[:2] == ["put", token] for effect in effects)


def _unreachable(edition: Edition, layout: Layout, effects: list[str]) -> Faults:
    routes = at_its_most_open(edition, layout.board, effects).map
    keys = {"objective": "objectives", "exit": "exit", "vault-card": "tokens", LYING: "tokens"}
    wanted = [
        (keys[each.kind], each.kind, each.zone) for each in layout.tokens if each.kind in keys
    ]
    for goal in map(str.split, layout.goals):
        if goal[0] in ("all-in", "anyone-in", "together") and goal[-1] in routes.cells:
            wanted.append(("goals", "goal", goal[1]))
    for key, what, zone in wanted:
        if routes.distances(zone, SURVIVOR).keys().isdisjoint(layout.starts):
            text = Msg(
                "The {what} in {zone} cannot be reached from {start}. Draw a door or an "
                "opening, or add the rule that unlocks the way.",
                what=Name(what),
                zone=zone,
                start=layout.starts[0],
            )
            yield key, text


def at_its_most_open(edition: Edition, board: Board, effects: list[str]) -> Board:
    """The board once every door that can be opened is, and the special rules have cleared ways."""
    has_doors = DOORS in edition.modules
    for edge in board.edges:
        kind = EDGE_KINDS[edge.kind]
        if has_doors and kind.opens_to and (not edge.colour or f"unlock {edge.colour}" in effects):
            board = board.with_edge(edge.a, edge.b, kind.opens_to)
    routes = board.map
    for zone, others in routes.touching.items():
        for other in others:
            if any(effect in effects for effect in routes.between(zone, other).yields_to):
                board = board.with_edge(zone, other, "open-door")
    for verb, *arguments in map(str.split, effects):
        if verb == "edge" and arguments[0] != arguments[1]:
            kind = EDGE_KINDS[arguments[2]]
            if kind.opens_to or SURVIVOR not in kind.stops:
                board = board.with_edge(arguments[0], arguments[1], "open-door")
    return board
