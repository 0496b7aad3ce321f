"""A game as a script in the reader's language."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import DEFINE, HEADER, parse_script
from deadreckon.core.scripts.write import without_identity, write_script
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Phrase
from deadreckon.events.step import Step
from deadreckon.events.voice import Voice

_KEPT = re.compile(
    r"(?:^|: )(?:contribute|unseal|branch)(?= )|^define \S+(?= )"
    r"|^(?:correct|waive|undo|mark)\b.*? by(?= )"
)
"""What follows these is not translated: it is someone's own word, an option or a record."""


def script_in(ruleset: Ruleset[Any], steps: Sequence[Step], voice: Voice) -> str:
    return reworded(write_script(ruleset, steps), voice, steps)


def reworded(script: str, voice: Voice, steps: Sequence[Step] = ()) -> str:
    """Where a name of the players' own would be misread in that language, it keeps the ids.

    `steps` are those that it plays, if they are known.
    """
    if voice.language != SOURCE:
        with suppress(DeadreckonError):
            text = translated(script, voice)
            if _events(_played(text)) == _events(steps or _played(script)):
                return text
    return script


def _played(script: str) -> Sequence[Step]:
    return play_script(parse_script(script)).history.steps


def translated(script: str, voice: Voice) -> str:
    """A script as `write_script` writes one, or with checks. Its header keeps its ids."""
    lines, is_header = [], True
    for line in script.splitlines():
        keyword, space, rest = line.partition(" ")
        if line.startswith("#"):
            lines.append(f"# {voice(Phrase(rest))}")
        elif is_header and keyword == DEFINE:
            kind, space, rest = rest.partition(" ")
            lines.append(voice.typed(f"{keyword} {kind}") + space + rest)
        elif is_header := is_header and keyword in HEADER:
            lines.append(voice.typed(keyword) + space + rest)
            lines += [f"{voice.typed('language')} {voice.language}"] * (keyword == "game")
        elif keyword in ("allowed", "refused"):
            lines.append(voice.typed(keyword) + space + voice.typed(rest))
        else:
            end = kept.end() if (kept := _KEPT.search(line)) else len(line)
            lines.append(voice.typed(line[:end]) + line[end:])
    return "\n".join(lines) + "\n"


def _events(steps: Sequence[Step]) -> list[object]:
    return [[*map(without_identity, step.events)] for step in steps]
