"""How each Zombicide event changes the state."""

from msgspec import UNSET

from deadreckon.core.games.zombicide.board.geometry import Board
from deadreckon.core.games.zombicide.state import Arranging, State, Survivor, Token, Turn
from deadreckon.core.reducers import Reducers
from deadreckon.core.state import adjust
from deadreckon.events import kernel
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event

_EXPLAINING = (
    ev.ActivationIgnored,
    ev.AttackDeclared,
    ev.AttackScored,
    ev.DoorResisted,
    ev.EnchantmentCast,
    ev.FiguresRanOut,
    ev.FireLit,
    ev.HitsLost,
    ev.SpawnCardRead,
    ev.SpawnSkipped,
    ev.SurvivorSpared,
    ev.WoundsAvoided,
    ev.ZombiesActivated,
    ev.ZombiesAttacked,
    ev.ZombiesStayed,
)
LEAVING_KITS: frozenset[type[Event]] = frozenset(
    (
        *_EXPLAINING,
        *(kernel.CardDrawn, kernel.CardDiscarded, kernel.DiceRolled, kernel.RoundBegan),
        *(ev.PhaseBegan, ev.FirstPlayerChosen, ev.RoundCleared, ev.TurnBegan, ev.TurnEnded),
        *(ev.ActionSpent, ev.ArrangingBegan, ev.SkillUsed, ev.NoiseMade, ev.SurvivorWounded),
        *(ev.ZombiesMoved, ev.ZombiesSpawned, ev.ZombiesPlaced, ev.ZombiesKilled),
    )
)
"""The common events that change no survivor's skills, cards, statuses or company."""

REDUCERS: Reducers[State] = Reducers()
REDUCERS.ignore(*_EXPLAINING)
on = REDUCERS.on


def shift(state: State, zone: str, kind: str, change: int) -> None:
    """Change how many of a kind stand in a zone."""
    here = state.zombies.get(zone)
    if here is None:
        here = state.zombies[zone] = {}
    if (count := here.get(kind, 0) + change) > 0:
        here[kind] = count
        return
    here.pop(kind, None)
    if not here:
        del state.zombies[zone]


def supply(state: State, zone: str, kind: str, change: int) -> None:
    """Bring figures from the reserve, or send them back."""
    shift(state, zone, kind, change)
    adjust(state.in_use, kind, change)


@on(ev.BoardLaid)
def _board_laid(state: State, event: ev.BoardLaid) -> None:
    state.board = Board(event.rows, event.terrain, event.edges)
    state.opened, state.tiles = [], event.tiles or UNSET


@on(ev.EdgeChanged)
def _edge_changed(state: State, event: ev.EdgeChanged) -> None:
    state.board = state.board.with_edge(event.a, event.b, event.kind, event.colour)


@on(ev.TerrainChanged)
def _terrain_changed(state: State, event: ev.TerrainChanged) -> None:
    state.board = state.board.with_terrain(event.zone, event.kind)


@on(ev.DoorOpened)
def _door_opened(state: State, event: ev.DoorOpened) -> None:
    state.board = state.board.with_edge(event.zone, event.beyond, event.kind)


@on(ev.BuildingOpened)
def _building_opened(state: State, event: ev.BuildingOpened) -> None:
    state.opened = sorted({*state.opened, *event.rooms})


@on(ev.TokenPlaced)
def _token_placed(state: State, event: ev.TokenPlaced) -> None:
    state.tokens.append(Token(event.token, event.zone, event.colour, event.state))


@on(ev.TokenRemoved)
def _token_removed(state: State, event: ev.TokenRemoved) -> None:
    token = Token(event.token, event.zone, event.colour, event.state)
    if token in state.tokens:
        state.tokens.remove(token)


@on(ev.TokenChanged)
def _token_changed(state: State, event: ev.TokenChanged) -> None:
    token = Token(event.token, event.zone, event.colour, event.state)
    if token in state.tokens:
        changed = Token(event.token, event.to_zone, event.colour, event.to_state)
        state.tokens[state.tokens.index(token)] = changed


@on(ev.NoiseMade)
def _noise_made(state: State, event: ev.NoiseMade) -> None:
    adjust(state.noise, event.zone, event.tokens - state.noise.get(event.zone, 0))
    if turn := state.turn_under_way(event.survivor):
        turn.used.append("noise")


@on(ev.PhaseBegan)
def _phase_began(state: State, event: ev.PhaseBegan) -> None:
    state.phase = event.phase
    state.turns = []
    state.done = []


