"""What the reading aids show on each word: its part of speech, its syllables, and whether it has an easier word."""

from contextlib import suppress
from itertools import accumulate
from typing import Any

from reader.errors import PackError
from reader.language.language import Language
from reader.language.syllables import syllables
from reader.options import languages
from reader.rewrite.rewriter import REPLACEABLE_HARDNESS
from reader.simplifier import Simplifier
from reader.text.detection import language_of

PARTS = {"n": "noun", "name": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
LONGEST_SENTENCE_CHARACTERS = 5000


def marks_in(simplifier: Simplifier, sentence: str, hint: str) -> list[dict[str, Any]]:
    """None in a language that has no pack, or whose parser could not be fetched."""
    if (code := language_of(sentence, hint)) in languages():
        with suppress(PackError):
            return marks_of(simplifier.rewriter(code).language, sentence)
    return []


def marks_of(language: Language, sentence: str) -> list[dict[str, Any]]:
    """`start`, `end` and `breaks` are code points in the sentence. Each hard phrase has its own `hard`, above 0."""
    tokens = language.parser.parse(sentence[:LONGEST_SENTENCE_CHARACTERS])
    marks = []
    phrase_end = hard = 0
    for at, token in enumerate(tokens):
        kind = language.grammar.part_of_speech(token)
        if at >= phrase_end:
            # The word card shows this same sense.
            sense = next((sense for sense in language.senses_at(tokens, at) if sense.explanation), None)
            phrase_end = at + (len(sense.phrase) if sense else 1)
            has_easier = sense and sense.substitutes and sense.hardness >= REPLACEABLE_HARDNESS
            hard = phrase_end if has_easier and kind != "name" else 0
        if token.text.replace("-", "").isalpha():
            edges = list(accumulate(map(len, syllables(language, token.text)), initial=token.start))
            part = "verb" if token.tag in ("MD", "AUX") else PARTS.get(kind, "")
            marks.append({"start": token.start, "end": token.end, "part": part, "breaks": edges[1:-1], "hard": hard})
    return marks
