"""Account for every unit of a rewrite: each is copied from the source, or licensed by a word that went."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from reader.checks.units import Unit, phrase_units, units_of
from reader.language.language import Language
from reader.language.parser import Token
from reader.rewrite.sentence import HardWord, Sentence

# How many units a word may move past. Further, and it may have joined another clause.
REACH_UNITS = 3


@dataclass
class Alignment:
    language: Language
    source: Sentence
    text: str
    tokens: list[Token]
    units: list[Unit]
    # For each source unit accounted for, the rewrite's units that stand for it.
    became: dict[int, list[int]] = field(default_factory=dict)
    used: set[int] = field(default_factory=set)
    swaps: list[tuple[HardWord, str]] = field(default_factory=list)

    def link(self, sources: list[int], targets: list[int]) -> None:
        self.became.update(dict.fromkeys(sources, targets))
        self.used.update(targets)

    def lost(self) -> list[int]:
        return [at for at in range(len(self.source.units)) if at not in self.became]

    def added(self) -> list[int]:
        return [at for at in range(len(self.units)) if at not in self.used]

    def is_copied(self, at: int) -> bool:
        """False for a word that only shares a stem with its match: "insurer" may have become "insurance company"."""
        if at not in self.became:
            return False
        unit, word = self.source.units[at], self.language.index.word
        matches = [self.units[target] for target in self.became[at] if self.units[target].matches(unit)]
        return all(word(unit.name).lemmas & word(match.name).lemmas for match in matches)

    @cached_property
    def sentence_of(self) -> list[int]:
        """The number of the rewrite's sentence that each of its tokens is in."""
        grammar = self.language.grammar
        if not grammar.universal:
            return sentence_numbers(self.tokens, grammar.titles)
        # The source is one sentence, so a stop inside it belongs to an abbreviation or an ordinal.
        inner = pairwise(self.source.tokens[:-1])
        return sentence_numbers(self.tokens, frozenset(a.lower for a, b in inner if b.text in ".!?"))

    @cached_property
    def places(self) -> dict[int, int]:
        """Where each source token went, for those that can be followed."""
        return {
            token: self.units[targets[-1]].last
            for at, targets in self.became.items()
            if targets
            for token in range(self.source.units[at].first, self.source.units[at].last + 1)
        }


def sentence_numbers(tokens: list[Token], abbreviations: frozenset[str]) -> list[int]:
    numbers, number, ended = [], 0, False
    for at, token in enumerate(tokens):
        spaced = at > 0 and token.start > tokens[at - 1].end
        if ended and spaced:
            number += not token.text[0].islower()
            ended = False
        numbers.append(number)
        if token.text in ".!?" and at:
            before = tokens[at - 1]
            title = before.text.istitle() and len(before.text) < 5 and token.head != at and token.relation != "punct"
            ended = not title and before.lower not in abbreviations
    return numbers


def _common_subsequence(source: list[Unit], target: list[Unit]) -> list[tuple[int, int]]:
    table = [[0] * (len(target) + 1) for _ in range(len(source) + 1)]
    for i in reversed(range(len(source))):
        for j in reversed(range(len(target))):
            table[i][j] = (
                table[i + 1][j + 1] + 1 if source[i].matches(target[j]) else max(table[i + 1][j], table[i][j + 1])
            )
    pairs, i, j = [], 0, 0
    while i < len(source) and j < len(target):
        if source[i].matches(target[j]):
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif table[i + 1][j] > table[i][j + 1]:
            i += 1
        else:
            j += 1
    return pairs


def _find(found: Alignment, wanted: list[Unit], near: range, own: list[int]) -> list[int] | None:
    """The closest run of free units (or of `own`) that holds all of `wanted`."""
    free = [at for at in near if at not in found.used or at in own]
    best: list[int] | None = None
    for anchor in (at for at in free if found.units[at].matches(wanted[0])):
        run = [anchor]
        for unit in wanted[1:]:
            options = [at for at in free if at not in run and found.units[at].matches(unit)]
            run += sorted(options, key=lambda at: abs(at - anchor - 0.5))[:1]
        centre = (near.start + near.stop - 1) / 2
        if len(run) == len(wanted) and (best is None or abs(anchor - centre) < abs(best[0] - centre)):
            best = run
    return best