@on(ev.FirstPlayerChosen)
def _first_player(state: State, event: ev.FirstPlayerChosen) -> None:
    state.first_player = event.seat


@on(ev.RoundCleared)
def _round_cleared(state: State, event: ev.RoundCleared) -> None:
    state.noise = {}
    state.killers = []
    state.just_fell = False


@on(ev.TurnBegan)
def _turn_began(state: State, event: ev.TurnBegan) -> None:
    state.turns.append(Turn(event.survivor, event.extra))
    state.just_fell = False


@on(ev.TurnEnded)
def _turn_ended(state: State, event: ev.TurnEnded) -> None:
    state.survivor(event.survivor).gifts = 0
    if state.turns and not state.turns.pop().extra and event.survivor not in state.done:
        state.done.append(event.survivor)


@on(ev.ActionSpent)
def _action_spent(state: State, event: ev.ActionSpent) -> None:
    state.just_fell = False
    if (turn := state.turn_under_way(event.survivor)) is None:
        return
    turn.spent = event.spent
    turn.used.append(event.action)
    turn.used.extend(event.free)
    if event.once:
        turn.used.append(event.once)
    turn.granted = list(event.granted)
    turn.arranging = None


@on(ev.ActionGranted)
def _action_granted(state: State, event: ev.ActionGranted) -> None:
    if turn := state.turn_under_way(event.survivor):
        turn.granted.append(event.skill)


@on(ev.ActionGiven)
def _action_given(state: State, event: ev.ActionGiven) -> None:
    state.survivor(event.survivor).gifts = event.gifts


@on(ev.ArrangingBegan)
def _arranging(state: State, event: ev.ArrangingBegan) -> None:
    if turn := state.turn_under_way(event.survivor):
        turn.arranging = Arranging(event.trade, event.partner)


@on(ev.TurnSet)
def _turn_set(state: State, event: ev.TurnSet) -> None:
    turn = Turn(event.survivor, False, event.spent, list(event.used), list(event.granted))
    state.turns = [turn] if event.survivor else []
    state.done = [name for name in state.done if name != event.survivor]


@on(ev.TurnsTaken)
def _turns_taken(state: State, event: ev.TurnsTaken) -> None:
    state.done = list(event.survivors)
    state.turns = [turn for turn in state.turns if turn.survivor not in event.survivors]


@on(ev.SurvivorPlaced)
def _survivor_placed(state: State, event: ev.SurvivorPlaced) -> None:
    if event.survivor not in state.names():
        state.survivors.append(Survivor(event.survivor, event.zone))
    survivor = state.survivor(event.survivor)
    survivor.zone, survivor.fate = event.zone, ""


@on(ev.SheetSet)
def _sheet_set(state: State, event: ev.SheetSet) -> None:
    survivor = state.survivor(event.survivor)
    survivor.wounds, survivor.xp, survivor.level = event.wounds, event.xp, event.level
    survivor.skills = list(event.skills)


@on(ev.TokensCarried)
def _tokens_carried(state: State, event: ev.TokensCarried) -> None:
    survivor = state.survivor(event.survivor)
    counts = {**(survivor.carried or {}), event.token: event.count}
    survivor.carried = {token: n for token, n in sorted(counts.items()) if n > 0} or UNSET


@on(ev.SurvivorMoved)
def _survivor_moved(state: State, event: ev.SurvivorMoved) -> None:
    state.survivor(event.survivor).zone = event.zone


@on(ev.SurvivorLeft)
def _survivor_left(state: State, event: ev.SurvivorLeft) -> None:
    state.survivor(event.survivor).fate = event.fate
    state.just_fell = False


@on(ev.SurvivorWounded)
def _wounded(state: State, event: ev.SurvivorWounded) -> None:
    state.survivor(event.survivor).wounds = event.wounds


@on(ev.SurvivorHealed)
def _healed(state: State, event: ev.SurvivorHealed) -> None:
    state.survivor(event.survivor).wounds = event.wounds


@on(ev.SurvivorDied)
def _died(state: State, event: ev.SurvivorDied) -> None:
    state.survivor(event.survivor).fate = "dead"
    state.just_fell = True


@on(ev.ExperienceGained)
def _experience(state: State, event: ev.ExperienceGained) -> None:
    state.survivor(event.survivor).xp = event.xp


@on(ev.LevelReached)
def _level_reached(state: State, event: ev.LevelReached) -> None:
    survivor = state.survivor(event.survivor)
    survivor.level = event.level
    survivor.skills += event.skills


@on(ev.SkillUsed)
def _skill_used(state: State, event: ev.SkillUsed) -> None:
    if turn := state.turn_under_way(event.survivor):
        turn.used.append(event.skill)


