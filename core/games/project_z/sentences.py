"""Project Z's events in words."""

from collections.abc import Iterable

from deadreckon.core.games.project_z.board.geometry import located
from deadreckon.core.games.project_z.board.lengths import Inches
from deadreckon.core.games.project_z.catalogue.quotes import harm
from deadreckon.core.games.project_z.rules.aiming import itemised
from deadreckon.core.games.project_z.rules.reading import crossing
from deadreckon.core.games.project_z.rules.zombies import staying
from deadreckon.core.games.project_z.state import ACTIONS, ANY, DEPLOYMENT, RESERVE, SHOOTING
from deadreckon.core.sentences import DETAIL, FATE, RESULT, ROUTINE, Sentences
from deadreckon.events import project_z as ev
from deadreckon.events.kernel import DiceRolled
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, names
from deadreckon.events.project_z import ZOMBIES

SENTENCES = Sentences()
on = SENTENCES.on
SENTENCES.weigh(ROUTINE, ev.PhaseBegan, ev.GritChanged, ev.RealCardsDrawn, ev.RerollBought)
SENTENCES.weigh(DETAIL, ev.ShotFired, ev.BlastCaught, ev.NoDiceRolled, ev.HitAdded, ev.CardPlayed)
SENTENCES.weigh(DETAIL, ev.ModelEngaged, ev.AttackMade, ev.InitiativeTied, ev.WeaponUsed)
SENTENCES.weigh(RESULT, ev.ModelShocked, ev.ModelUnharmed, ev.ModelMoved, ev.ZombieArrived)
SENTENCES.weigh(RESULT, ev.LootTaken, ev.ModelLeft, ev.Scored)
SENTENCES.weigh(FATE, ev.ModelKilled)
SENTENCES.templates(
    {
        ev.LootRemoved: "{loot} is removed.",
        ev.OrderSet: "The order of initiative is {order}.",
        ev.WindowOpened: "",
        ev.ModelRecovered: "{model} stands up.",
        ev.WeaponUsed: "{model} uses up the {weapon}.",
        ev.CardKept: "",
        ev.EntriesEscalated: "Every Entry Point escalates.",
        ev.LootTaken: "{model} takes {loot}.",
        ev.LootDropped: "{model} drops {loot}.",
        ev.ModelLeft: "{model} leaves the table.",
    }
)


def stats_words(stats: ev.Stats) -> Text:
    return Msg(
        "Move {move}, Resilience {resilience}, Melee {melee:+}, Shooting {shooting:+}",
        move=Inches(stats.move),
        resilience=stats.resilience,
        melee=stats.melee,
        shooting=stats.shooting,
    )


def _stopped(*clauses: Text, between: str = ", ") -> Text:
    return Joined([Joined(clauses, between), "."], "")


def _faces(faces: Iterable[object], last: str = "") -> Text:
    return Listed((Name(str(face), "face") for face in faces), last)


@on(ev.BoardSet)
def _board(event: ev.BoardSet) -> Text:
    return Msg("{change}.", change=Name(event.change, "change"))


@on(ev.HitAdded)
def _hit_added(event: ev.HitAdded) -> Text:
    return Msg(
        "{model} has +1 Hit for {source}.",
        model=Name(event.model),
        source=Name(event.source, "source"),
    )


@on(DiceRolled)
def _rolled(event: DiceRolled) -> Text:
    sources = event.modifiers
    plain = len(sources) < 2 and event.purpose in ("damage", "re-roll", "arrivals")
    return Msg(
        "{who} rolls {n:# die|# dice} for {purpose:the} ({sources}): {faces}."
        if sources and not plain
        else "{who} rolls {n:# die|# dice} for {purpose:the}: {faces}.",
        who=Name(event.by),
        n=len(event.faces),
        purpose=Name(event.purpose, "purpose"),
        sources=itemised(sources),
        faces=_faces(event.faces),
    )


