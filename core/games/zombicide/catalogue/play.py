"""The rules of the board, the round, actions, inventory and experience."""

from deadreckon.core.games.zombicide.catalogue import quoting
from deadreckon.core.games.zombicide.catalogue.sources import (
    EMPIRE,
    ENGINE,
    PLAGUE,
    PLAY,
    but,
    sheet,
)

# Board and sight

ZONE_ADJACENT = PLAY.secondary(
    "core.zone.adjacent",
    "A move needs a shared edge, not a corner. Into or out of a building it also needs an opening "
    "or an open door.",
    "Black Plague player aids by fans",
    "zones adjacentes",
)
LOS_STREET = PLAY.printed(
    "core.los.street",
    "In the street, sight runs in a straight line until a wall or the edge of the board.",
    sheet("Phase Zombies"),
    "ligne de vue, rue",
)
LOS_LINE = PLAY.printed(
    "core.los.straight",
    "Sight never runs diagonally, figures do not block it, and a figure sees its own zone.",
    but(sheet("Phase Zombies"), "figures"),
    "ligne de vue, diagonale",
)
LOS_BUILDING = PLAY.printed(
    "core.los.building",
    "Sight passes an opening or an open door and runs on along a street, but reaches only one "
    "zone into a building.",
    sheet("Phase Zombies"),
    "ligne de vue, bâtiment",
)
RANGE = PLAY.secondary(
    "core.range",
    "Range is counted in zones, one's own being 0. The target zone must be in sight and within "
    "the card's minimum and maximum.",
    f"{PLAGUE}, pp. 15, 33",
    "portée",
)
VAULT = PLAY.secondary(
    "core.vault.zone",
    "A vault is reached by its doors, which open from either side and let no sight through. It "
    "cannot be searched and spawns nothing. Taking a card there costs 1 action.",
    "Black Plague player aids by fans",
    "crypte",
)

# Set-up and round

SETUP = PLAY.printed(
    "core.setup",
    "Survivors start unwounded, with no experience and their blue skill. The players share out "
    "the starting cards, at least one each, and choose who goes first. Vault cards are set aside.",
    sheet("Mise en place"),
    "mise en place, équipement de départ",
)
SETUP_SPARE = PLAY.house(
    "core.setup.spare-cards",
    "A party with more survivors than starting cards gets further copies of the commonest one.",
    french="équipement de départ",
)
ROUND_ORDER = PLAY.printed(
    "core.round.order",
    "A round is the players' phase, the zombies' phase (activation, then spawning) and the end "
    "phase.",
    f"{EMPIRE}, p. 28",
    "round, phase",
)
ROUND_PLAYERS = PLAY.printed(
    "core.round.players",
    "From the first player clockwise, each player takes the turn of each of their survivors, one "
    "whole turn at a time, in any order.",
    f"{EMPIRE}, p. 28",
    "phase des joueurs, tour",
)
ROUND_END = PLAY.printed(
    "core.round.end",
    "The end phase removes every noise token and passes the first-player token clockwise.",
    f"{EMPIRE}, p. 28",
    "fin de round, premier joueur",
)
WIN = PLAY.printed(
    "core.win",
    "Everyone wins as soon as all the quest's objectives are met.",
    f"{sheet('Fin de partie')}; that the round is not finished first is from a fans' FAQ",
    "victoire",
)
QUEST = PLAY.house(
    "core.quest.rule",
    "A quest's special rule applies when its trigger occurs, and overrides skills and general "
    "rules.",
    french="règle spéciale, quête",
)
QUEST_EXIT = PLAY.house(
    "core.quest.exit",
    "A survivor in the quest's exit zone, with no zombie there, may end the turn by leaving the "
    "board. The game is lost if nobody is left on it and a goal is still open.",
    french="sortie",
)
STRAGGLER = PLAY.option(
    "core.opt.straggler",
    "All the others have left, or are where the quest wants them. Does the last one's fall win it?",
    {
        "fails": "No: with nobody left it is lost. A group must first outlast the round, "
        "or act again.",
        "wins": "Yes: only those still standing count.",
    },
    default="fails",
    rule=QUEST_EXIT,
    since=2,
    earlier={1: "wins"},
)

