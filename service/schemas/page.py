"""The bodies of the page's own requests and answers, to a service or to the app."""

from typing import Annotated

from msgspec import Meta, Struct

from deadreckon.replays.inquiry import Inquiry
from deadreckon.replays.session.edits import Edit
from deadreckon.replays.session.games import Opened
from deadreckon.service.schemas.games import At, NewGame, Order, Summary


class Visited(Struct, frozen=True):
    """With `operator`, the token opens every other game too."""

    summary: Summary
    opened: Opened
    operator: bool


class InquiryOrder(Order, frozen=True, kw_only=True):
    at: At | None = None
    inquiry: Inquiry


class ReviewOrder(Order, frozen=True, kw_only=True):
    """`width` is that of the curve, in pixels."""

    at: At | None = None
    side: Annotated[str, Meta(max_length=80)] = ""
    evidence: str = ""
    width: Annotated[int, Meta(ge=300, le=1200)] = 760


class ScriptOrder(Order, frozen=True, kw_only=True):
    script: Annotated[str, Meta(max_length=100_000)]


class CaseOrder(ScriptOrder, frozen=True, kw_only=True):
    inquiry: Inquiry


class EditOrder(ScriptOrder, frozen=True, kw_only=True):
    edit: Edit | None = None


class TextOrder(Order, frozen=True, kw_only=True):
    text: Annotated[str, Meta(max_length=500)]


class Label(Order, frozen=True, kw_only=True):
    title: Annotated[str, Meta(max_length=100)] = ""
    put_away: bool = False


class NewCampaign(NewGame, frozen=True, kw_only=True):
    """With a `scenario`, the group joins the campaign there. Each game chooses its own dice."""

    campaign: Annotated[str, Meta(max_length=80)] = ""
    title: Annotated[str, Meta(max_length=100)] = ""
