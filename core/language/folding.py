"""The form in which names are compared. The build uses it too, so it imports nothing of ours."""

import re
import unicodedata
from functools import lru_cache

_JOINERS = re.compile(r"[\s_'-]+")
_DASHES = str.maketrans(dict.fromkeys("’‘‐‑–—", "-"))


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """`Épée Courte` and `epee-courte` are one."""
    if text.isascii():
        return _JOINERS.sub("-", text.lower()).strip("-")
    bare = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("æ", "ae"))
    kept = "".join(char for char in bare if unicodedata.category(char) not in ("Mn", "Cf"))
    return _JOINERS.sub("-", kept.translate(_DASHES)).strip("-")
