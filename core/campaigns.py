"""What a ruleset says about its campaigns. The log that keeps one is `replays.campaign`.

A game of a campaign is an ordinary game whose content holds the party's `sheets` and the one
`campaigns` record with its `notes`. So it reads, audits and exports without the campaign's log, and
a group's typed sheets are simply a pack. Whatever needs dice or a choice between two games, such as
buying or keeping gear, is played at the end of the first or in the set-up of the second.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Generic

from msgspec import Meta, Struct

from deadreckon.core.content import Record
from deadreckon.core.state import S
from deadreckon.events.message import Name, Text

CAMPAIGNS = "campaigns"
SHEETS = "sheets"


class Campaign(Record, frozen=True, kw_only=True):
    """Scenarios in their order. `notes` is what the group as a whole has to remember."""

    title: str
    scenarios: Annotated[tuple[str, ...], Meta(min_length=1)]
    notes: tuple[str, ...] = ()


class Standing(Struct, frozen=True, kw_only=True):
    """A campaign between two games.

    `sheets` has a record of the content's `sheets` for each figure, and `scenarios` those that may
    be played next, the usual one first. Once there are none, `result` says how the campaign ended.
    """

    sheets: Mapping[str, Any]
    scenarios: tuple[str, ...]
    notes: tuple[str, ...] = ()
    result: str = ""


class CampaignRules(ABC, Generic[S]):
    """For `Ruleset.campaign`. The content needs the kinds `campaigns` and `sheets`."""

    @abstractmethod
    def line_up(self, content: Any, standing: Standing, party: Sequence[str]) -> Mapping[str, Any]:
        """A sheet for each of `party`, who play the next game: a blank one for a newcomer.

        Raises `BadInput` if they may not, such as when they leave out a figure that is alive.
        """

    @abstractmethod
    def after(self, campaign: Campaign, state: S) -> Standing:
        """How things stand after a finished game. `campaign.notes` are those from before it."""

    def default_party(self, content: Any, standing: Standing) -> Sequence[str]:
        """Who plays next if the players do not say."""
        return tuple(standing.sheets)

    def entries(self, content: Any) -> Mapping[str, Sequence[str]]:
        """The keys of a sheet that the page lets players fill in, with the ids that each takes."""
        return {}

    def name_of(self, held: str) -> Text:
        """What the page calls an id on a sheet."""
        return Name(held)

    def in_full(self, content: Any, name: str, sheet: Any) -> Any:
        """A sheet with what it leaves to be understood, such as starting gear, written out."""
        return sheet


def following(campaign: Campaign, scenario: str) -> tuple[str, ...]:
    """The scenario after this one; none after the last."""
    order = campaign.scenarios
    return order[order.index(scenario) + 1 :][:1] if scenario in order else ()
