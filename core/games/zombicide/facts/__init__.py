"""Questions that are no moves: who sees what, where zombies go, who takes the hits."""

from collections.abc import Iterable, Sequence

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import fight, play
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import ACTIONS, actions_left
from deadreckon.core.games.zombicide.rules.combat import Strike
from deadreckon.core.games.zombicide.rules.edition import traits_of
from deadreckon.core.games.zombicide.rules.errands import is_asleep
from deadreckon.core.games.zombicide.rules.hits import (
    in_line_of_fire,
    target_groups,
    targeting_rule,
    why_those_hits,
)
from deadreckon.core.games.zombicide.rules.inventory import read_survivor
from deadreckon.core.games.zombicide.rules.lures import noise_of, why_there
from deadreckon.core.games.zombicide.rules.movement import Walk
from deadreckon.core.games.zombicide.rules.plans import Attack
from deadreckon.core.games.zombicide.rules.routes import (
    DEAFENING,
    heading_of,
    noise_levels,
    ways_of,
)
from deadreckon.core.games.zombicide.rules.routes import is_whole as is_whole
from deadreckon.core.games.zombicide.rules.sight import read_zone, unseen
from deadreckon.core.games.zombicide.rules.spawning import why_that_level
from deadreckon.core.games.zombicide.rules.tokens import active_spawns
from deadreckon.core.games.zombicide.rules.wounds import plan_defence
from deadreckon.core.games.zombicide.sentences.naming import EXPERIENCE as EXPERIENCE
from deadreckon.core.games.zombicide.sentences.naming import edge_named as edge_named
from deadreckon.core.games.zombicide.sentences.naming import token_named
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.grounds import Ground
from deadreckon.core.verbs import Facts, Finding
from deadreckon.core.words import Words
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, names

FACTS: Facts[State] = Facts()


def _zones(zones: Sequence[str], reasons: Iterable[Reason], areas: Iterable[str]) -> Finding:
    """An answer that is a list of zones."""
    return Finding(
        " ".join(zones) or "none", tuple(reasons), areas=tuple(areas), told=Joined(zones)
    )


@FACTS.on("sight SURVIVOR|ZONE [SURVIVOR|ZONE]", "sees", "see", "vue")
def _sight(state: State, words: Words) -> Finding:
    """Whether a figure or zone sees another, and what blocks it; or all that it sees."""
    start = read_zone(state, words)
    seen, board = state.map.sight(start), state.map
    if words.done:
        ranges = Listed(Msg("{zone} at range {n}", zone=zone, n=n) for zone, n in seen.items())
        text = Msg("{zone} sees {ranges}", zone=start, ranges=ranges)
        return _zones(
            sorted(seen), [Reason(play.LOS_STREET, text, cites=(play.LOS_BUILDING,))], seen
        )
    end = read_zone(state, words)
    if end not in seen:
        return Finding("no", (unseen(state, start, end),), areas=(start, end))
    indoors = board.terrain[start].indoors or board.terrain[end].indoors
    rule = play.LOS_LINE if start == end else play.LOS_BUILDING if indoors else play.LOS_STREET
    text = Msg(
        "nothing blocks the straight line from {start} to {end}, at range {n}",
        start=start,
        end=end,
        n=seen[end],
    )
    return Finding("yes", (Reason(rule, text),), areas=(start, end))


def _why_noisy(state: State, zone: str) -> Reason:
    return _reason(noise_of(state, zone))


def _reason(ground: Ground) -> Reason:
    return Reason(ground.rule, ground.text, cites=ground.cites)


@FACTS.on("noise [ZONE]", "bruit")
def _noise(state: State, words: Words) -> Finding:
    """How much noise a zone has, or which zones have most."""
    noise = noise_levels(state)[0]
    if not words.done:
        zone = read_zone(state, words)
        return Finding(
            str(noise.get(zone, 0) % DEAFENING), (_why_noisy(state, zone),), areas=(zone,)
        )
    loudest = [zone for zone in sorted(noise) if noise[zone] == max(noise.values())]
    return _zones(loudest, (_why_noisy(state, zone) for zone in sorted(noise)), loudest)


@FACTS.on("route ZONE [ZOMBIE]", "where", "chemin")
def _route(state: State, words: Words) -> Finding:
    """Where the zombies of a zone go with their next action, and why there."""
    kind = words.maybe(state.content.zombies)
    zone = read_zone(state, words)
    kind = kind or words.maybe(state.content.zombies)
    kinds = [kind] if kind else list(state.zombies_in(zone)) or [next(iter(state.content.zombies))]
    plans = [_next_action(state, zone, each) for each in kinds]
    ends = sorted({end for ways, _ in plans for end in ways})
    reasons = tuple(dict.fromkeys(reason for _, why in plans for reason in why))
    areas = (zone, *(end for end in ends if end != zone and end in state.map.terrain))
    told = Joined(_end_told(state, zone, end) for end in ends)
    return Finding(" ".join(ends), reasons, areas=areas, told=told)


