"""The names that a program needs to play, rule on and analyse games. They stay stable."""

from deadreckon.core.engine.rebase import Fix
from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.errors import Refused, RulesFailure, Unreadable
from deadreckon.core.files.packs import read_pack
from deadreckon.core.scripts.read import parse_script, read_script
from deadreckon.events.errors import BadInput, Damage, DeadreckonError, NeedsNewer, Stale
from deadreckon.events.step import Waiver
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.campaign import CampaignLog, verify_campaign
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.disputes.lookup import ask_rules, find_rules
from deadreckon.replays.disputes.odds import Query
from deadreckon.replays.game import Game, game_of
from deadreckon.replays.reports import report
from deadreckon.replays.reports.dice_list import report_dice
from deadreckon.replays.reviews import Reviewer, review
from deadreckon.replays.simulate import simulate
from deadreckon.replays.sql import connect, query
from deadreckon.replays.story import Filter
from deadreckon.replays.sweep import sweep
from deadreckon.replays.verify import verify
from deadreckon.replays.whatif import what_if

__all__ = [
    "AnyGame",
    "BadInput",
    "CampaignLog",
    "Damage",
    "DeadreckonError",
    "Filter",
    "Fix",
    "Game",
    "Given",
    "NeedsNewer",
    "Query",
    "Refused",
    "Reviewer",
    "RulesFailure",
    "SetUp",
    "Stale",
    "Unreadable",
    "Waiver",
    "ask_rules",
    "connect",
    "find_rules",
    "game_of",
    "parse_script",
    "query",
    "read_pack",
    "read_script",
    "report",
    "report_dice",
    "review",
    "ruleset_ids",
    "simulate",
    "sweep",
    "verify",
    "verify_campaign",
    "what_if",
]
