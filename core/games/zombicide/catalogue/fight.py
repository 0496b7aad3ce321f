"""The rules of combat, of zombies and of spawning, and their open readings."""

from deadreckon.core.games.zombicide.catalogue import quoting
from deadreckon.core.games.zombicide.catalogue.sources import (
    EMPIRE,
    ENGINE,
    FIGHT,
    PLAGUE,
    WIKI,
    but,
    sheet,
)

# Combat

COMBAT_TYPES = FIGHT.printed(
    "core.combat.types",
    "A combat action is melee, ranged or magic, and needs a weapon or spell of that kind. Magic "
    "follows the ranged rules, and a shot at range 0 is still ranged.",
    f"{EMPIRE}, p. 28; the second sentence is from the {PLAGUE}, pp. 12, 13, 21",
    "mêlée, distance, magie",
)
COMBAT_ROLL = FIGHT.secondary(
    "core.combat.roll",
    "An attack rolls the card's dice. Each die that reaches the card's accuracy is a hit.",
    f"{PLAGUE}, pp. 15, 32",
    "précision, dés",
)
COMBAT_ONES = FIGHT.house(
    "core.combat.ones",
    "Bonuses can make a weapon hit on any die, even a 1.",
    french="précision, résultat de 1",
)
COMBAT_DAMAGE = FIGHT.secondary(
    "core.combat.damage",
    "A hit kills one zombie if its damage is enough for that zombie. Hits never add up, and "
    "damage to spare is lost.",
    f"{PLAGUE}, p. 33",
    "dégâts",
)
COMBAT_DUAL = FIGHT.secondary(
    "core.combat.dual",
    "Two identical dual cards in hand attack one zone together, for one action. Different weapons "
    "never do.",
    f"{PLAGUE}, p. 32",
    "armes ambidextres",
)
MELEE = FIGHT.secondary(
    "core.melee.assign",
    "Melee strikes the attacker's own zone, and the player assigns the hits freely. Its misses "
    "harm nobody.",
    but(f"{PLAGUE}, p. 33", "the misses"),
    "mêlée",
)
RANGED_THROUGH = FIGHT.secondary(
    "core.ranged.through",
    "Figures beside the shooter, or between shooter and target, do not hinder a shot.",
    f"{PLAGUE}, p. 34",
    "tir",
)
PRIORITY = FIGHT.secondary(
    "core.ranged.priority",
    "Ranged and magic hits go to the lowest rank in the zone until none of it is left, and the "
    "players settle ties. A zombie too tough for the weapon soaks up the remaining hits.",
    f"{PLAGUE}, pp. 33, 34",
    "ordre de priorité des cibles",
)
FRIENDLY_FIRE = FIGHT.secondary(
    "core.ranged.friendly-fire",
    "Each miss of a ranged or magic attack hits a survivor in the target zone, never the shooter, "
    "for the weapon's damage. The players share them out, and armour applies.",
    but(ENGINE, "who shares the misses out"),
    "tir ami",
)
RELOAD = FIGHT.house(
    "core.ranged.reload",
    "A weapon marked Reload is empty after one shot. One action reloads it, or a dual pair, and "
    "the end phase does so for free.",
    french="recharger",
)
REROLL = FIGHT.secondary(
    "core.combat.reroll",
    "A re-roll replaces the whole roll, and comes before any dice earned by 6s. Each source of "
    "re-rolls works once.",
    f"{PLAGUE}, p. 54",
    "relance",
)
FIRE_BILE = FIGHT.secondary(
    "core.fire.bile",
    "For 1 action a survivor discards Dragon Bile from a hand to put a bile token in sight at "
    "range 0 or 1.",
    but(ENGINE, "the need for sight"),
    "bile de dragon",
)
FIRE_IGNITE = FIGHT.printed(
    "core.fire.ignite",
    "Dragon fire kills every figure in its zone, Abominations included.",
    f"{EMPIRE}, p. 11",
    "feu de dragon, enflammer",
)
FIRE_TORCH = FIGHT.secondary(
    "core.fire.torch",
    "For 1 action a survivor discards a Torch from a hand to light bile in sight at range 0 or 1. "
    "The token goes, and the thrower gains the experience.",
    but(ENGINE, "the need for sight"),
    "feu de dragon, torche",
)

