"""Numbers and names stay whole and in order, and nobody changes places with anybody else."""

import re
from collections.abc import Iterator
from itertools import pairwise

from reader.checks.alignment import Alignment
from reader.checks.fault import Fault
from reader.checks.units import Kind
from reader.language.parser import Token

_FIGURE = re.compile(r"[^\s(\"“‘']*\d(?:\S*[\w%])?")


def _direction(tokens: list[Token], at: int, directions: frozenset[str]) -> str | None:
    return tokens[at - 1].lower if at and tokens[at - 1].lower in directions else None


def _is_loose(tokens: list[Token], at: int, approximators: frozenset[str]) -> bool:
    return any(token.lower in approximators for token in tokens[max(at - 2, 0) : at])


def exact_faults(found: Alignment) -> Iterator[Fault]:
    source, directions = found.source, found.language.grammar.directions
    written = set(_FIGURE.findall(found.text))
    for figure in _FIGURE.finditer(source.text):
        if figure[0] not in written:
            at = next(n for n, token in enumerate(source.tokens) if token.end > figure.start())
            yield Fault("changed a number", source=at)

    exact = [unit.first for unit in source.units if unit.kind is Kind.EXACT and unit.first in found.places]
    for first, second in pairwise(exact):
        gap = found.places[second] - found.places[first]
        # Where a whole clause may move, `wording.py` watches the order.
        if found.language.grammar.universal and (second - first > 1 or gap == 1):
            continue
        if (gap < 0 and source.tokens[first].text[0].isdigit() == source.tokens[second].text[0].isdigit()) or (
            second - first == 1 and gap != 1
        ):
            yield Fault("moved a number or name", source=first)
    for at in exact:
        token, place = source.tokens[at], found.places[at]
        was, now = _direction(source.tokens, at, directions), _direction(found.tokens, place, directions)
        if was and now and was != now and "at" not in (was, now):
            yield Fault("changed a direction", source=at - 1)
        is_number = token.text[0].isdigit() or token.lower in found.language.grammar.numbers
        loose = found.language.grammar.approximators
        if is_number and _is_loose(source.tokens, at, loose) and not _is_loose(found.tokens, place, loose | {"less"}):
            yield Fault("made a rough number exact", source=at - 1)
        has_unit = token.relation == "nummod" and at < token.head <= at + 2 and token.head in found.places
        if is_number and has_unit and not 0 < found.places[token.head] - place <= 5:
            yield Fault("parted a number from its unit", source=at)


def _is_passive(tokens: list[Token], verb: int) -> bool:
    return tokens[verb].tag == "VBN" and any(t.head == verb and t.relation == "auxpass" for t in tokens)


def role_faults(found: Alignment) -> Iterator[Fault]:
    if found.language.grammar.universal:
        return
    before, after, places = found.source.tokens, found.tokens, found.places
    for at, token in enumerate(before):
        verb = before[token.head].head if token.relation == "pobj" else token.head
        if at not in places or verb not in places:
            continue
        if token.relation in ("nsubj", "nsubjpass") and at < verb and places[at] > places[verb]:
            yield Fault("changed who does what", source=at)
        elif token.relation == "pobj" and before[token.head].relation == "agent":
            between = {t.lower for t in after[places[verb] : places[at]]}
            if (
                places[at] > places[verb]
                and after[places[verb]].tag == "VBN"
                and between.isdisjoint(("by", "from", "to", "of", "with", "for", "in", "on"))
            ):
                yield Fault("changed who does what", source=verb)
        elif token.relation in ("nsubj", "nsubjpass") and _same_verb(found, verb):
            stays = found.sentence_of[places[at]] == found.sentence_of[places[verb]]
            subject = after[places[at]].head == places[verb] and after[places[at]].relation.startswith("nsubj")
            turned = _is_passive(before, verb) != _is_passive(after, places[verb])
            if stays and subject and turned and before[verb].tag != after[places[verb]].tag:
                yield Fault("changed who does what", source=verb)


def _same_verb(found: Alignment, verb: int) -> bool:
    word = found.language.index.word
    return bool(word(found.source.tokens[verb].lower).lemmas & word(found.tokens[found.places[verb]].lower).lemmas)