def _end_told(state: State, zone: str, end: str) -> Text:
    if end not in state.map.terrain:
        return Msg("escapes")
    return Msg("stays in {zone}" if end == zone else "goes to {zone}", zone=end)


def _next_action(state: State, zone: str, kind: str) -> tuple[list[str], list[Reason]]:
    """Where one kind ends up, and why, in the order in which an activation settles it."""
    if is_asleep(state, zone):
        text = Msg("the quest leaves this zone out of the activation step")
        return [zone], [Reason(play.QUEST, text)]
    for token in state.tokens:
        if token.zone == zone and (hold := state.edition.tokens[token.kind]).holds:
            text = Msg(
                "the {token} holds those in {zone}", token=token_named(token.kind), zone=zone
            )
            return [zone], [Reason(hold.rule, text)]
    for trait in traits_of(state, kind):
        if trait.leaves and (rule := trait.leaves(state, zone, kind)):
            text = Msg("the {kind} leaves the board, and attacks nobody", kind=Name(kind))
            return ["escapes"], [Reason(rule, text)]
    if victims := state.edition.victims(state, zone):
        text = Msg(
            "zombies in {zone} attack {who}, and so do not move", zone=zone, who=names(victims)
        )
        return [zone], [Reason(fight.ACTIVATION, text)]
    heading = heading_of(state, zone, kind) or state.edition.heading(state, zone)
    return ways_of(state, zone, heading), [*map(_reason, why_there(state, zone, kind, heading))]


@FACTS.on("targets SURVIVOR ZONE [WEAPON]", "hits", "cibles")
def _targets(state: State, words: Words) -> Finding:
    """Who takes an attack's hits, in order, and who takes its misses."""
    survivor = state.survivor(read_survivor(state, words))
    move = Strike.parse(state, survivor.name, words)
    if refused := tuple(move.objections(state, survivor)):
        return Finding("impossible", refused, areas=(move.zone,))
    return targets_of(state, move.plans(state, survivor)[0])


def targets_of(state: State, attack: Attack) -> Finding:
    rule, reached = targeting_rule(state, attack), list[str]()
    reasons = [Reason(fight.COMBAT_ROLL, _pool(attack))]
    if attack.warded:
        reasons.append(
            Reason(
                attack.warded.rule,
                Msg("no hit kills: {why}", why=Name(attack.warded.name, "source")),
            )
        )
    for group in () if attack.warded else target_groups(state, attack.zone, attack.aims_freely):
        tough = [kind for kind in group if state.content.zombies[kind].toughness > attack.damage]
        if killable := [kind for kind in group if kind not in tough]:
            text = Msg(
                "hits then go to {kinds}" if reached else "hits go to {kinds}",
                kinds=names(killable, "or"),
            )
            text = Msg("{hits}, as the player chooses", hits=text) if killable[1:] else text
            reasons.append(Reason(rule, text))
            reached += killable
        if tough:
            text = Msg(
                "damage {damage} cannot kill the {kinds}"
                if attack.aims_freely
                else "damage {damage} cannot kill the {kinds}, and no hit gets past it",
                damage=attack.damage,
                kinds=names(tough, "or"),
            )
            reasons.append(Reason(fight.COMBAT_DAMAGE, text, cites=(rule,)))
            break
    for name, spared in in_line_of_fire(state, attack).items() if attack.kind != "melee" else ():
        if spared:
            reasons.append(
                Reason(
                    spared.rule,
                    Msg(
                        "misses spare {who} ({by})", who=Name(name), by=Name(spared.name, "source")
                    ),
                )
            )
        else:
            text = Msg(
                "each miss can hit {who}, for {n:# wound|# wounds}", who=Name(name), n=attack.damage
            )
            reasons.append(Reason(fight.FRIENDLY_FIRE, text))
    return Finding(
        " ".join(reached) or "none", tuple(reasons), areas=(attack.zone,), told=names(reached, "")
    )


def _pool(attack: Attack) -> Text:
    return Msg(
        "{card} rolls {n:# die|# dice}, hitting on {target}+ for damage {damage}",
        card=Name(attack.weapon, "weapon"),
        n=attack.dice,
        target=attack.target,
        damage=attack.damage,
    )


def _modified(modifier: Modifier) -> Reason:
    change = Joined([Name(modifier.what, "modifier"), f"{modifier.amount:+}"])
    return Reason(modifier.rule, Joined([Name(modifier.source, "source"), change], ": "))


@FACTS.on("dice SURVIVOR ZONE [WEAPON]", "dés")
def _dice(state: State, words: Words) -> Finding:
    """How many dice an attack rolls, and where each comes from."""
    survivor = state.survivor(read_survivor(state, words))
    move = Strike.parse(state, survivor.name, words)
    if refused := tuple(move.objections(state, survivor)):
        return Finding("impossible", refused, areas=(move.zone,))
    attack = move.plans(state, survivor)[0]
    reasons = [_modified(each) for each in attack.modifiers]
    reasons += map(_reason, why_those_hits(attack))
    for each in kit_of(state, survivor).abilities if attack.card.dual else ():
        if each.pairs and each.pairs(attack.card):
            text = Msg(
                "{skill} adds nothing: {card} is dual already",
                skill=Name(each.name),
                card=Name(attack.weapon),
            )
            reasons.append(Reason(each.rule, text))
    return Finding(str(attack.dice), (*reasons, Reason(fight.COMBAT_ROLL, _pool(attack))))


