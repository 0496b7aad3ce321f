"""The language of a request."""

import re
from functools import lru_cache

from deadreckon.core.language.catalogues import SOURCE, language_of

_RANGE = re.compile(r"\s*([\w*-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.ASCII | re.I)


@lru_cache(maxsize=64)
def accepted(header: str) -> str:
    """The language that an `Accept-Language` header likes best, of those that we have."""
    ranges = filter(None, map(_RANGE.fullmatch, header[:500].split(",")))
    liked = [(float(each[2] or 1), each[1]) for each in ranges]
    tags = (tag for weight, tag in sorted(liked, key=lambda each: -each[0]) if weight)
    return next(filter(None, (SOURCE if tag == "*" else language_of(tag) for tag in tags)), SOURCE)
