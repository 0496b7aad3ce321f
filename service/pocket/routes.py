"""What the app answers, at the service's own paths and with the service's own functions."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from deadreckon.core.engine.history import read_history
from deadreckon.core.engine.registry import get_ruleset, shipped_ids
from deadreckon.core.files.packs import Pack
from deadreckon.core.language.voice import voice_of
from deadreckon.events.errors import BadInput
from deadreckon.events.library import Kept
from deadreckon.events.message import Msg, Name
from deadreckon.events.store import joined
from deadreckon.replays import session
from deadreckon.replays.box import Box
from deadreckon.replays.content import defined_pack
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.reports import REPORTS
from deadreckon.replays.session import plans
from deadreckon.replays.session.campaigns import Begin, Correct, Take
from deadreckon.service import campaigns, create, settings, writes
from deadreckon.service.links import API
from deadreckon.service.listing import listing, relatives
from deadreckon.service.page.words import words_in
from deadreckon.service.page.writes import drop_request, label, make_move, preview
from deadreckon.service.pocket import backup
from deadreckon.service.pocket.box import Additions, Rewriting
from deadreckon.service.pocket.call import OPERATOR, Call
from deadreckon.service.schemas import games, page

Route = Callable[[Call], object]


def _open(call: Call) -> object:
    visit = call.visit()
    return page.Visited(visit.summary(), session.opened(visit.game()), call.token == OPERATOR)


def _frame(call: Call) -> object:
    return session.frame_at(call.visit().game(call.parts.get("at")), call.counted("event"))


def _inquire(call: Call) -> object:
    order = call.order(page.InquiryOrder)
    at = None if order.inquiry.kind == "audit" else order.at
    return session.inquire(call.visit().game(at), order.inquiry)


def _position(call: Call) -> object:
    order = call.order(page.EditOrder)
    return session.position_of(order.script, call.language, order.edit)


def _drawing(work: Callable[[str, plans.Drawing, str, Box], object]) -> Route:
    return lambda call: work(
        call.parts["ruleset"], call.order(plans.Drawing), call.language, call.box
    )


def _inquire_of_position(call: Call) -> object:
    order = call.order(page.CaseOrder)
    return session.inquire_of_script(order.script, order.inquiry, call.language)


def _compare(call: Call) -> object:
    order = call.order(games.DiffOrder)
    one, two = call.visit(), call.visit(order.other, order.other_token)
    sides = session.side_of(one.game(order.at)), session.side_of(two.game(order.to))
    return session.compare(*sides)


def _report(call: Call) -> object:
    raise BadInput(
        Msg(
            "Reports need DuckDB, which the app lacks. Download the log, and give it to "
            "`deadreckon report` on a computer."
        )
    )


def _review(call: Call) -> object:
    from deadreckon.replays.session.reviews import review_of

    visit, order = call.visit(), call.order(page.ReviewOrder)
    visit.needs_open_hands(Msg("A review"))
    return review_of(visit.game(order.at), order.side, order.evidence, order.width)


def _list(call: Call) -> object:
    offset, limit = call.counted("offset") or 0, call.counted("limit") or settings.PAGE
    return listing(call.shelf, offset, limit, call.language)


def _create(call: Call) -> object:
    kept, _ = create.opened(call.order(games.NewGame), call.box, call.language)
    return call.seating(call.library.merge(kept))


def _upload(call: Call) -> object:
    """A last line that is torn is left out, so that the game can go on."""
    kept, _ = create.uploaded(call.body, call.language)
    return call.seating(call.library.merge(replace(kept, log=joined(read_history(kept.log).lines))))


def _branch(call: Call) -> object:
    kept, _ = create.branched(call.visit(), call.order(games.BranchOrder))
    return call.seating(call.library.merge(kept))


def _tree(call: Call) -> object:
    return relatives(call.shelf, call.parts["game"], call.visit().sees_all, call.language)


def _verify(call: Call) -> object:
    return session.verdict_on(call.visit().log(), call.order(page.TextOrder).text, call.language)


def _hands(call: Call) -> object:
    """What is needed to pass the phone round."""
    visit, tokens = call.visit(), call.seating(call.parts["game"]).tokens
    names = {role: visit.voice(Name(role)) for role in tokens}
    return {"tokens": tokens, "names": names, "hidden": visit.has_hidden_play()}


def _boxed_rulesets(call: Call) -> object:
    """Those that the box changes. The others are built in, and need not be loaded."""
    return session.summaries(call.language, call.box, only=call.box.texts())


def _add_to_box(call: Call) -> None:
    packs = [*map(create.pack_of, call.order(Additions).packs)]
    call.box.keep(get_ruleset(call.parts["ruleset"]), packs, {})


def _keep_found(call: Call) -> None:
    """The cards that were defined during a game go into the box."""
    game = call.visit().game()
    if not game.state()["defined"]:
        raise BadInput(Msg("No card was defined during this game."))
    call.box.keep(game.ruleset, [Pack(game.name, defined_pack(game))], {})


def _campaign_kept(call: Call, kept: Kept | Reply) -> object:
    return kept if isinstance(kept, Reply) else campaigns.keep(call.library, kept, call.language)


def _begin(call: Call) -> object:
    begun = campaigns.begin(call.library, call.parts["campaign"], call.order(Begin), call.language)
    return begun if isinstance(begun, Reply) else call.seating(begun.game)


def _change_campaign(kind: type[Take | Correct]) -> Route:
    return lambda call: campaigns.change(
        call.library, call.parts["campaign"], call.order(kind), call.language
    )


def _write(write: Callable[..., object], kind: type[Any]) -> Route:
    return lambda call: write(call.visit(), call.order(kind))


FIXED: dict[str, Callable[[str], object]] = {
    "/page/words": words_in,
    f"{API}/rulesets": lambda language: session.summaries(language, only=shipped_ids()),
    f"{API}/reports": lambda language: voice_of(language).all(REPORTS),
}
"""Answers that depend on the language alone. They are built in, so that they need no engine."""

_PAGE, _GAME = "/page/games/{game}", f"{API}/games/{{game}}"
_CAMPAIGN = "/page/campaigns/{campaign}"

ROUTES: dict[str, Route] = {
    "GET /page/rulesets/{ruleset}": lambda call: session.kit_of(
        call.parts["ruleset"], call.language, call.box
    ),
    "POST /page/rulesets/{ruleset}/questions": lambda call: session.answer(
        call.parts["ruleset"], call.order(page.TextOrder).text, call.language
    ),
    "POST /page/positions": _position,
    "GET /page/rulesets/{ruleset}/plans": lambda call: plans.subjects_of(
        call.parts["ruleset"], call.language, call.box
    ),
    "POST /page/rulesets/{ruleset}/plans": _drawing(plans.drawn),
    "POST /page/rulesets/{ruleset}/packs": _drawing(plans.packed),
    "POST /page/rulesets/{ruleset}/box": _drawing(plans.keep),
    "POST /page/rulesets/{ruleset}/box/removals": _drawing(plans.forget),
    "POST /page/positions/inquiries": _inquire_of_position,
    f"GET {_PAGE}": _open,
    f"GET {_PAGE}/frame": _frame,
    f"GET {_PAGE}/question": lambda call: session.play_of(call.visit().game(call.parts.get("at"))),
    f"POST {_PAGE}/moves": _write(make_move, games.MoveOrder),
    f"POST {_PAGE}/previews": _write(preview, games.AmendOrder),
    f"POST {_PAGE}/inquiries": _inquire,
    f"POST {_PAGE}/reviews": _review,
    f"POST {_PAGE}/verdicts": _verify,
    f"POST {_PAGE}/comparisons": _compare,
    f"POST {_PAGE}/label": _write(label, page.Label),
    f"POST {_PAGE}/refusals": lambda call: drop_request(call.visit()),
    f"GET {_PAGE}/reports/{{name}}": _report,
    "POST /page/campaigns": lambda call: _campaign_kept(
        call, campaigns.started(call.order(page.NewCampaign), call.box, call.language)
    ),
    "POST /page/campaign-logs": lambda call: _campaign_kept(
        call, campaigns.uploaded(call.body, call.language)
    ),
    f"GET {_CAMPAIGN}": lambda call: campaigns.read(
        call.library, call.parts["campaign"], call.language
    ),
    f"GET {_CAMPAIGN}/log": lambda call: campaigns.log_of(call.library, call.parts["campaign"]),
    f"POST {_CAMPAIGN}/games": _begin,
    f"POST {_CAMPAIGN}/results": _change_campaign(Take),
    f"POST {_CAMPAIGN}/corrections": _change_campaign(Correct),
    f"POST {_CAMPAIGN}/label": lambda call: campaigns.label(
        call.library, call.parts["campaign"], call.order(page.Label)
    ),
    f"GET {API}/games": _list,
    f"POST {API}/games": _create,
    f"POST {API}/uploads": _upload,
    f"GET {_GAME}": lambda call: call.visit().summary(),
    f"GET {_GAME}/tree": _tree,
    f"GET {_GAME}/log": lambda call: call.visit().log(),
    f"POST {_GAME}/branches": _branch,
    f"POST {_GAME}/seat": _write(writes.take_seat, games.SeatOrder),
    f"POST {_GAME}/undo": _write(writes.undo, games.UndoOrder),
    f"POST {_GAME}/amendments": _write(writes.amend, games.AmendOrder),
    f"GET {_GAME}/catch-up": lambda call: writes.catch_up_questions(call.visit()),
    f"POST {_GAME}/catch-up": _write(writes.catch_up, games.CatchUpOrder),
    f"POST {_GAME}/marks": _write(writes.mark, games.MarkOrder),
    f"POST {_GAME}/corrections": _write(writes.correct, games.CorrectionOrder),
    f"POST {_GAME}/abandon": _write(writes.abandon, games.StepOrder),
    "GET /app/games/{game}/hands": _hands,
    "POST /app/games/{game}/deletion": lambda call: call.library.delete(call.parts["game"]),
    "POST /app/games/{game}/found": _keep_found,
    "GET /app/box": lambda call: call.box.texts(),
    "GET /app/box/rulesets": _boxed_rulesets,
    "POST /app/box/{ruleset}/packs": _add_to_box,
    "POST /app/box/{ruleset}": lambda call: call.box.rewrite(
        get_ruleset(call.parts["ruleset"]), call.order(Rewriting)
    ),
    "GET /app/backup": backup.back_up,
    "POST /app/backup": backup.restore,
}
