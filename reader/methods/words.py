"""Swap each hard word for the lexicon's substitute, with no model."""

from collections.abc import Callable

from reader.language.grammar import Grammar
from reader.rewrite.proposer import Candidate, Proposer, Request
from reader.rewrite.rewriter import Rewriter


def _cased(word: str, model: str) -> str:
    return word[0].upper() + word[1:] if model[0].isupper() else word


def swapped(grammar: Grammar, request: Request) -> str:
    text, tokens = request.sentence.text, request.sentence.tokens
    for word in reversed(request.hinted()):
        start, end, substitute = tokens[word.first].start, tokens[word.last].end, word.hints[0]
        # What follows may be a substitute too, so the last word is shaped once that is in place.
        opening, space, closing = substitute.rpartition(" ")
        substitute = opening + space + grammar.shape_before(closing, text[end:].lstrip())
        text = text[:start] + _cased(substitute, text[start]) + text[end:]
        before = tokens[word.first - 1]
        if word.first and before.lower in grammar.sounds and before.end + 1 == start:
            shape = _cased(grammar.shape_before(before.lower, substitute), before.text)
            if not any(other.last == word.first - 1 for other in request.hinted()):
                text = text[: before.start] + shape + text[before.end :]
    return text


class WordsProposer:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def propose(self, requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        pause()
        return [[Candidate(swapped(self._grammar, request))] for request in requests]


def proposer(rewriter: Rewriter) -> Proposer:
    return WordsProposer(rewriter.language.grammar)
