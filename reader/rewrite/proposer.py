"""The one interface behind which every method of rewriting sits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from reader.rewrite.levels import MOST_SENTENCES, Level, hinted_words
from reader.rewrite.sentence import HardWord, Sentence


@dataclass(frozen=True)
class Request:
    sentence: Sentence
    level: Level
    # After a refusal: the hard words to leave alone (by first token), a cap on splitting, and the text refused.
    withheld: frozenset[int] = frozenset()
    most_sentences: int = MOST_SENTENCES
    refused: str = ""
    # False only when a method is measured beside its paper: it may then offer what no check would let through.
    checked: bool = True

    def hinted(self) -> list[HardWord]:
        words = hinted_words(self.sentence, self.level.hardness, self.level.trust)
        return [word for word in words if word.first not in self.withheld]


@dataclass(frozen=True)
class Candidate:
    text: str
    # How sure the method was of each stretch: (where it ends in `text`, log-probability).
    confidence: tuple[tuple[int, float], ...] = ()


class Proposer(Protocol):
    def propose(self, requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        """Candidates for each request. `pause` is called often, and may raise to stop the work."""
        ...