@on(ev.NoDiceRolled)
def _no_dice(event: ev.NoDiceRolled) -> Text:
    return Msg(
        "{model} has no dice for {purpose:the} ({sources}).",
        model=Name(event.model),
        purpose=Name(event.purpose, "purpose"),
        sources=itemised(event.modifiers),
    )


@on(ev.TeamSet)
def _team(event: ev.TeamSet) -> Text:
    return Msg(
        "Team {team} has {grit} Grit and {score:# point|# points}."
        if event.score
        else "Team {team} has {grit} Grit.",
        team=Name(event.team),
        grit=event.grit,
        score=event.score,
    )


@on(ev.HandSet)
def _hand(event: ev.HandSet) -> Text:
    cards: list[Text] = [*map(Name, event.cards)]
    cards = cards or [Msg("cards that others cannot see")] * bool(event.secret)
    cards += [Msg("{n:# real card|# real cards}", n=event.unseen)] * bool(event.unseen)
    return Msg(
        "Team {team} holds {cards}." if cards else "Team {team} holds no card.",
        team=Name(event.team),
        cards=Listed(cards),
    )


@on(ev.ModelPlaced)
def _placed(event: ev.ModelPlaced) -> Text:
    who: Text = Name(event.stats.profile)
    if event.team != ZOMBIES:
        who = Msg("{profile} of {team}", profile=who, team=Name(event.team))
    if event.carries:
        who = Msg("{who} with {weapons}", who=who, weapons=names(event.carries))
    status: Text = Msg("in reserve") if event.status == RESERVE else Name(event.status)
    notes = [
        Msg("{status} at {point}", status=status, point=located(event.at)) if event.at else status
    ]
    notes += [Msg("holding {n:# Ammo marker|# Ammo markers}", n=event.markers)] * bool(
        event.markers
    )
    notes += [Msg("in cover")] * bool(event.cover) + [Msg("on high ground")] * bool(event.high)
    return Msg("{model}, {who}, is {notes}.", model=Name(event.model), who=who, notes=Listed(notes))


@on(ev.Measured)
def _measured(event: ev.Measured) -> Text:
    measure, facts = event.measure, list[Text]()
    if measure.range is not None:
        facts.append(Inches(measure.range) if measure.range else Msg("contact"))
    if measure.obstacles is not None:
        facts.append(
            Msg(
                "{n:# obstacle|# obstacles} (touched by {models})"
                if measure.touching
                else "{n:# obstacle|# obstacles}",
                n=measure.obstacles,
                models=names(measure.touching),
            )
        )
    if measure.sight is not None:
        facts.append(Msg("in sight" if measure.sight else "out of sight"))
    a, b = map(Name, event.between)
    return Msg("Measured from {a} to {b}: {facts}.", a=a, b=b, facts=Listed(facts, ""))


@on(ev.LootPlaced)
def _loot(event: ev.LootPlaced) -> Text:
    loot = Name(event.loot)
    if event.holder:
        return Msg("{loot} is held by {model}.", loot=loot, model=Name(event.holder))
    if event.at:
        return Msg("{loot} lies at {point}.", loot=loot, point=located(event.at))
    return Msg("{loot} lies loose.", loot=loot)


@on(ev.ActedSet)
def _acted(event: ev.ActedSet) -> Text:
    return Msg(
        "Already done in this sub-phase: {models}.", models=names(event.models) or Msg("nobody")
    )


@on(ev.PhaseBegan)
def _phase(event: ev.PhaseBegan) -> Text:
    if (event.phase, event.side) == (SHOOTING, ZOMBIES):
        return Msg("The zombies do not shoot.")
    if event.phase in (*ACTIONS, DEPLOYMENT):
        return Msg("{phase:cap}: {side}.", phase=Name(event.phase), side=Name(event.side))
    return "" if event.phase == ANY else Msg("{phase:cap}.", phase=Name(event.phase))


