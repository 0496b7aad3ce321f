"""The modules from which an edition is put together."""

from deadreckon.core.games.zombicide.board.terrain import PLAIN_EDGES, PLAIN_TERRAINS
from deadreckon.core.games.zombicide.rules import errands, vocabulary
from deadreckon.core.games.zombicide.rules.actions import EndTurn, MakeNoise
from deadreckon.core.games.zombicide.rules.combat import Reload, Strike
from deadreckon.core.games.zombicide.rules.doors import OpenDoor
from deadreckon.core.games.zombicide.rules.edition import Module, TokenKind, Trait
from deadreckon.core.games.zombicide.rules.enchantments import ENCHANTMENTS, Cast
from deadreckon.core.games.zombicide.rules.fire import Ignite, ThrowBile
from deadreckon.core.games.zombicide.rules.inventory import Equip, Give, Take
from deadreckon.core.games.zombicide.rules.movement import Walk
from deadreckon.core.games.zombicide.rules.operating import Operate
from deadreckon.core.games.zombicide.rules.quests import Activate, Escape, TakeObjective
from deadreckon.core.games.zombicide.rules.search import Loot, SearchZone
from deadreckon.core.games.zombicide.rules.spawning import CARD_EFFECTS
from deadreckon.core.games.zombicide.rules.tokens import LYING

BASICS = Module(
    moves=(
        *(Walk, Strike, SearchZone, TakeObjective, Cast, Reload, Loot, Activate, Operate),
        *(Equip, Give, Take, MakeNoise, Escape, EndTurn),
    ),
    rolled=(Strike.verb,),
    always=(errands.HANDS_OFF,),
    traits={"abomination": Trait(whole=True)},
    tokens={
        "spawn": TokenKind(look="spawn"),
        "objective": TokenKind(look="objective"),
        "exit": TokenKind(look="exit"),
        "vault-card": TokenKind(look="item"),
        "marker": TokenKind(),
        LYING: TokenKind(look="item"),
    },
    enchantments=ENCHANTMENTS,
    card_effects=CARD_EFFECTS,
    naming_cards=("extra-activation",),
    triggers=vocabulary.TRIGGERS | errands.TRIGGERS,
    conditions=vocabulary.CONDITIONS | errands.CONDITIONS,
    effects=vocabulary.EFFECTS | errands.EFFECTS,
    excuses=errands.sleep,
    open_names=(errands.BURNT,),
    terrains=PLAIN_TERRAINS,
    edges=PLAIN_EDGES,
    boards={
        "street": "a b c d e",
        "building": "a b c / [d] [e] . ; edge a d open-door",
        "locked-building": "a b c / [d] [e] . ; edge a d door",
        "crossing": ". n . / w x e / . s .",
        "block": "a b c / d [r] e / f g h",
    },
)
DOORS = Module(name="doors", moves=(OpenDoor,), rolled=(OpenDoor.verb,))
DRAGON_FIRE = Module(
    name="dragon-fire", moves=(ThrowBile, Ignite), tokens={"bile": TokenKind(look="hazard")}
)
