"""Weapons, traits and cards. Their values are pack data, which these records quote."""

from functools import partial

from deadreckon.core.catalogue import Option
from deadreckon.core.games.project_z.catalogue import book, quotes, records
from deadreckon.core.games.project_z.catalogue.book import correction, house, option, printed
from deadreckon.core.games.project_z.state import Skirmish
from deadreckon.events.message import Msg, Text

RANGED = printed(
    "pz.ranged",
    "A ranged weapon has two numbers and traits. The columns' icons are lost in our copy: we read "
    "them as a range in inches and a number of dice.",
    "Ranged weapons",
    "Armes à distance",
)
ARMS = printed(
    "pz.arms", "A melee weapon has a number of dice and traits.", "Melee weapons", "Armes de mêlée"
)
WEAPON_GRIP = printed(
    "pz.weapon.grip",
    "The miniature shows whether a sawn-off or an axe is held in one hand or two.",
    "Weapons summary",
    "une ou deux mains",
)
WEAPON_COUNTS_AS = printed(
    "pz.weapon.counts_as",
    "In a fight, {serves}. A gun that serves as a weapon also makes a pair with one.",
    "Ranged weapons",
    "compte aussi comme",
    quotes=quotes.counts_as,
)
MIXED_PAIR = correction(
    "pistol_and_hand_weapon",
    "Do a pistol and a hand weapon fight as two hand weapons?",
    right="yes, since a pistol is a hand weapon too",
    wrong="no, only one of them is used",
    rule=WEAPON_COUNTS_AS,
    since=2,
)
WEAPON_TWO_GUNS = house(
    "pz.weapon.two_guns",
    "Two pistols fight as two hand weapons, since each is one. The pair's own row does not say.",
)
TWO_PISTOLS_READING = option(
    "two_pistols",
    "What are two pistols in a fight?",
    {"two_weapons": "two hand weapons", "one_weapon": "one hand weapon"},
    default="two_weapons",
    rule=WEAPON_TWO_GUNS,
    since=2,
    earlier={1: "one_weapon"},
)
WEAPON_SCOPE = house(
    "pz.weapon.scope", "A scope fits any ranged weapon, since its row on the sheet names none."
)
SCOPE_READING = option(
    "scope_fits",
    "Which weapons take a scope?",
    {"any_weapon": "any ranged weapon", "listed": "only those that the pack lists under `fits`"},
    default="any_weapon",
    rule=WEAPON_SCOPE,
    since=2,
    earlier={1: "listed"},
)
WEAPON_CARRY = house(
    "pz.weapon.carry",
    "A model uses only what it carries, in at most {hands:# hand|# hands}. It fights with its "
    "weapon of most dice unless its player names another.",
    quotes=quotes.house_settings("hands"),
)
OWN_ROW = house("pz.weapon.own_row", "A weapon that a pack adds or changes has that pack's values.")
TRAIT = house("pz.trait", "A trait does what its record in the pack says.")


def _trait(name: str, french: str = "", first: Text = "") -> str:
    def quoted(state: Skirmish) -> quotes.Quoted:
        guards_melee = SHIELD_READING.of(state) == "melee_then_resilience"
        return records.trait(name, state, first=first, guards_melee=guards_melee)

    return house(f"{TRAIT}.{name}", "{trait}: {does}.", french=french, quotes=quoted)


_trait("short_range", "Courte Portée")
TRAIT_BURST = _trait("burst", "Rafale")
_trait("reload", "Rechargement")
_trait("select_fire", "Sélecteur de Tir")
_trait("telescopic", "Viseur Télescopique", Msg("a shot may use the scope, for its range and dice"))
TRAIT_HINDERED = _trait("hindered", "Entravé")
HINDERED_READING = option(
    "hindered",
    "What does Hindered do to a model that has moved?",
    {"no_move": "it cannot fire", "inaccurate": "its shot is Inaccurate"},
    default="no_move",
    rule=TRAIT_HINDERED,
)
_trait("clips", "Chargeurs & Balles")
_trait("blast", "Explosion")
_trait("piercing", "Perforant")
_trait("one_shot", "Un Coup")
_trait("melee_2", "Mêlée (2)")
_trait("entangle", "Enchevêtrement")
_trait("impact", "Impact")
_trait("axe", "Hache", Msg("its dice and traits add to those of the weapon that it is held as"))
TRAIT_SHIELD = _trait("shield", "Bouclier")
SHIELD_READING: Option = option(
    "shield",
    "What are the shield's two bonuses? The icons are lost in our copy of the sheet.",
    {
        "resilience_then_melee": "Resilience always, and a melee die if stationary",
        "melee_then_resilience": "a melee die always, and Resilience if stationary",
    },
    default="resilience_then_melee",
    rule=TRAIT_SHIELD,
)
_trait("mounted")
CARDS_MIX = house(
    "pz.cards.mix",
    "All players draw hidden hands from one deck, in initiative order. Its discards are shuffled "
    "back when it runs out.",
)

_RANGED = {
    "pistol": "Pistolet",
    "pistols": "2x Pistolets",
    "uzi": "UZI",
    "uzis": "2x UZI",
    "shotgun": "Fusil à Pompe",
    "sawn_off_1h": "Canon Scié une main",
    "sawn_off_2h": "Canon Scié deux mains",
    "assault_auto": "Fusil d'Assaut Auto",
    "assault_semi": "Fusil d'Assaut Semi-Auto",
    "rifle": "Fusil",
    "scope": "Lunette",
    "bow": "Arc & Arbalète",
    "machine_gun": "Mitrailleuse",
    "grenade_launcher": "Lance-Grenade",
    "bazooka": "Bazooka",
    "dynamite": "Bâton de Dynamite",
    "fire": "Cocktail Molotov & Lance-Flammes",
}
_ARMS = {
    "improvised": "Arme Défensive Improvisée",
    "hand": "Arme de Main",
    "hands": "2x Armes de Main",
    "machete": "Machette",
    "chain": "Chaînes & Fouets",
    "two_handed": "Arme à Deux Mains",
    "axe": "Hache",
    "chainsaw": "Tronçonneuse",
    "baton": "Matraque",
    "shield": "Bouclier Antiémeute",
}
_CARDS = ("strike", "heavy_strike", "duck", "dive", "second_try", "spare_clip", "resolve")


def _row(family: str, name: str, section: str, french: str) -> str:
    quoted = partial(records.weapon, name)
    return printed(f"{family}.{name}", "{weapon}: {values}.", section, french, quoted)


_RECORDS = {
    *(_row(RANGED, name, "Ranged weapons", french) for name, french in _RANGED.items()),
    *(_row(ARMS, name, "Melee weapons", french) for name, french in _ARMS.items()),
    *(house(f"{CARDS_MIX}.{key}", "{does}", quotes=partial(records.card, key)) for key in _CARDS),
    *(rule for rule in book.CATALOGUE.rules if rule.startswith(f"{TRAIT}.")),
}


def rule_of(family: str, key: str) -> str:
    """The rule of a weapon, trait or card; its family's, for one that only an owner's pack has."""
    rule = f"{family}.{key}"
    return rule if rule in _RECORDS else family