@on(ev.StatusGained)
def _status_gained(state: State, event: ev.StatusGained) -> None:
    state.survivor(event.survivor).statuses[event.status] = event.until


@on(ev.StatusLost)
def _status_lost(state: State, event: ev.StatusLost) -> None:
    state.survivor(event.survivor).statuses.pop(event.status, None)


@on(ev.CardGained)
def _card_gained(state: State, event: ev.CardGained) -> None:
    state.survivor(event.survivor).slot(event.slot).append(event.card)
    if event.out_of:
        state.piles[event.out_of].take(event.card)


def _take_out(survivor: Survivor, card: str, slot: str) -> bool:
    """Remove a card, and say whether it was a weapon that is still to reload."""
    if card in survivor.slot(slot):
        survivor.slot(slot).remove(card)
    empty = survivor.empty.count(card) > survivor.cards.count(card)
    if empty:
        survivor.empty.remove(card)
    return empty


@on(ev.CardLost)
def _card_lost(state: State, event: ev.CardLost) -> None:
    _take_out(state.survivor(event.survivor), event.card, event.slot)
    state.piles[event.pile].discard(event.card)


@on(ev.CardMoved)
def _card_moved(state: State, event: ev.CardMoved) -> None:
    receiver = state.survivor(event.to)
    if _take_out(state.survivor(event.survivor), event.card, event.slot):
        receiver.empty.append(event.card)
    receiver.slot(event.to_slot).append(event.card)


@on(ev.WeaponEmptied)
def _emptied(state: State, event: ev.WeaponEmptied) -> None:
    survivor = state.survivor(event.survivor)
    survivor.empty += [event.weapon] * min(event.count, len(survivor.cards))


@on(ev.WeaponReloaded)
def _reloaded(state: State, event: ev.WeaponReloaded) -> None:
    survivor = state.survivor(event.survivor)
    survivor.empty = [card for card in survivor.empty if card != event.weapon]


@on(ev.ZombiesKilled)
def _killed(state: State, event: ev.ZombiesKilled) -> None:
    supply(state, event.zone, event.zombie, -event.count)
    adjust(state.counts, f"killed-{event.zombie}", event.count)
    if event.survivor not in state.killers and event.survivor in state.names():
        state.killers.append(event.survivor)


@on(ev.ZombiesSpawned)
def _spawned(state: State, event: ev.ZombiesSpawned) -> None:
    supply(state, event.zone, event.zombie, event.count)


@on(ev.ZombiesPlaced)
def _placed(state: State, event: ev.ZombiesPlaced) -> None:
    supply(state, event.zone, event.zombie, event.count)


@on(ev.ZombiesRemoved)
def _removed(state: State, event: ev.ZombiesRemoved) -> None:
    supply(state, event.zone, event.zombie, -event.count)


@on(ev.ZombiesMoved)
def _zombies_moved(state: State, event: ev.ZombiesMoved) -> None:
    shift(state, event.start, event.zombie, -event.count)
    shift(state, event.zone, event.zombie, event.count)


@on(ev.NecromancerEscaped)
def _escaped(state: State, event: ev.NecromancerEscaped) -> None:
    supply(state, event.zone, event.zombie, -1)
    adjust(state.counts, f"escaped-{event.zombie}", 1)


@on(ev.QuestSet)
def _quest_set(state: State, event: ev.QuestSet) -> None:
    state.goals, state.ordered = list(event.goals), event.ordered
    state.defeats, state.specials = list(event.defeats), list(event.specials)


@on(ev.GoalMet)
def _goal_met(state: State, event: ev.GoalMet) -> None:
    state.goals = state.goals[1:]


@on(ev.SpecialFired)
def _special_fired(state: State, event: ev.SpecialFired) -> None:
    if event.special.once and event.special in state.specials:
        state.specials.remove(event.special)


@on(ev.ObjectiveTaken)
def _objective_taken(state: State, event: ev.ObjectiveTaken) -> None:
    adjust(state.counts, f"taken-{event.colour}", 1)


@on(ev.Counted)
def _counted(state: State, event: ev.Counted) -> None:
    adjust(state.counts, event.name, event.value - state.counts.get(event.name, 0))


@on(ev.KillsRecalled)
def _kills_recalled(state: State, event: ev.KillsRecalled) -> None:
    state.killers = list(event.survivors)


@on(ev.FallRecalled)
def _fall_recalled(state: State, event: ev.FallRecalled) -> None:
    state.just_fell = True