def _loses_negation(units: list[Unit], substitute: list[Unit]) -> bool:
    """No lexicon entry, however it came there, can license that."""
    return any(unit.name == "#not" for unit in units) and all(unit.name != "#not" for unit in substitute)


def _swaps_made(found: Alignment) -> list[tuple[HardWord, str]]:
    """A hard word was swapped if the rewrite has it less often than the source, and has its substitute."""
    language, source = found.language, found.source
    before, after = (
        "".join(f" {language.grammar.plain_shape(token.lower)} " for token in tokens)
        for tokens in (source.tokens, found.tokens)
    )

    def spaced(phrase: str) -> str:
        return "".join(f" {language.grammar.plain_shape(word)} " for word in language.token.findall(phrase.lower()))

    swaps = []
    for word in source.hard_words:
        hard = spaced(source.text[source.tokens[word.first].start : source.tokens[word.last].end])
        units = [source.units[at] for at in source.units_in(word)]
        for substitute in word.licensed:
            gone = after.count(hard) < before.count(hard) and spaced(substitute) in after
            if gone and not _loses_negation(units, phrase_units(language, substitute)):
                swaps.append((word, substitute))
                before = before.replace(hard, "", 1)
                break
    return swaps


def _align_exactly(found: Alignment) -> None:
    """Where each word has one right form, the rewrite is set beside the source with its swaps made.

    A clause that becomes a sentence may take its verb from one end to the other, so `wording.py` watches the order.
    """
    source, found.swaps = found.source, _swaps_made(found)
    groups: dict[tuple[int, ...], list[Unit]] = {(at,): [unit] for at, unit in enumerate(source.units)}
    for word, substitute in found.swaps:
        if inside := tuple(source.units_in(word)):
            groups = {group: units for group, units in groups.items() if set(group).isdisjoint(inside)}
            groups[inside] = phrase_units(found.language, substitute)
    wanted = [(group, unit) for group in sorted(groups) for unit in groups[group]]
    targets = dict(_common_subsequence([unit for _, unit in wanted], found.units))
    for at, (_, unit) in enumerate(wanted):
        free = (n for n, other in enumerate(found.units) if other.matches(unit) and n not in targets.values())
        if at not in targets and (target := next(free, None)) is not None:
            targets[at] = target
    for group in groups:
        places = [at for at, (owner, _) in enumerate(wanted) if owner == group]
        if all(at in targets for at in places):
            found.link(list(group), [targets[at] for at in places])


def align(language: Language, source: Sentence, text: str) -> Alignment:
    tokens = language.parser.parse(text)
    found = Alignment(language, source, text, tokens, units_of(language, tokens, source.names))
    if language.grammar.universal:
        _align_exactly(found)
        return found
    pairs = _common_subsequence(source.units, found.units)
    for at, target in pairs:
        found.link([at], [target])

    def near(at: int, reach: int) -> range:
        low = max((j for i, j in pairs if i < at), default=-1)
        high = min((j for i, j in pairs if i > at), default=len(found.units))
        return range(max(low + 1 - reach, 0), min(high + reach, len(found.units)))

    for reach in (0, REACH_UNITS):
        for at in found.lost():
            if moved := _find(found, [source.units[at]], near(at, reach), []):
                found.link([at], moved)
        for word in source.hard_words:
            inside = source.units_in(word)
            if not inside or all(map(found.is_copied, inside)):
                continue
            own = [target for at in inside for target in found.became.get(at, [])]
            for substitute in sorted(word.licensed, key=lambda phrase: -len(phrase_units(language, phrase))):
                wanted = phrase_units(language, substitute)
                if _loses_negation([source.units[at] for at in inside], wanted):
                    continue
                if wanted:
                    run = _find(found, wanted, near(inside[0], reach), own)
                else:
                    run = [] if reach and _has_glue(found, substitute, near(inside[0], 0)) else None
                if run is not None:
                    found.link(inside, run)
                    break
    return found


def _has_glue(found: Alignment, phrase: str, gap: range) -> bool:
    """Whether a substitute made only of grammar words, such as "about" or "have", stands in the gap."""
    first = found.units[gap.start - 1].last + 1 if gap.start else 0
    last = found.units[gap.stop].first if gap.stop < len(found.units) else len(found.tokens)
    word = found.language.index.word
    return all(
        any(word(wanted).lemmas & word(token.lower).lemmas for token in found.tokens[first:last])
        for wanted in phrase.split()
    )
