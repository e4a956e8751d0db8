"""The levels, and the control values that a level asks of one sentence."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from reader.language.language import Language
from reader.rewrite.sentence import HardWord, Sentence
from reader.text.readability import words_of

MOST_SENTENCES = 8
_JOINTS = frozenset(("advcl", "relcl", "acl", "appos", "conj"))


@dataclass(frozen=True)
class Level:
    grade: float  # A sentence at or below it, with no hard word, is already easy.
    hardness: float  # Words this hard get a hint.
    trust: float = 0.0  # But only if their hints fit at least this often.
    sentence_words: float = 11.0
    boldness: float = 0.0  # How many more sentences to ask for than are safe.
    # Added, for each split in ten words, to the ratios that swapping in every hint would give.
    characters: float = 0.0
    words: float = 0.0
    similarity: float = 0.0
    rank: float = 0.0
    depth: float = 0.0
    doubt: float = -math.inf  # A rewrite that has a word with a lower log-probability is refused.


def read_levels(path: Path) -> dict[str, Level]:
    return {name: Level(**values) for name, values in json.loads(path.read_text(encoding="utf-8")).items()}


class Controls(NamedTuple):
    """The five ratios of Seidl and Vandeghinste, rewrite over source, and the number of sentences."""

    characters: float
    words: float
    similarity: float
    rank: float
    depth: float
    sentences: int


def _rank(language: Language, words: list[str]) -> float:
    """The upper quartile of the log ranks. `numpy.quantile` takes longer than all the rest of a prompt."""
    ranks = sorted(language.index.word(word.lower()).rank for word in words)
    place = 0.75 * (len(ranks) - 1)
    below, above = math.log1p(ranks[math.floor(place)]), math.log1p(ranks[math.ceil(place)])
    return below + (above - below) * (place % 1)


def surface_ratios(language: Language, source: str, rewrite: str) -> tuple[float, float, float, float]:
    before, after = words_of(source), words_of(rewrite)
    return (
        len(rewrite) / len(source),
        len(after) / len(before),
        Indel.normalized_similarity(source, rewrite),
        _rank(language, after) / _rank(language, before),
    )


def hinted_words(sentence: Sentence, hardness: float, trust: float = 0.0) -> list[HardWord]:
    """The words to offer substitutes for. A phrase wins over the words in it."""
    chosen: list[HardWord] = []
    for word in sentence.hard_words:
        if (
            word.hints
            and word.hardness >= hardness
            and word.trust >= trust
            and (not chosen or word.first > chosen[-1].last)
        ):
            chosen.append(word)
    return chosen


def with_hints(sentence: Sentence, hinted: list[HardWord], choice: int = 0) -> str:
    """The sentence with one substitute put in for each word, and no grammar mended."""
    text = sentence.text
    for word in reversed(hinted):
        start, end = sentence.tokens[word.first].start, sentence.tokens[word.last].end
        hint = word.hints[min(choice, len(word.hints) - 1)]
        text = text[:start] + (hint[0].upper() + hint[1:] if text[start].isupper() else hint) + text[end:]
    return text


def safe_sentences(language: Language, sentence: Sentence) -> float:
    """How many sentences this one can bear. Asked for more, the model pads. The weights are fitted to the corpus."""
    tokens = sentence.tokens
    joints = sum(token.relation in _JOINTS or token.text == "," for token in tokens)
    verbs = sum(token.relation == "conj" and token.tag[0] == "V" for token in tokens)
    ties = sum(unit.name == "#or" or unit.name in language.grammar.condition_marks for unit in sentence.units)
    words = len(words_of(sentence.text))
    return 0.8 + 0.043 * words + 0.2 * joints + 0.13 * verbs + 0.6 * sentence.text.count(";") - 0.45 * ties


def controls_for(
    language: Language, sentence: Sentence, level: Level, hinted: list[HardWord], most: int = MOST_SENTENCES
) -> Controls:
    draft = with_hints(sentence, hinted)
    characters, words, similarity, rank = surface_ratios(language, sentence.text, draft)
    length = len(words_of(draft))
    wanted = min(length / level.sentence_words, safe_sentences(language, sentence) + level.boldness)
    sentences = min(max(round(wanted), 1), most, 1 + len(sentence.joints))
    splits = 10 * (sentences - 1) / length
    return Controls(
        characters + splits * level.characters,
        words + splits * level.words,
        similarity + splits * level.similarity,
        rank + splits * level.rank,
        1 + splits * level.depth,
        sentences,
    )
