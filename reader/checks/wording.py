"""In a language with rich inflection, endings, small words and order say who does what. So all of them must stay.

Only a swap from the lexicon, in the right form, may change a word, and only a split may move one.
"""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from reader.checks.alignment import Alignment
from reader.checks.fault import Fault
from reader.checks.units import Kind, Unit
from reader.language.parser import Token

# A new sentence may bring small words of its own this far in: "Dat komt omdat hij".
OPENING_TOKENS = 6
# And a split may drop this many where it cuts: "en die", "o que".
LINK_WORDS = 2


def _expected(found: Alignment) -> list[tuple[int, str]]:
    """The source's words, each with its place, once the rewrite's swaps are made."""
    plain = found.language.grammar.plain_shape
    words = {at: [token.lower] for at, token in enumerate(found.source.tokens)}
    for word, substitute in found.swaps:
        words.update({at: [] for at in range(word.first, word.last + 1)})
        words[word.first] = found.language.token.findall(substitute.lower())
    return [(at, plain(word)) for at, group in words.items() for word in group]


def _whole_sentence_faults(found: Alignment) -> Iterator[Fault]:
    grammar, expected = found.language.grammar, _expected(found)
    before = [word for _, word in expected]
    after = [grammar.plain_shape(token.lower) for token in found.tokens]
    for kind, start, _, new_start, _ in SequenceMatcher(None, before, after, False).get_opcodes():
        if kind != "equal":
            source = expected[min(start, len(expected) - 1)][0]
            yield Fault("changed the grammar", source, min(new_start, len(after) - 1))


def _small_word_faults(found: Alignment) -> Iterator[Fault]:
    grammar, expected = found.language.grammar, _expected(found)
    before = Counter(word for _, word in expected if word in grammar.glue)
    after = Counter(token.lower for token in found.tokens if token.lower in grammar.glue)
    lost = before - after
    if lost.total() > LINK_WORDS * found.sentence_of[-1] or not lost.keys().isdisjoint(grammar.auxiliaries):
        yield Fault("lost a small word", next(at for at, word in expected if word in lost), from_split=True)
    openings = {
        token.lower
        for at, token in enumerate(found.tokens)
        if found.sentence_of[at] != found.sentence_of[max(at - OPENING_TOKENS, 0)]
    }
    for word in (after - before).keys() - openings - grammar.auxiliaries - grammar.additions:
        yield Fault("added a small word", rewrite=[t.lower for t in found.tokens].index(word), from_split=True)


def _spelled(unit: Unit, tokens: list[Token]) -> list[str]:
    return [token.lower for token in tokens[unit.first : unit.last + 1]]


def _force_faults(found: Alignment) -> Iterator[Fault]:
    """ "kon" is not "kan", and "zonder" is not "niet", though each pair has one mark."""
    swapped = {at for word, _ in found.swaps for at in found.source.units_in(word)}
    for at, unit in enumerate(found.source.units):
        stays = unit.kind is Kind.MARK and unit.name not in found.language.grammar.linking_marks
        if stays and at not in swapped and found.became.get(at):
            written = found.units[found.became[at][0]]
            if written.matches(unit) and _spelled(unit, found.source.tokens) != _spelled(written, found.tokens):
                yield Fault("changed a word of force", source=unit.first)


def _order_faults(found: Alignment) -> Iterator[Fault]:
    """A clause that becomes a sentence may move only its verbs. A word that is there twice cannot be followed."""
    source, grammar = found.source, found.language.grammar
    counts = Counter(token.lower for token in found.tokens)
    places = [
        (unit.first, place)
        for at, unit in enumerate(source.units)
        if found.became.get(at)
        and counts[found.tokens[place := found.units[found.became[at][0]].first].lower] == 1
        and unit.name not in grammar.linking_marks | grammar.repeatable_marks
        and grammar.part_of_speech(source.tokens[unit.first]) != "v"
        and source.tokens[unit.first].relation != "compound:prt"
    ]
    latest: dict[int, int] = {}
    for at, place in places:
        if place < latest.get(found.sentence_of[place], 0):
            yield Fault("changed who does what", source=at, from_split=True)
        latest[found.sentence_of[place]] = place
    # Each new sentence is one stretch of the source, which may have been cut out of the middle of another.
    crossings = sum(found.sentence_of[a] != found.sentence_of[b] for (_, a), (_, b) in pairwise(places))
    if crossings > 2 * found.sentence_of[-1]:
        yield Fault("changed who does what", from_split=True)


def wording_faults(found: Alignment) -> Iterator[Fault]:
    if not found.language.grammar.universal:
        return
    if found.sentence_of[-1]:
        yield from _small_word_faults(found)
        yield from _force_faults(found)
        yield from _order_faults(found)
    else:
        yield from _whole_sentence_faults(found)