# Zombies

ACTIVATION = FIGHT.printed(
    "core.activation.order",
    "All attacks come first, then the zombies that did not attack move. Those with more actions "
    "({actions}) then go through both again.",
    sheet("Phase Zombies"),
    "activation des zombies",
    quotes=quoting.quick_zombies,
)
ATTACK_AUTO = FIGHT.printed(
    "core.attack.auto",
    "A zombie in a survivor's zone attacks, and succeeds without a roll.",
    sheet("Phase Zombies"),
    "attaque des zombies",
)
ATTACK_SHARE = FIGHT.printed(
    "core.attack.share",
    "The players share a zone's wounds among its survivors as they like, all on one if they wish. "
    "Every zombie there spends its action, even on a survivor already dead.",
    sheet("Phase Zombies"),
    "répartition des blessures",
)
DEATH = FIGHT.printed(
    "core.wounds.death",
    "A survivor dies at {wounds}, and their cards are discarded.",
    sheet("Phase Zombies"),
    "blessure, mort",
    quotes=quoting.health,
)
ARMOUR = FIGHT.secondary(
    "core.armour.roll",
    "A survivor in armour rolls one die for each hit, once all are assigned. Each die that "
    "reaches the armour's value cancels one.",
    but(WIKI, "assigning every hit before the roll"),
    "sauvegarde d'armure",
)
SHIELD = FIGHT.secondary(
    "core.armour.shield",
    "A shield alone gives an armour roll. With body armour it gives one re-roll at the body "
    "armour's value, and the new roll stands.",
    WIKI,
    "bouclier",
)
ZMOVE_TARGET = FIGHT.printed(
    "core.zmove.target",
    "Zombies head for the noisiest zone with survivors in sight or, seeing none, for the noisiest "
    "zone. Distance does not count.",
    sheet("Phase Zombies"),
    "déplacement des zombies",
)
ZMOVE_PATH = FIGHT.printed(
    "core.zmove.path",
    "Zombies move one zone along the shortest open route. With none, they plan as though doors "
    "were open, and a closed door still stops them.",
    f"{sheet('Phase Zombies')}; that an open route comes first is from the {PLAGUE}, p. 24",
    "chemin le plus court, porte fermée",
)
ZMOVE_SPLIT = FIGHT.printed(
    "core.zmove.split",
    "Between equal routes a group splits evenly, type by type, and figures are added to even it "
    "out. If figures run short, the players decide the groups.",
    sheet("Phase Zombies"),
    "division du groupe",
)
ZMOVE_WHOLE = FIGHT.printed(
    "core.zmove.no-split",
    "Abominations and Necromancers never split: the players choose their route.",
    sheet("Phase Zombies"),
    "indivisibles",
)
ZMOVE_STAY = FIGHT.house(
    "core.zmove.stay",
    "A zombie already in its target zone stays there.",
    french="déplacement des zombies",
)

# Spawning