# Survivors' actions

BUDGET = PLAY.printed(
    "core.action.budget",
    "A survivor has 3 actions a turn, and those that skills add. An action costs 1 and may be "
    "repeated, unless its rule says otherwise.",
    f"{EMPIRE}, p. 28",
    "actions",
)
MOVE_COST = PLAY.printed(
    "core.move.cost",
    "Moving one zone costs 1 action, and 1 more for each zombie in the zone left.",
    f"{EMPIRE}, p. 28; that each zombie costs 1 is from the {PLAGUE}, p. 19",
    "déplacement",
)
MOVE_STOP = PLAY.secondary(
    "core.move.stop",
    "Entering a zone with zombies ends a move, whatever the skills.",
    f"{PLAGUE}, p. 19",
    "déplacement",
)
SEARCH = PLAY.printed(
    "core.search",
    "A search draws 1 equipment card. The survivor may then reorganise for free.",
    f"{EMPIRE}, p. 28",
    "fouille",
)
SEARCH_BUILDING = PLAY.printed(
    "core.search.building-only",
    "Only a building zone can be searched.",
    f"{EMPIRE}, p. 28",
    "fouille, bâtiment",
)
SEARCH_ZOMBIES = PLAY.printed(
    "core.search.no-zombies",
    "A zone that holds a zombie cannot be searched.",
    f"{EMPIRE}, p. 28",
    "fouille",
)
SEARCH_ONCE = PLAY.printed(
    "core.search.once",
    "A survivor searches only once a turn.",
    f"{EMPIRE}, p. 28",
    "fouille",
)
DOOR_OPEN = PLAY.secondary(
    "core.door.open",
    "Opening a door needs an equipped card with the door symbol. If the card shows a number, that "
    "or more must be rolled.",
    f"{PLAGUE}, pp. 13, 56",
    "ouvrir une porte",
)
DOOR_DICE = PLAY.house(
    "core.door.dice",
    "A door roll uses the weapon's dice with no combat bonus, and one success is enough. The "
    "attempt makes noise even if it fails.",
    french="ouvrir une porte",
)
DOOR_SPAWN = PLAY.secondary(
    "core.door.spawn",
    "The first opening of a building draws one zombie card for each of its rooms, in the order "
    "that the players choose. A building open from the start draws none.",
    f"{PLAGUE}, p. 20",
    "invasion dans un bâtiment",
)
DOOR_COLOURED = PLAY.secondary(
    "core.door.coloured",
    "A coloured door stays shut until the quest unlocks it.",
    f"{PLAGUE}, p. 20",
    "porte de couleur",
)
TRADE = PLAY.printed(
    "core.trade",
    "For 1 action a survivor rearranges their cards, and may swap any number, evenly or not, with "
    "one survivor in the zone.",
    f"{EMPIRE}, p. 28",
    "réorganiser, échanger",
)
TRADE_PARTNER = PLAY.house(
    "core.trade.partner",
    "The other survivor in a trade also rearranges, for free.",
    french="échanger",
)
ENCHANT = PLAY.printed(
    "core.enchant",
    "Casting an enchantment needs it equipped, and a survivor casts each one once a turn.",
    f"{EMPIRE}, pp. 9, 28",
    "enchantement",
)
ENCHANT_TARGET = PLAY.house(
    "core.enchant.target",
    "An enchantment's target must be in sight and may be the caster. Casting makes noise.",
    french="enchantement",
)
OBJECTIVE = PLAY.printed(
    "core.objective",
    "For 1 action a survivor takes an objective in their zone, or activates it and leaves it "
    "there. The quest says what follows.",
    f"{EMPIRE}, p. 28",
    "prendre un objectif",
)
OBJECTIVE_XP = PLAY.house(
    "core.objective.xp",
    "An objective is worth 5 experience unless the quest says otherwise.",
    french="objectif, expérience",
)
NOISE_MAKE = PLAY.printed(
    "core.noise.make",
    "For 1 action a survivor puts a noise token in their zone.",
    f"{EMPIRE}, p. 28",
    "faire du bruit",
)
PASS = PLAY.printed(
    "core.pass",
    "Doing nothing ends the turn, and the actions left are lost.",
    f"{EMPIRE}, p. 28",
    "ne rien faire",
)
NOISE_ACTION = PLAY.secondary(
    "core.noise.action",
    "A noisy attack or door leaves 1 noise token in the survivor's zone, even with two weapons.",
    f"{PLAGUE}, pp. 13, 15",
    "bruit",
)
NOISE_TOTAL = PLAY.printed(
    "core.noise.total",
    "A zone's noise is its noise tokens, and 1 for each survivor there.",
    sheet("Phase Zombies"),
    "bruit",
)