@on(ev.InitiativeTied)
def _tied(event: ev.InitiativeTied) -> Text:
    return Msg(
        "{teams} tie on {n:# Hit|# Hits}, and roll again.", teams=names(event.teams), n=event.hits
    )


@on(ev.InitiativeDecided)
def _decided(event: ev.InitiativeDecided) -> Text:
    return Msg(
        "The Active player is {team}, then {others}."
        if event.order[2:]
        else "The Active player is {team}.",
        team=Name(event.order[0]),
        others=names(event.order[1:]),
    )


@on(ev.ModelDeployed)
def _deployed(event: ev.ModelDeployed) -> Text:
    return Msg("{model} deploys at {point}.", model=Name(event.model), point=located(event.at))


@on(ev.ModelMoved)
def _moved(event: ev.ModelMoved) -> Text:
    goal, end = Name(event.toward), located(event.path[-1]) if event.path else ""
    said = {"model": Name(event.model), "distance": Inches(event.distance)}
    if event.toward and event.team == ZOMBIES:
        moves = Msg(
            "{model} moves {distance} toward {goal} to {point}"
            if end
            else "{model} moves {distance} toward {goal}",
            goal=goal,
            point=end,
            **said,
        )
    else:
        moves = Msg(
            "{model} moves {distance} to {point}" if end else "{model} moves {distance}",
            point=end,
            **said,
        )
    across = Msg("across {pieces}", pieces=crossing(event.crossed)) if event.crossed else ""
    left = (
        ""
        if event.gap is None
        else Msg("and is {gap} from {goal}", gap=Inches(event.gap), goal=goal)
    )
    return _stopped(moves, across, left)


@on(ev.ZombieStayed)
def _stayed(event: ev.ZombieStayed) -> Text:
    return _stopped(staying(event.model, event.cause, event.prey))


@on(ev.ShotFired)
def _fired(event: ev.ShotFired) -> Text:
    return Msg(
        "{model} shoots at {target} with {weapon} (range {reach})."
        if event.range is None
        else "{model} shoots at {target}, {distance} away, with {weapon} (range {reach}).",
        model=Name(event.model),
        target=Name(event.target),
        distance=Inches(event.range or 0),
        weapon=names((event.weapon, *event.fitted)),
        reach=Inches(event.reach),
    )


@on(ev.RerollBought)
def _reroll(event: ev.RerollBought) -> Text:
    return Msg(
        "{model} picks up {faces}.", model=Name(event.model), faces=_faces(event.faces, "and")
    )


@on(ev.BlastCaught)
def _caught(event: ev.BlastCaught) -> Text:
    return Msg(
        "The blast catches {model}, {gap} from {centre}.",
        model=Name(event.model),
        gap=Inches(event.gap),
        centre=Name(event.centre),
    )


@on(ev.ShotResolved)
def _shot(event: ev.ShotResolved) -> Text:
    dice = Msg(
        "{attack:# Hit|# Hits} against {defence:# Defence|# Defences}",
        attack=event.attack,
        defence=event.defence,
    )
    return _stopped(dice, _hits_on(event.target, event.hits), between=": ")


def _hits_on(model: str, hits: int) -> Text:
    return Msg(
        "{n:# hit|# hits} on {model}" if hits else "no hit on {model}", n=hits, model=Name(model)
    )


@on(ev.ModelEngaged)
def _engaged(event: ev.ModelEngaged) -> Text:
    engages = Msg(
        "{model} engages {target} from {gap}" if event.gap else "{model} engages {target}",
        model=Name(event.model),
        target=Name(event.target),
        gap=Inches(event.gap),
    )
    return _stopped(engages, Msg("moving to {point}", point=located(event.at)) if event.at else "")


@on(ev.AttackMade)
def _attack(event: ev.AttackMade) -> Text:
    return Msg(
        "{model} finishes off {target}, who is Shocked: no dice are rolled."
        if event.finishing
        else "{model} attacks {target} with {weapon}.",
        model=Name(event.model),
        target=Name(event.target),
        weapon=Name(event.weapon),
    )


