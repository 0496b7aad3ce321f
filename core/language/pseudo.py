"""A language with no ASCII letter: whatever stays readable in it has bypassed the catalogues."""

import re
import string
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from deadreckon.events.voice import Noun, Voice

_GREEK = str.maketrans(string.ascii_letters, "αβçδεφγηιʝκλμνøπθρστυʋωχψζΑΒÇΔΕΦΓΗΙĴΚΛΜΝØΠΘΡΣΤΥƲΩΧΨΖ")
# The name of an argument, with a form that is no choice.
_SYNTAX = r"(\{\w+(?:!r)?(?::[^{}|]*)?\}|\{\w+:(?:gender:)?)"


class Greek(Voice):
    """Another voice's English, letter by letter."""

    def translated(self, template: str) -> str:
        parts = re.split(_SYNTAX, template)
        return "".join(part if n % 2 else part.translate(_GREEK) for n, part in enumerate(parts))

    def named(self, name: str, kind: str = "") -> Noun:
        noun = super().named(name, kind)
        return replace(
            noun, text=noun.text.translate(_GREEK), plural=self.plural(noun).translate(_GREEK)
        )

    def inflected(self, noun: Noun, form: str) -> str:
        text = super().inflected(noun, form)
        return text.translate(_GREEK) if form else text

    def listed(self, texts: Iterable[str], last: str) -> str:
        return super().listed(texts, "")

    def typed(self, line: str) -> str:
        return super().typed(line).translate(_GREEK)


@contextmanager
def everywhere(voice: Voice) -> Iterator[None]:
    """Have `str` of any message use a voice, so that logic which reads a sentence goes wrong."""
    before, Voice.plain = Voice.plain, voice
    try:
        yield
    finally:
        Voice.plain = before