# Inventory and experience

INV_SLOTS = PLAY.printed(
    "core.inv.slots",
    "A survivor has 2 hands, 1 body slot and 5 backpack slots. Hands and body take only cards "
    "with their symbol; the backpack takes any.",
    sheet("Inventaire"),
    "inventaire, main, corps, sac à dos",
)
INV_USE = PLAY.printed(
    "core.inv.use",
    "A card works only in the slot that its symbol names.",
    sheet("Inventaire"),
    "inventaire, équipé",
)
INV_DISCARD = PLAY.printed(
    "core.inv.discard",
    "A card may be discarded at any time, even out of turn.",
    sheet("Inventaire"),
    "défausse",
)
INV_BODY = PLAY.secondary(
    "core.inv.body-alt",
    "The body slot may instead hold the item named on the survivor's card, which then counts as "
    "in hand.",
    "Black Plague player aids by fans",
    "emplacement corps",
)
EQUIP_RESHUFFLE = PLAY.house(
    "core.equip.reshuffle",
    "An empty equipment deck is rebuilt from its discards, without starting and vault cards.",
    french="pioche équipement",
)
EQUIP_AAAHH = PLAY.secondary(
    "core.equip.aaahh",
    "An Aaahh!! card ends the search, and its zombie appears in the zone.",
    ENGINE,
    "aaahh",
)
EQUIP_FOOD = PLAY.secondary(
    "core.equip.food",
    "Food and water are discarded for experience.",
    ENGINE,
    "pommes, salaisons, eau",
)
XP_GAIN = PLAY.printed(
    "core.xp.gain",
    "A kill gives experience: {experience}.",
    sheet("Expérience"),
    "expérience",
    quotes=quoting.experience_earned,
)
XP_LEVELS = PLAY.secondary(
    "core.xp.levels",
    "The danger level is blue up to 6 experience, yellow from 7, orange from 19 and red from 43. "
    "Yellow gives the card's yellow skill, which is usually a fourth action.",
    "a fan-made experience tracker",
    "niveau de danger",
)
XP_SKILLS = PLAY.printed(
    "core.xp.skills",
    "At orange, and again at red, a survivor chooses one of the skills offered.",
    sheet("Expérience"),
    "compétence",
)
XP_IMMEDIATE = PLAY.printed(
    "core.xp.immediate",
    "A new skill, or the action that it gives, can be used in the same turn.",
    f"{EMPIRE}, p. 26",
    "compétence",
)
FREE_ACTION = PLAY.house(
    "core.action.free",
    "Where two skills could pay for an action, and either might be wanted later in the turn, the "
    "player chooses which one does.",
    french="action gratuite",
)
ULTRARED = PLAY.secondary(
    "core.xp.ultrared",
    "In Ultrared mode a survivor at red goes round the experience track again, staying at red. "
    "Each new orange and red gives another skill of that level or, once all on the card are taken, "
    "any skill.",
    "Zombicide mission C7, for the modern game; Eternal Empire's rulebook names the mode",
    "ultrarouge",
)

# Options

PAYER = PLAY.option(
    "core.opt.free-action",
    "Who decides which skill pays for a free action?",
    {
        "chosen": "The player, who is asked.",
        "best": "Nobody: the survivor gets the best share-out.",
    },
    default="chosen",
    rule=FREE_ACTION,
    since=2,
    earlier={1: "best"},
)
PAST_RED = PLAY.option(
    "core.opt.ultrared",
    "Do survivors gain skills past the red level?",
    {"stops": "No.", "goes-on": "Yes, in Ultrared mode."},
    default="stops",
    rule=ULTRARED,
    since=2,
)