SPAWN_DRAW = FIGHT.printed(
    "core.spawn.draw",
    "Each active spawn token draws one zombie card, clockwise. The line read is that of the "
    "highest danger level among living survivors.",
    sheet("Phase Zombies, étape 2"),
    "invasion",
)
SPAWN_FIRST = FIGHT.house(
    "core.spawn.first",
    "Spawning starts every round from the zone that the quest lists first or, with no quest, "
    "from the one that got its token first. A token that arrives later draws where its zone lies "
    "on the way round.",
    french="invasion, sens horaire",
)
SPAWN_COLOURED = FIGHT.printed(
    "core.spawn.coloured",
    "A coloured spawn token draws nothing until the quest wakes it.",
    sheet("Phase Zombies, étape 2"),
    "pion d'invasion bleu, vert",
)
SPAWN_EXTRA = FIGHT.printed(
    "core.spawn.extra",
    "An extra-activation card places nothing: all zombies of its type activate.",
    sheet("Phase Zombies, étape 2"),
    "activation supplémentaire",
)
SPAWN_BLUE = FIGHT.secondary(
    "core.spawn.extra-blue",
    "An extra-activation card does nothing at the blue level.",
    "fans' card data",
    "activation supplémentaire",
)
SPAWN_DOUBLE = FIGHT.secondary(
    "core.spawn.double",
    "A Double Spawn places nothing, and the next zone draws two cards for it. After the last zone "
    "comes the first again.",
    but(f"{PLAGUE}, pp. 20, 28", "two more cards for each further Double Spawn"),
    "double invasion",
)
QUEST_DOUBLE = FIGHT.house(
    "core.quest.double-spawn",
    "A Double Spawn drawn for a quest's special rule sends both its cards to that same zone.",
    french="double invasion, objectif",
)
SPAWN_RESHUFFLE = FIGHT.secondary(
    "core.spawn.reshuffle",
    "An empty zombie deck is rebuilt from its discards.",
    f"{PLAGUE}, p. 20",
    "pioche zombie",
)
NECRO_ARRIVE = FIGHT.secondary(
    "core.necro.arrive",
    "A Necromancer brings his own spawn token, which draws a card at once and then every round. "
    "If he is already in play, he activates instead.",
    f"{PLAGUE}, pp. 28, 30; the card drawn at once is from a forum's account of Green Horde, p. 30",
    "nécromancien",
)
NECRO_MOVE = FIGHT.printed(
    "core.necro.move",
    "When he does not attack, a Necromancer heads for the nearest spawn zone other than the one "
    "by which he came. Closed doors stop him, and do not make him turn back.",
    sheet("Phase Zombies"),
    "nécromancien",
)
NECRO_ESCAPE = FIGHT.secondary(
    "core.necro.escape",
    "A Necromancer who activates in that spawn zone escapes, even with a survivor there, as he "
    "does at once if there is no other. His token becomes an ordinary one.",
    f"{PLAGUE}, p. 30",
    "nécromancien, fuite",
)
NECRO_KILL = FIGHT.secondary(
    "core.necro.kill",
    "Killing a Necromancer removes one spawn token of the players' choice. His own, if it stays, "
    "becomes an ordinary one.",
    f"{PLAGUE}, p. 30",
    "nécromancien",
)

# Options

BLUE_EXTRA = FIGHT.option(
    "core.opt.blue-extra",
    "Does an extra-activation card work at the blue level?",
    {"ignored": "It does nothing at blue.", "active": "It works at every level."},
    default="ignored",
    rule=SPAWN_BLUE,
)
SPLIT = FIGHT.option(
    "core.opt.split",
    "How does a group of zombies split between equal routes?",
    {
        "add-figures": "Evenly, with figures added to even it out.",
        "players-choose": "As the players choose, and no figure is added.",
    },
    default="add-figures",
    rule=ZMOVE_SPLIT,
)
UNREACHABLE = FIGHT.option(
    "core.opt.unreachable",
    "Do zombies head for a zone to which no route is open, when another has one?",
    {
        "approach": "Yes, as far as the closed door.",
        "ignore": "No, they pick among the zones that they can reach.",
    },
    default="approach",
    rule=ZMOVE_TARGET,
)
ONES = FIGHT.option(
    "core.opt.ones",
    "With enough bonuses, does a die that shows 1 hit?",
    {"hit": "Yes.", "miss": "No: accuracy is never better than 2+, as in the modern game."},
    default="hit",
    rule=COMBAT_ONES,
    since=2,
)