@FACTS.on("armour SURVIVOR [ZOMBIE]", "armor", "armure")
def _armour(state: State, words: Words) -> Finding:
    """What a survivor needs to roll against a hit, and with which re-rolls."""
    survivor = state.survivor(read_survivor(state, words))
    kind = "" if words.done else words.name(state.content.zombies, "zombie")
    defence = plan_defence(state, survivor, kind, False)
    if defence.immune:
        return Finding(
            "immune",
            (Reason(defence.immune.rule, Msg("{kind:a} deals no wounds", kind=Name(kind))),),
        )
    if kind and (rule := state.edition.pierces(state, kind)):
        return Finding(
            "none",
            (Reason(rule, Msg("the {kind}'s wounds allow no armour roll", kind=Name(kind))),),
        )
    if defence.worn is None:
        return Finding(
            "none", (Reason(fight.ARMOUR, Msg("{who} wears no armour", who=survivor.name)),)
        )
    reasons = [
        Reason(
            defence.worn.rule,
            Msg(
                "{source} saves on {n}+", source=Name(defence.worn.name, "source"), n=defence.armour
            ),
        )
    ]
    reasons += [_modified(each) for each in defence.modifiers]
    reasons += [
        Reason(each.rule, Msg("{skill} gives one re-roll", skill=Name(each.name)))
        for each in defence.rerolls
    ]
    return Finding(f"{defence.target}+", tuple(reasons))


@FACTS.on("actions SURVIVOR")
def _actions(state: State, words: Words) -> Finding:
    """How many actions a survivor has left in their turn, and which free ones."""
    survivor = state.survivor(read_survivor(state, words))
    turn = state.turn_of(survivor.name)
    text = Msg(
        "a turn has {n} actions, and {who} has spent {spent}",
        n=ACTIONS,
        who=survivor.name,
        spent=turn.spent,
    )
    reasons = [Reason(play.BUDGET, text)]
    for each in kit_of(state, survivor).abilities:
        if each.actions:
            reasons.append(
                Reason(
                    each.rule,
                    Msg("{skill} adds {actions}", skill=Name(each.name), actions=each.actions),
                )
            )
        elif each.free and each.name not in turn.used:
            text = Msg(
                "one {kinds} action is free from a zone of {ground}"
                if each.free_on
                else "one {kinds} action is free",
                kinds=Listed((Name(kind, "action") for kind in each.free), "or"),
                ground=Name(each.free_on),
            )
            reasons.append(Reason(each.rule, text))
    return Finding(str(actions_left(state, survivor)), tuple(reasons))


@FACTS.on("cost SURVIVOR ZONE...", "coût")
def _cost(state: State, words: Words) -> Finding:
    """How many actions one move costs a survivor."""
    survivor = state.survivor(read_survivor(state, words))
    move = Walk.parse(state, survivor.name, words)
    areas = (survivor.zone, *move.path)
    if barred := tuple(move.objections(state, survivor)):
        return Finding("impossible", barred, areas=areas)
    price = move.price(state, survivor)
    extras = (
        Reason(m.rule, Joined([Name(m.source, "source"), f"{m.amount:+}"], ": "))
        for m in price.modifiers
    )
    return Finding(
        str(price.cost), (Reason(price.rule, Msg("a move costs 1")), *extras), areas=areas
    )


@FACTS.on("danger", "niveau")
def _danger(state: State, words: Words) -> Finding:
    """The level at which zombie cards are read."""
    nobody = Reason(state.edition.spawn_rule, Msg("no survivor is on the board"))
    return Finding(state.danger(), tuple(map(_reason, why_that_level(state))) or (nobody,))


@FACTS.on("enemy-phase", "zombie-phase", "zombies")
def _enemy_phase(state: State, words: Words) -> Finding:
    """What happens if the zombies' phase runs now."""
    count = sum(state.crowd(zone) for zone in state.infested())
    reason = Reason(fight.ACTIVATION, Msg("attacks come first, then moves, then the spawn step"))
    told = Msg("{n:# zombie|# zombies} to activate", n=count)
    answer = f"{count} zombie{'s' * (count != 1)} to activate"
    return Finding(answer, (reason,), suppose=("phase zombies",), told=told)


@FACTS.on("spawn-step", "invasion")
def _spawn_step(state: State, words: Words) -> Finding:
    """What happens if the spawn step runs now."""
    count = len(active_spawns(state))
    reason = Reason(
        state.edition.spawn_rule,
        Msg("each active token draws a card, read at {level}", level=Name(state.danger())),
    )
    told = Msg("{n:# card|# cards} to draw", n=count)
    answer = f"{count} card{'s' * (count != 1)} to draw"
    return Finding(answer, (reason,), suppose=("phase spawn",), told=told)
