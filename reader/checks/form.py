"""A rewrite is made of whole sentences, and says nothing twice."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from reader.checks.alignment import Alignment
from reader.checks.fault import Fault
from reader.language.grammar import Grammar
from reader.language.parser import Token
from reader.text.readability import words_of

SHORTEST_SHARE = 0.6
_PAIRS = (("(", ")"), ("“", "”"), ("[", "]"), ("«", "»"))


def _has_verb(found: Alignment, span: list[int]) -> bool:
    """The tagger takes many a short sentence's verb for a noun, so a word that was a verb in the source counts too."""
    grammar = found.language.grammar
    if grammar.universal:
        known = grammar.auxiliaries | {t.lower for t in found.source.tokens if grammar.is_finite(t)}
        return grammar.verbless or any(grammar.is_finite(t := found.tokens[at]) or t.lower in known for at in span)
    verbs = {place for at, place in found.places.items() if found.source.tokens[at].tag[0] == "V"}
    finite = {t.text for t in found.source.tokens if grammar.is_finite(t)}
    return any(
        grammar.is_finite(token := found.tokens[at])
        or (token.tag == "VB" and token.relation == "ROOT")
        or (at in verbs and token.text in finite)
        or (at in verbs and token.tag[0] != "V" and not token.lower.endswith(("ing", "ed")))
        for at in span
    )


def _repeats(grammar: Grammar, tokens: list[Token]) -> Counter[tuple[str, ...]]:
    words = [token.lower for token in tokens if token.text != "-"]
    doubled = Counter(
        tuple(words[at : at + size])
        for size in (1, 2, 3)
        for at in range(len(words))
        if words[at : at + size] == words[at + size : at + 2 * size]
    )
    # Two hard words with one easy match: "rules and rules".
    doubled.update(
        (a,)
        for a, b, c in zip(words, words[1:], words[2:], strict=False)
        if a == c and a not in grammar.doubled and b in grammar.pairing
    )
    runs = Counter(zip(*(words[n:] for n in range(8)), strict=False))
    return doubled + (runs - Counter(set(runs)))


def _sentence_faults(found: Alignment, span: list[int]) -> Iterator[Fault]:
    grammar = found.language.grammar
    words = [found.tokens[at] for at in span if found.tokens[at].text[0].isalnum()]
    if len(words) < 2 or not _has_verb(found, span):
        yield Fault("has a sentence without a verb", rewrite=span[0], from_split=True)
        return
    as_in_source = span[0] == 0 and found.source.tokens[0].lower == words[0].lower and "," not in found.source.text
    comma = any(found.tokens[at].text == "," for at in span)
    if (
        words[0].lower in grammar.bad_openers
        or (words[0].lower in grammar.subordinators and not comma and not as_in_source)
        or (words[-1].text in grammar.bad_closers)
        or (span[0] and words[0].tag in ("VBD", "VBZ", "MD") and words[0].relation in ("ROOT", "aux", "auxpass"))
    ):
        yield Fault("has a broken sentence", rewrite=span[0], from_split=True)
    text = found.text[found.tokens[span[0]].start : found.tokens[span[-1]].end]
    if text.count("(") != text.count(")"):
        yield Fault("has a broken sentence", rewrite=span[-1], from_split=True)


def _article_faults(found: Alignment) -> Iterator[Fault]:
    """A substitute may not be countable as its hard word was: "a feeling sick", "an absolute messes"."""
    for at, token in enumerate(found.tokens[:-2]):
        opening = " ".join(t.lower for t in found.tokens[at : at + 3])
        if token.lower not in ("a", "an") or opening in found.source.text.lower() or opening.startswith("a few"):
            continue
        if found.tokens[at + 1].lower.endswith("ing") and found.tokens[at + 2].tag in ("JJ", "RP", "VBN"):
            yield Fault("has a wrong article", rewrite=at + 1)
        elif found.tokens[token.head].tag == "NNS" and 0 < token.head - at < 3:
            yield Fault("has a wrong article", rewrite=token.head)


def form_faults(found: Alignment) -> Iterator[Fault]:
    source, text, grammar = found.source.text, found.text, found.language.grammar
    if found.sentence_of[-1]:
        for _, span in groupby(range(len(found.tokens)), found.sentence_of.__getitem__):
            yield from _sentence_faults(found, list(span))
    for words in _repeats(grammar, found.tokens) - _repeats(grammar, found.source.tokens):
        places = [at for at, token in enumerate(found.tokens) if token.lower == words[0]]
        fresh = [
            at
            for at in places
            if all(found.source.tokens[n].lower != words[0] for n, p in found.places.items() if p == at)
        ]
        yield Fault("repeats itself", rewrite=(fresh or places)[-1])
    if not grammar.universal:
        yield from _article_faults(found)
    balance = [(t.count('"') % 2, *(t.count(a) - t.count(b) for a, b in _PAIRS)) for t in (source, text)]
    if balance[0] != balance[1] or any((mark in source) != (mark in text) for mark in '"“«?'):
        yield Fault("changed the quotation marks, brackets or question")
    if len(words_of(text)) < SHORTEST_SHARE * len(words_of(source)) - 2:
        yield Fault("is cut short")
