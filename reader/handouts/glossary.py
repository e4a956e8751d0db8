"""Find the words that a text's reader may not know."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from reader.errors import PackError
from reader.options import languages
from reader.text.detection import language_of
from reader.text.sentences import sentence_spans

if TYPE_CHECKING:
    from reader.language.language import Language
    from reader.simplifier import Simplifier

# A word is listed if it is rarer than this on the Zipf scale, or if writers of easy text mostly swap it.
RARE_ZIPF = 3.9
HARDNESS = 0.5
# Everyone knows "actually", however often it is swapped.
EVERYDAY_ZIPF = 5.0
# Short everyday words, such as "spoon", can be rare in print. One syllable must be rarer still.
RARE_SHORT_ZIPF = 3.3
LONGEST_SENTENCE_CHARACTERS = 2000


@dataclass(frozen=True)
class Term:
    word: str
    explanation: str
    language: str = "en"


def glossary_in(simplifier: "Simplifier", text: str, hint: str) -> set[Term]:
    """Empty in a language that has no pack, or whose parser could not be fetched."""
    if (code := language_of(text, hint)) in languages():
        with suppress(PackError):
            return glossary_of(simplifier.rewriter(code).language, text)
    return set()


def glossary_of(language: "Language", text: str) -> set[Term]:
    """Each word is explained in the sense that its word card would show."""
    terms = set()
    for start, end in sentence_spans(text, language.code):
        tokens = language.parser.parse(text[start:end][:LONGEST_SENTENCE_CHARACTERS])
        done = 0
        for at, token in enumerate(tokens):
            sense = next((sense for sense in language.senses_at(tokens, at) if sense.explanation), None)
            if sense is None or at < done or language.grammar.part_of_speech(token) == "name":
                continue
            done = at + len(sense.phrase)
            words = [language.index.word(word) for word in sense.headword.lower().split()]
            rare = any(word.zipf < (RARE_ZIPF if word.syllables > 1 else RARE_SHORT_ZIPF) for word in words)
            everyday = len(words) == 1 and words[0].zipf > EVERYDAY_ZIPF
            if rare or (sense.substitutes and sense.hardness >= HARDNESS and not everyday):
                terms.add(Term(sense.headword, sense.explanation, language.code))
    return terms
