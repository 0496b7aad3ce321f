"""The grounds of a heading: what draws zombies, the zones that lost, and the way there."""

from collections.abc import Iterator

from deadreckon.core.games.zombicide.board.terrain import PLANNED
from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.catalogue.play import NOISE_TOTAL
from deadreckon.core.games.zombicide.rules.plans import Heading
from deadreckon.core.games.zombicide.rules.routes import (
    LOUD,
    SURVIVORS,
    TOKENS,
    is_whole,
    noise_levels,
    noises,
    ways_of,
)
from deadreckon.core.games.zombicide.rules.tokens import HIS
from deadreckon.core.games.zombicide.sentences.naming import edge_named
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.grounds import Ground
from deadreckon.events.message import Count, Joined, Listed, Msg, Name, Text

_RIVALS_TOLD = 2


def why_there(state: State, zone: str, kind: str, heading: Heading) -> Iterator[Ground]:
    """Why a kind of zombie makes for where it does, and why by those steps."""
    if heading.shut:
        text = Msg("no open way leads to {zones}", zones=Listed(heading.shut, "or"))
        yield Ground(state.edition.target_rule, text)
    if heading.why == "exit":
        yield from _not_by_his_own(state, zone, heading)
    for step in heading.steps:
        if stop := state.map.stopped_by(heading.mover, zone, step):
            text = Msg(
                "the shortest route is by {zone}, but {edge:a} bars it",
                zone=step,
                edge=edge_named(stop),
            )
            if state.map.between(zone, step).opens_to:
                text = Msg("zombies do not open the door to {zone}", zone=step)
            rule = state.edition.edge_rules.get(stop, rules.ZMOVE_PATH)
            yield Ground(rule, text, values=((zone, f"edge-{step}"),))
    yield _lure(state, zone, kind, heading)
    if heading.why == "sight" and heading.rivals:
        yield from _louder_unseen(state, zone, heading)
    if len(ways := ways_of(state, zone, heading)) > 1:
        if is_whole(state, kind):
            text = Msg(
                "the players send the {kind} to {ways}", kind=Name(kind), ways=Listed(ways, "or")
            )
            yield Ground(rules.ZMOVE_WHOLE, text)
        else:
            yield Ground(
                state.edition.split_rule, Msg("the routes by {ways} are equal", ways=Listed(ways))
            )


def _louder_unseen(state: State, zone: str, heading: Heading) -> Iterator[Ground]:
    totals = noise_levels(state)[0]
    unseen = totals.keys() - state.map.sight(zone)
    loudest = max(sorted(unseen), key=totals.__getitem__, default="")
    if loudest and totals[loudest] > totals.get(heading.toward[0], 0):
        noise = noise_of(state, loudest)
        text = Msg("there is more noise out of sight, in {zone}", zone=noise.text)
        yield Ground(heading.rule, text, values=noise.values)


def _not_by_his_own(state: State, zone: str, heading: Heading) -> Iterator[Ground]:
    is_his = any(token.state == HIS for token in state.tokens_of("spawn", zone))
    if is_his and zone not in heading.rivals:
        text = Msg("he cannot leave by {zone}, where he came in", zone=zone)
        yield Ground(heading.rule, text)


def noise_of(state: State, zone: str) -> Ground:
    """`c4: 1 survivor + 3 tokens = 4`."""
    terms = _terms(state, zone)
    said: Text = Joined([_term(source, n) for source, n in terms.items()] or ["0"], " + ")
    if LOUD in terms:
        said = Name(LOUD)
    elif len(terms) > 1:
        said = Joined([said, str(sum(terms.values()))], " = ")
    cites = [state.edition.tokens[k].noise_rule for k in terms if k in state.allies]
    cites += [state.edition.plain_skills[LOUD].rule] if LOUD in terms else []
    values = [(zone, source) for source in terms if source not in (SURVIVORS, LOUD)]
    values += [(each.name, "zone") for each in state.survivors_in(zone)]
    return Ground(
        NOISE_TOTAL, Joined([zone, said], ": "), tuple(filter(None, cites)), tuple(values)
    )


def _terms(state: State, zone: str) -> dict[str, int]:
    terms: dict[str, int] = {}
    for where, source, amount in noises(state):
        if where == zone:
            terms[source] = terms.get(source, 0) + amount
    return terms


def _term(source: str, count: int) -> Text:
    return Msg("{n:# token|# tokens}", n=count) if source == TOKENS else Count(count, source)


def _lure(state: State, zone: str, kind: str, heading: Heading) -> Ground:
    name, zones = Name(kind), Listed(heading.toward, "or")
    if heading.why == "exit":
        text = Msg("steps to the other spawn zones: {zones}", zones=_steps(state, zone, heading))
    elif heading.why == "quest":
        text = Msg(
            "steps to where the quest sends him: {zones}", zones=_steps(state, zone, heading)
        )
    elif heading.why in state.edition.tokens:
        lure, steps = Name(heading.why, "lure"), _steps(state, zone, heading)
        text = Msg("steps to {lure:the-plural}: {zones}", lure=lure, zones=steps)
    elif heading.rivals and heading.why != "no-route":
        return _loudest(state, heading)
    else:
        texts = {
            "sight": Msg("they make for those seen in {zones}, whatever the noise", zones=zones),
            "rooted": Msg("the {kind} never moves", kind=name),
            "arrived": Msg("{zone} is itself the {kind}'s goal", zone=zone, kind=name),
            "no-route": Msg("no route leads from {zone} to {zones}", zone=zone, zones=zones),
            "lure": Msg("they pursue the survivor in {zones} alone", zones=zones),
        }
        text = texts.get(heading.why) or Msg(
            "nothing draws {kind:a} from {zone}", kind=name, zone=zone
        )
    return Ground(heading.rule, text, heading.cites)


def _steps(state: State, zone: str, heading: Heading) -> Text:
    def steps(goal: str) -> int | None:
        found = (state.map.distances(goal, mover).get(zone) for mover in (heading.mover, PLANNED))
        return next((each for each in found if each is not None), None)

    known = sorted((n, goal) for goal in heading.rivals if (n := steps(goal)) is not None)
    return Listed(
        (Msg("{n} to {zone}", n=n, zone=goal) for n, goal in known[: _RIVALS_TOLD + 1]), ""
    )


def _loudest(state: State, heading: Heading) -> Ground:
    totals = {each: sum(_terms(state, each).values()) for each in heading.rivals}
    losers = sorted(totals.keys() - heading.toward, key=lambda each: (-totals[each], each))
    weighed = {each: noise_of(state, each) for each in (*heading.toward, *losers)}
    first, *others = weighed
    said = [weighed[first].text]
    said += [Joined([each, str(totals[each])], ": ") for each in others[:_RIVALS_TOLD]]
    text = Msg(
        "in sight, the most noise is in {zones}"
        if heading.why == "sight"
        else "the most noise is in {zones}"
        if heading.why == "arrived" or heading.shut
        else "nobody is in sight, and the most noise is in {zones}",
        zones=Joined(said, "; "),
    )
    cites = (*heading.cites, *(rule for each in weighed.values() for rule in each.rules))
    values = (value for each in weighed.values() for value in each.values)
    return Ground(heading.rule, text, tuple(dict.fromkeys(cites)), tuple(values))
