"""A question, in any language that we have, against one ruleset's rules."""

from functools import lru_cache
from typing import Any, NamedTuple

from deadreckon.core.files.packs import load_content
from deadreckon.core.language.catalogues import SOURCE, languages
from deadreckon.core.language.folding import fold
from deadreckon.core.ruleset import Ruleset
from deadreckon.replays.disputes.lookup.claims import Sense, sense_of
from deadreckon.replays.disputes.lookup.index import Index, Match
from deadreckon.replays.disputes.lookup.passages import Passage, passages
from deadreckon.replays.disputes.lookup.spelling import Speller
from deadreckon.replays.disputes.lookup.terms import Term, reader, words_of

_MARGIN, _COVERAGE = 0.18, 0.7
"""How far the best rule must lead, and how much of the question it must hold, to be sure."""
_WIDE_MARGIN = 0.33
"""The lead that it needs over a rule that holds as much of the question."""
_CLEAR_MARGIN, _LEAST_COVERAGE = 0.31, 0.55
"""With such a lead it need hold less of the question, and not have the nearest single text."""
_FEWEST_TERMS = 3
"""In a question with so many others, the name of a player's figure only tells the story."""
_UNKNOWN_WORD = 1.8
"""The weight of a word that we do not know. Where those outweigh the rest, we lack the subject."""
_SAFELY_MENDED = 7
"""A shorter word that is one slip from ours may well be a word of its own."""


class Found(NamedTuple):
    """The rules, best first, and the words that we do not know or whose subject we lack.

    `content` is a card or figure that the question is mainly about, and no rule is.
    """

    matches: list[Match]
    unknown: tuple[str, ...]
    lacking: tuple[str, ...]
    content: str
    is_sure: bool


class Search:
    """All the words of a ruleset, in every language."""

    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self._asked: dict[str, list[Passage]] = {}
        self._senses: dict[str, dict[Sense, set[str]]] = {}
        self._spellers: dict[str, Speller] = {}
        texts: list[tuple[Passage, list[Term]]] = []
        for language in languages():
            own = [(each, words_of(each.text)) for each in passages(ruleset, language)]
            self._asked[language] = [each for each, _ in own if each.kind == "question"]
            used = (word for _, words in own for word in words)
            self._spellers[language] = Speller([*sorted(reader(language).words), *used])
            read = [(each, list(reader(language).terms(words))) for each, words in own]
            if language == SOURCE:
                self._things = {c for _, terms in read for term in terms for c in term.concepts}
            texts += read
        self._party = set(map(fold, ruleset.palette(load_content(ruleset)).party))
        self._index = Index((each, terms) for each, terms in texts if each.rule)
        used_terms = {term for _, terms in texts for term in terms}
        self._features = {feature for term in used_terms for feature in term.features}
        self._exotic = {term.stems for term in used_terms if term.is_exotic}
        self._content = {_stems(terms): each.text for each, terms in texts if not each.rule}

    def find(self, text: str, language: str = SOURCE) -> Found:
        """It is read in the language that knows most of its words, or else in `language`."""
        typed = words_of(text)
        language = max(self._spellers, key=lambda each: (self._fit(typed, each), each == language))
        spelt = [self._spelt(word, language) for word in typed]
        mended = [
            known or self._mended(word, language) for word, known in zip(typed, spelt, strict=True)
        ]
        is_guess = any(
            not known and len(word) < _SAFELY_MENDED and sorted(word) != sorted(guess)
            for word, known, guess in zip(typed, spelt, mended, strict=True)
        )
        read = list(dict.fromkeys(self._borrowed(t) for t in reader(language).terms(mended)))
        unnamed = [term for term in read if term.concepts or fold(term.text) not in self._party]
        read = unnamed if len(unnamed) >= _FEWEST_TERMS else read
        terms = [term for term in read if self._index.weight(term)]
        matches = self._index.rank(terms)
        unknown = tuple(t.text for t in read if not (self._knows(t) or t.text.isdigit()))
        lacking = tuple(term.text for term in read if self._lacks(term))
        if _UNKNOWN_WORD * len(unknown) > sum(map(self._index.weight, terms)):
            lacking = lacking or unknown
        if rule := self._rule_asked(text, language):
            return Found(
                sorted(matches, key=lambda each: each.rule != rule), (), (), "", bool(matches)
            )
        content = self._content_in(read)
        is_clear = not (unknown or lacking or is_guess) and len(terms) * 3 > len(read) * 2
        return Found(matches, unknown, lacking, content, is_clear and _leads(matches))

    def _rule_asked(self, text: str, language: str) -> str:
        """The rule that has this very question, if only one has."""
        if language not in self._senses:
            senses: dict[Sense, set[str]] = {}
            for each in self._asked[language]:
                senses.setdefault(sense_of(each.text, language), set()).add(each.rule)
            self._senses[language] = senses
        rules = self._senses[language].get(sense_of(text, language), ())
        return min(rules) if len(rules) == 1 else ""

    def _fit(self, words: list[str], language: str) -> int:
        speller, small = self._spellers[language], reader(language).small
        return sum(bool(speller.known(word)) + (word in small) for word in words)

    def _knows(self, term: Term) -> bool:
        return bool(term.concepts) or not self._features.isdisjoint(term.stems)

    def _spelt(self, word: str, language: str) -> str:
        """Nothing, if it is no form of a word that we know in any language."""
        if found := self._spellers[language].known(word):
            return found
        is_form = any(map(self._knows, reader(language).terms([word])))
        return word if is_form or any(each.known(word) for each in self._spellers.values()) else ""

    def _mended(self, word: str, language: str) -> str:
        others = self._spellers.values() if len(word) >= _SAFELY_MENDED else ()
        mended = (each.mended(word) for each in (self._spellers[language], *others))
        return next(filter(None, mended), word)

    def _borrowed(self, term: Term) -> Term:
        """A word of another language, such as `spawn` in French."""
        for language, speller in () if self._knows(term) else self._spellers.items():
            if not term.is_exotic and (word := speller.known(term.text)):
                return next(reader(language).terms([word]), term)
        return term

    def _lacks(self, term: Term) -> bool:
        is_had = term.stems in self._exotic or not self._things.isdisjoint(term.concepts)
        return term.is_exotic and not is_had

    def _content_in(self, terms: list[Term]) -> str:
        asked = _stems(terms)
        names = (name for name in self._content if name <= asked and len(name) * 2 > len(asked))
        return max((self._content[name] for name in names), key=len, default="")


def _stems(terms: list[Term]) -> frozenset[str]:
    return frozenset(stem for term in terms for stem in term.stems)


def _leads(matches: list[Match]) -> bool:
    """Whether the best rule is well ahead, and has the nearest single text too."""
    if not matches:
        return False
    best, *others = matches[:3]
    if all(best.score - each.score >= _CLEAR_MARGIN for each in others):
        return best.coverage >= _LEAST_COVERAGE
    return best.coverage >= _COVERAGE and all(
        best.score - each.score >= (_MARGIN if best.coverage > each.coverage else _WIDE_MARGIN)
        and best.likeness >= each.likeness
        for each in others
    )


@lru_cache(maxsize=16)
def search_of(ruleset: Ruleset[Any]) -> Search:
    return Search(ruleset)
