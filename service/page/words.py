"""The page's own words, from the catalogues. In its code each is a literal: `say("Close")`."""

import json
import re
from functools import cache
from pathlib import Path

from msgspec import Struct

from deadreckon.core.engine.views import SPECTATOR
from deadreckon.core.language import catalogues
from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Name
from deadreckon.events.step import REFEREE
from deadreckon.service.page.files import files

_SAID = re.compile(r'\bsay\(\s*("(?:[^"\\]|\\.)*")')
_RESULTS = ("won", "lost", "drawn", "abandoned", "decided")


class Words(Struct, frozen=True):
    """`languages` has each one's own name for itself, and `names` those of roles and results.

    `quoted` is how a sentence has each name that would read as a word.
    """

    language: str
    languages: dict[str, str]
    messages: dict[str, str]
    names: dict[str, str]
    quoted: dict[str, str]


def templates() -> list[str]:
    app = sorted(Path(__file__).parent.with_name("pocket").glob("*.js"))
    texts = [text for text, _ in files().values()] + [path.read_text("utf-8") for path in app]
    return [json.loads(each) for text in texts for each in _SAID.findall(text)]


@cache
def words_in(language: str) -> Words:
    voice = voice_of(language)
    names = [Name(REFEREE), Name(SPECTATOR), *(Name(each, "result") for each in _RESULTS)]
    return Words(
        language,
        {each: catalogues.grammar(each).name for each in catalogues.languages()},
        {text: said for text in templates() if (said := voice.translated(text)) != text},
        {name.id: voice(name) for name in names},
        {each: voice.grammar.quotes.format(each) for each in voice.grammar.homonyms},
    )