@on(ev.FightResolved)
def _fight(event: ev.FightResolved) -> Text:
    hits, loser = (event.hits, event.target) if event.hits else (event.hits_taken, event.model)
    dice = Msg(
        "{model} has {attack:# Hit|# Hits} and {target} {defence:# Hit|# Hits}",
        model=Name(event.model),
        attack=event.attack,
        target=Name(event.target),
        defence=event.defence,
    )
    result = _hits_on(loser, hits) if hits else Msg("a tie, which does nothing")
    return _stopped(dice, result, between=": ")


def _harmed(event: ev.ModelUnharmed | ev.ModelShocked | ev.ModelKilled, fate: Text) -> Text:
    results = Listed((harm(*each) for each in event.results), "")
    return Msg("{results:cap}: {fate}.", results=results, fate=fate) if results else _stopped(fate)


@on(ev.ModelUnharmed)
def _unharmed(event: ev.ModelUnharmed) -> Text:
    return _harmed(event, Msg("{model} is no worse off", model=Name(event.model)))


@on(ev.ModelShocked)
def _shocked(event: ev.ModelShocked) -> Text:
    return _harmed(event, Msg("{model} is Shocked", model=Name(event.model)))


@on(ev.ModelKilled)
def _killed(event: ev.ModelKilled) -> Text:
    model = Name(event.model)
    if not event.results:
        return Msg("{model} is killed.", model=model)
    twice = all(result != "killed" for _, result in event.results)
    return _harmed(
        event,
        Msg(
            "{model} is Shocked twice, and so killed" if twice else "{model} is killed", model=model
        ),
    )


@on(ev.MarkersChanged)
def _markers(event: ev.MarkersChanged) -> Text:
    change = Msg(
        "{model} gains {n:# Ammo marker|# Ammo markers}"
        if event.change > 0
        else "{model} sheds {n:# Ammo marker|# Ammo markers}",
        model=Name(event.model),
        n=abs(event.change),
    )
    return _stopped(
        change, Msg("and holds {n}" if event.markers else "and holds none", n=event.markers)
    )


@on(ev.RealCardsDrawn)
def _real_cards(event: ev.RealCardsDrawn) -> Text:
    return Msg(
        "Team {team} draws {n:# real card|# real cards}.", team=Name(event.team), n=event.count
    )


@on(ev.CardPlayed)
def _played(event: ev.CardPlayed) -> Text:
    return Msg(
        "Team {team} plays {card} for {model}: {effect}."
        if event.model
        else "Team {team} plays {card}: {effect}.",
        team=Name(event.team),
        card=Name(event.card),
        model=Name(event.model),
        effect=Name(event.effect, "effect"),
    )


@on(ev.GritChanged)
def _grit(event: ev.GritChanged) -> Text:
    return Msg(
        "Team {team} gains {n} Grit, and has {grit}."
        if event.change > 0
        else "Team {team} spends {n} Grit, and has {grit}.",
        team=Name(event.team),
        n=abs(event.change),
        grit=event.grit,
    )


@on(ev.ZombieArrived)
def _arrived(event: ev.ZombieArrived) -> Text:
    return Msg(
        "{model} arrives by {entry}, at {point}.",
        model=Name(event.model),
        entry=Name(event.entry),
        point=located(event.at),
    )


@on(ev.ZombiesLost)
def _lost(event: ev.ZombiesLost) -> Text:
    return Msg(
        "{n:# zombie|# zombies} cannot arrive by {entry}: there is no room."
        if event.cause == "no-room"
        else "{n:# zombie|# zombies} cannot arrive by {entry}: every zombie is on the table.",
        n=event.count,
        entry=Name(event.entry),
    )


@on(ev.Scored)
def _scored(event: ev.Scored) -> Text:
    return Msg(
        "Team {team} scores {n} for {cause}, and has {score}.",
        team=Name(event.team),
        n=event.points,
        cause=Name(event.cause, "score"),
        score=event.score,
    )
