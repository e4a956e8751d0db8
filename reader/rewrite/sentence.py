"""A sentence as the model and the checks see it: shielded, parsed, and with its hard words found."""

from dataclasses import dataclass

from reader.checks.joints import joints
from reader.checks.units import Kind, Unit, units_of
from reader.language.index import Sense
from reader.language.language import Language
from reader.language.parser import Token
from reader.rewrite.drop_ins import drop_in, quoted
from reader.rewrite.slots import fits_slot
from reader.text.readability import HARD_ZIPF


@dataclass(frozen=True)
class HardWord:
    first: int  # Token indices, inclusive.
    last: int
    hardness: float
    hints: tuple[str, ...]  # Substitutes that fit its part of speech, best first.
    licensed: tuple[str, ...]  # Substitutes in any part of speech.
    trust: float = 1.0


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: list[Token]
    units: list[Unit]
    hard_words: list[HardWord]
    joints: list[int]

    @property
    def names(self) -> frozenset[str]:
        return frozenset(self.tokens[unit.first].text for unit in self.units if unit.kind is Kind.EXACT)

    def units_in(self, word: HardWord) -> list[int]:
        return [at for at, unit in enumerate(self.units) if unit.last >= word.first and unit.first <= word.last]


def _hints(senses: list[Sense], token: Token, language: Language) -> tuple[str, ...]:
    part = language.grammar.part_of_speech(token)
    # The tagger may be overruled only for a rare word with one part of speech: "does" is seldom a deer.
    ambiguous = len({sense.part for sense in senses}) > 1 or language.index.word(token.lower).zipf >= HARD_ZIPF
    if len(senses[0].phrase) == 1 and senses[0].part != part and ambiguous:
        return ()
    weights: dict[str, float] = {}
    fitting = [sense for sense in senses if (sense.part, sense.tag) == (senses[0].part, senses[0].tag)]
    # The model seldom refuses every hint. So if some sense has no substitute, only the likeliest sense may speak.
    for place, sense in enumerate(fitting if all(sense.substitutes for sense in fitting) else fitting[:1]):
        for substitute, weight in sense.substitutes:
            weights[substitute] = max(weights.get(substitute, 0), weight * (0.75 if place else 1))
    return tuple(sorted(weights, key=lambda substitute: -weights[substitute]))


def _hard_words(language: Language, tokens: list[Token], units: list[Unit]) -> list[HardWord]:
    fixed = {unit.first for unit in units if unit.kind is Kind.EXACT}
    found = []
    for at, token in enumerate(tokens):
        senses = language.senses_at(tokens, at)
        if (
            senses
            and len(senses[0].phrase) > 1
            and not any(s.substitutes for s in senses if s.phrase == senses[0].phrase)
        ):
            # A fixed term, such as "interest rate": none of its words may be swapped.
            fixed.update(range(at, at + len(senses[0].phrase)))
        for length in sorted({len(sense.phrase) for sense in senses}, reverse=True):
            group = [sense for sense in senses if len(sense.phrase) == length]
            licensed = tuple(dict.fromkeys(text for sense in group for text, _ in sense.substitutes))
            if fixed.isdisjoint(range(at, at + length)) and licensed:
                # Half of a hyphenated word is no word of its own.
                joined = any(
                    0 <= n < len(tokens) and tokens[n].text == "-" and tokens[n].start == tokens[n - 1].end
                    for n in (at - 1, at + length)
                )
                hints = () if joined else _hints(group, token, language)
                hints = tuple(hint for hint in hints if fits_slot(language, tokens, at, at + length - 1, hint))
                found.append(HardWord(at, at + length - 1, group[0].hardness, hints, licensed, group[0].trust))
    return found


def _drop_ins(language: Language, tokens: list[Token], units: list[Unit]) -> list[HardWord]:
    """Only the longest phrase at each place counts, so a fixed term protects its words."""
    exact = {unit.first for unit in units if unit.kind is Kind.EXACT}
    names = {at for at in exact if tokens[at].text[0].isupper()}
    fixed = names | quoted(language.grammar, tokens)
    spans = {}
    for at in range(len(tokens)):
        if senses := language.senses_at(tokens, at):
            spans[range(at, at + len(senses[0].phrase))] = [s for s in senses if s.phrase == senses[0].phrase]
    found = []
    for span in sorted(spans, key=len, reverse=True):
        if fixed.isdisjoint(span) and (substitute := drop_in(language, tokens, span[0], spans[span], names)):
            found.append(HardWord(span[0], span[-1], spans[span][0].hardness, (substitute,), (substitute,)))
        fixed.update(span)
    return sorted(found, key=lambda word: word.first)


def analyse(language: Language, text: str) -> Sentence:
    tokens = language.parser.parse(text)
    units = units_of(language, tokens)
    hard_words = (_drop_ins if language.grammar.universal else _hard_words)(language, tokens, units)
    return Sentence(text, tokens, units, hard_words, joints(language, text, tokens, units))
