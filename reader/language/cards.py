"""Explain a word in the sense that fits its sentence."""

import re

from reader.language.cues import meets_cues
from reader.language.language import Language
from reader.language.syllables import syllables
from reader.results import WordCard
from reader.text.readability import WORD

CONTEXT_CHARACTERS = 300
LONGEST_PHRASE_TOKENS = 6


def word_card(language: Language, text: str, at: int) -> WordCard | None:
    """None where there is no word: at a space, a mark or a number."""
    offset = max(0, at - CONTEXT_CHARACTERS)
    context = text[offset : at + CONTEXT_CHARACTERS]

    def card(start: int, end: int, headword: str, explanation: str, substitutes: list[str]) -> WordCard:
        word = context[start:end]
        return WordCard(
            word, offset + start, offset + end, headword, explanation, substitutes, syllables(language, word)
        )

    tokens = language.parser.parse(context)
    tapped = next((n for n, token in enumerate(tokens) if token.start <= at - offset < token.end), None)
    if tapped is None:
        return None
    for first in range(max(0, tapped - LONGEST_PHRASE_TOKENS + 1), tapped + 1):
        for sense in language.senses_at(tokens, first):
            if sense.explanation and first + len(sense.phrase) > tapped:
                last = first + len(sense.phrase) - 1
                # An English entry's cues only rank its senses. Elsewhere a substitute is wrong without them.
                fits = not language.grammar.universal or meets_cues(tokens, first, last, sense.cues)
                substitutes = [substitute for substitute, _ in sense.substitutes if fits]
                return card(tokens[first].start, tokens[last].end, sense.headword, sense.explanation, substitutes)
    # The parser cuts "don't" in two, and a reader does not.
    for word in WORD.finditer(context):
        if word.start() <= at - offset < word.end() and re.search(r"[^\W\d]", word[0]):
            return card(*word.span(), word[0], "", [])
    return None
