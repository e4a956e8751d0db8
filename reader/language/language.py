"""Everything that Plainread knows about one language, apart from its model."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from reader.language.grammar import Grammar
from reader.language.index import Index, Sense
from reader.language.parser import TOKEN, Parser, Token
from reader.model.pack import Progress, open_part
from reader.parts import words_part
from reader.paths import ASSETS
from reader.text.readability import long_words, words_of


class Parses(Protocol):
    @property
    def parse(self) -> Callable[[str], list[Token]]: ...


class Language:
    def __init__(self, assets: Path, index: Path, progress: Progress | None = None) -> None:
        self.code = assets.name
        self.grammar = Grammar(assets / "language.toml")
        self.index = Index(index, self.grammar.spelling.syllables)
        self._assets, self._progress = assets, progress
        self._parser: Parses | None = None

    @property
    def parser(self) -> Parses:
        return self._parser or self.load_parser()

    def load_parser(self) -> Parses:
        """Raises PackError if the parser that many languages share is not built, and cannot be fetched."""
        if self._parser is None and self.grammar.universal:
            from reader.language.shared import shared_parser

            self._parser = shared_parser(self._progress)
        elif self._parser is None:
            self._parser = Parser(self._assets / "parser.onnx")
        return self._parser

    @property
    def token(self) -> re.Pattern[str]:
        """What the parser takes for one word."""
        if not self.grammar.universal:
            return TOKEN
        from reader.language import pieces

        return pieces.TOKEN

    def grade(self, text: str, sentences: int = 1) -> float:
        """The school grade, by the language's own formula."""
        words = words_of(text.lower())
        syllables = sum(self.index.word(word).syllables for word in words)
        return self.grammar.formula.grade(sentences, len(words), syllables, long_words(words))

    def senses_at(self, tokens: list[Token], start: int) -> list[Sense]:
        """The senses of the words from `start` on: longest phrase, then best fit to the tag and the context."""
        token = tokens[start]
        # A word such as "in" starts hundreds of phrases, and the next word rules out nearly all of them.
        possible = (), tuple(t.lower for t in tokens[start + 1 : start + 2])
        found = [
            sense
            for sense in self.index.senses(token.lower)
            if sense.phrase[1:2] in possible
            and sense.phrase == tuple(t.lower for t in tokens[start : start + len(sense.phrase)])
        ]
        if len(found) < 2:
            return found
        part = self.grammar.part_of_speech(token)
        context: set[str] = set()
        if any(sense.cues for sense in found) and not self.grammar.universal:
            context = {lemma for t in tokens if t is not token for lemma in self.index.word(t.lower).lemmas}
            # Nearly every sentence has a "to" or an "of", so it is a cue only straight after the word.
            context = (context - self.grammar.glue) | {t.lower for t in tokens[start + 1 : start + 2]}
        tag = "VB" if token.tag == "VBP" else token.tag

        def misfit(sense: Sense) -> tuple[int, bool, int, int]:
            form = clashes(sense.tag, token.features) if self.grammar.universal else sense.tag != tag
            return -len(sense.phrase), sense.part != part, form, -len(context.intersection(sense.cues.split()))

        return sorted(found, key=misfit)


def clashes(slot: str, features: frozenset[str]) -> int:
    """In how many of a slot's features the parser found another value."""
    names = {feature.partition("=")[0] for feature in features}
    return sum(feature.partition("=")[0] in names and feature not in features for feature in slot.split("|"))


def open_language(code: str, progress: Progress | None = None) -> Language:
    """Builds the language's word index, if this is the first time that it is met. That needs no network."""
    return Language(ASSETS / code, open_part(words_part(code), progress) / "index.sqlite", progress)
