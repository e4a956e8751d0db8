"""Nothing is lost, and nothing is invented."""

from collections import Counter
from collections.abc import Iterator

from reader.checks.alignment import REACH_UNITS, Alignment
from reader.checks.fault import Fault
from reader.checks.units import Kind, Unit
from reader.language.grammar import Grammar
from reader.language.parser import Token


def _swap_marks(found: Alignment) -> None:
    """Let a linking word give way to its match, as "therefore" does to "so"."""
    spare = Counter(token.lower for token in found.tokens) - Counter(token.lower for token in found.source.tokens)
    for at in found.lost():
        name = found.source.units[at].name
        # A link can change sides when a sentence is split: "Although A, B" is "A. But B".
        opens = (
            found.source.units[at].first == 0 or found.source.tokens[found.source.units[at].first].relation != "advmod"
        )
        moves = [name] if opens and name in ("#but", "#because", "#while", "#therefore") else []
        for swap in moves + found.language.grammar.mark_swaps.get(name, []):
            units = [n for n in found.added() if swap in found.units[n].keys]
            if units or not swap or spare[swap]:
                spare[swap] -= bool(swap and not units)
                found.link([at], units[:1])
                break


def _swap_implied(found: Alignment) -> None:
    """ "as" may become "because" only where it opens a clause; "such as" may become "include"."""
    units = {unit.first: at for at, unit in enumerate(found.source.units)}
    for at, token in enumerate(found.source.tokens):
        implied = found.language.grammar.implied.get(token.lower)
        if not implied or units.get(at) in found.became or (implied[0] == "#" and token.relation != "mark"):
            continue
        written = [n for n in found.added() if implied in found.units[n].keys][:1]
        if written or any(other.lower == implied for other in found.tokens):
            found.link([units[at]] if at in units else [], written)


def _may_repeat(found: Alignment, at: int) -> bool:
    """A new sentence may say again who or what it is about, and with what force."""
    unit, grammar = found.units[at], found.language.grammar
    sentence = found.sentence_of[unit.first]
    twins = [found.units[n] for n in found.used if found.units[n].matches(unit)]
    if not any(found.sentence_of[twin.first] != sentence for twin in twins):
        return False
    if unit.kind is not Kind.MARK:
        uses = [
            found.tokens[unit.first],
            *(found.source.tokens[u.first] for u in found.source.units if u.matches(unit)),
        ]
        predicates = uses[0].relation not in ("amod", "compound") and any(t.tag in grammar.predicate_tags for t in uses)
        if predicates and unit.keys.isdisjoint(grammar.reporting):
            return False
        # It belongs at the head of its sentence. Further on, it is a new claim made of old words.
        fresh_before = any(
            found.sentence_of[found.units[n].first] == sentence and found.units[n].kind is not Kind.MARK
            for n in found.used
            if n < at
        )
        return not unit.name[0].isdigit() and (
            not fresh_before or found.tokens[unit.first].relation in ("pobj", "poss", "nsubj")
        )
    following = next((n for n in range(at + 1, len(found.units)) if found.units[n].kind is not Kind.MARK), None)
    origins = [n for n, targets in found.became.items() if following in targets]
    if unit.name == "#because":
        return _opens_with_reference(found, unit) or found.tokens[unit.first - 1].lower in grammar.additions
    if unit.name in grammar.repeatable_marks:
        # It must not reach a verb that has a tense or a modal of its own in the source.
        tokens = [found.source.tokens[found.source.units[n].first] for n in origins]
        return not any(map(grammar.is_finite, tokens))
    return False


def _may_add(found: Alignment, at: int) -> bool:
    unit, grammar = found.units[at], found.language.grammar
    if unit.kind is Kind.CONTENT and not unit.keys.isdisjoint(grammar.light):
        return True
    marks = {other.name for other in found.source.units if other.kind is Kind.MARK}
    if unit.name == "#also" or (unit.name == "#only" and "#if" in marks and _opens_with_reference(found, unit)):
        return True
    if unit.name == "#if" and _has_hidden_condition(found, unit):
        return True
    if unit.keys & grammar.saying and any(other.keys & grammar.reporting for other in found.source.units):
        return found.sentence_of[-1] > 0
    return _may_repeat(found, at)


def _has_hidden_condition(found: Alignment, unit: Unit) -> bool:
    """ "Where a repair is needed, ..." and "Should you need help, ..." both mean "if"."""
    openers = found.language.grammar.hidden_conditions
    return unit.first == 0 and found.source.tokens[0].lower in openers and found.source.text[-1] != "?"


def _opens_with_reference(found: Alignment, unit: Unit) -> bool:
    start = found.sentence_of.index(found.sentence_of[unit.first])
    return any(t.lower in found.language.grammar.back_references for t in found.tokens[start : start + 2])


def _may_drop(found: Alignment, at: int) -> bool:
    unit, units = found.source.units[at], found.source.units
    if unit.kind is not Kind.CONTENT:
        opens_with_if = bool(found.units) and found.units[0].name == "#if"
        return unit.first == 0 and opens_with_if and _has_hidden_condition(found, found.units[0])
    said_nearby = (
        any(n in found.became and units[n].name == unit.name for n in range(max(at - REACH_UNITS, 0), at))
        and found.source.tokens[unit.first].relation == "conj"
    )
    return said_nearby or not unit.keys.isdisjoint(found.language.grammar.filler)


def edit_faults(found: Alignment) -> Iterator[Fault]:
    _swap_marks(found)
    _swap_implied(found)
    for at in found.lost():
        if not _may_drop(found, at):
            unit = found.source.units[at]
            yield Fault(f"lost {unit.kind.value}", source=unit.first)
    fresh = {found.sentence_of[found.units[at].first] for at in found.used if found.units[at].kind is not Kind.MARK}
    for sentence in set(found.sentence_of) - fresh if found.sentence_of[-1] else ():
        yield Fault("added a sentence", rewrite=found.sentence_of.index(sentence), from_split=True)
    for at in found.added():
        if not _may_add(found, at):
            unit = found.units[at]
            yield Fault(f"added {unit.kind.value}", rewrite=unit.first)


def open_persons(grammar: Grammar, tokens: list[Token]) -> list[frozenset[str]]:
    """The persons that a rewrite may speak of: the source's own, and the "you" of a command."""
    words = {token.lower for token in tokens}
    if any(token.tag == "VB" and token.head == at for at, token in enumerate(tokens)):
        words.add("you")
    words.update(pronoun for title, pronoun in grammar.gendered.items() if title in words)
    return [person for person in grammar.persons if person & words]


def person_faults(found: Alignment) -> Iterator[Fault]:
    before, grammar = found.source.tokens, found.language.grammar
    for person in grammar.persons:
        was = next((at for at, token in enumerate(before) if token.lower in person and token.text != "US"), None)
        now = next((at for at, token in enumerate(found.tokens) if token.lower in person and token.text != "US"), None)
        if was is not None and now is None:
            yield Fault("lost a person", source=was)
        elif now is not None and person not in open_persons(grammar, before):
            yield Fault("added a person", rewrite=now)
