"""A split must not carry words out from under the condition, negation, hedge or speaker that governs them."""

from collections.abc import Iterator
from itertools import takewhile

from reader.checks.alignment import Alignment
from reader.checks.fault import Fault
from reader.checks.units import Kind, Unit
from reader.language.parser import ancestors

# Relations that open a clause which the words above it do not govern.
_ASIDES = frozenset(("relcl", "appos", "parataxis", "advcl"))
_SUBJECTS = frozenset(("nsubj", "nsubjpass", "expl"))


class _Scopes:
    def __init__(self, found: Alignment) -> None:
        self.found, self.tokens = found, found.source.tokens
        self.above = [ancestors(self.tokens, at) for at in range(len(self.tokens))]
        self.home = {at: found.sentence_of[place] for at, place in found.places.items()}

    def children(self, at: int, relations: frozenset[str] | set[str]) -> list[int]:
        return [n for n, token in enumerate(self.tokens) if token.head == at != n and token.relation in relations]

    def set_off(self, at: int) -> bool:
        first = min([at, *(n for n, above in enumerate(self.above) if at in above)])
        return any(token.text in ",;:(—–" for token in self.tokens[max(first - 1, 0) : first + 1])

    def opens_aside(self, at: int, shares_subject: bool) -> bool:
        relation = self.tokens[at].relation
        if relation in ("conj", "ccomp") and self.children(at, _SUBJECTS):
            turns = any(t.lower in ("but", ";", "so") for t in self.tokens[self.tokens[at].head : at])
            return relation == "conj" and (shares_subject or turns)
        if relation == "conj" and shares_subject and self.tokens[at].tag[0] == "V":
            return bool(self.children(at, {"aux"})) or self.tokens[at].tag in self.found.language.grammar.finite_tags
        return relation in _ASIDES and self.set_off(at)

    def governed(self, head: int, shares_subject: bool = False) -> list[int]:
        """The verbs and listed items under `head`, asides apart."""
        return [
            at
            for at, token in enumerate(self.tokens)
            if at in self.home
            and (at == head or head in self.above[at])
            and (at == head or token.relation in ("conj", "xcomp", "ccomp", "dobj", "attr", "acomp"))
            and not any(
                self.opens_aside(n, shares_subject)
                for n in [at, *self.above[at]][: ([at, *self.above[at]]).index(head)]
            )
        ]

    def says(self, sentence: int, keys: frozenset[str]) -> bool:
        found = self.found
        return any(found.sentence_of[unit.first] == sentence and unit.keys & keys for unit in found.units)

    def keys_of(self, at: int) -> frozenset[str]:
        return self.found.language.index.word(self.found.tokens[self.found.places[at]].lower).lemmas

    def refers_back(self, sentence: int) -> bool:
        start = self.found.sentence_of.index(sentence)
        opening = self.found.tokens[start : start + 2]
        return any(token.lower in self.found.language.grammar.back_references for token in opening)


def _escapes(scopes: _Scopes, governed: list[int], marker: int, keys: frozenset[str]) -> int | None:
    home = scopes.home
    return next((at for at in governed if home[at] != home[marker] and not scopes.says(home[at], keys)), None)


def _opens_its_sentence(scopes: _Scopes, at: int) -> bool:
    return any(n < at for n in scopes.home) and all(
        scopes.home[n] != scopes.home[at] for n in scopes.home if n < at - 1
    )


def _may_stand_alone(scopes: _Scopes, condition: Unit) -> bool:
    """ "This is only if ..." is clear only after one plain claim: no other condition, choice or denial."""
    grammar = scopes.found.language.grammar
    earlier = {unit.name for unit in scopes.found.source.units if unit.first < condition.first}
    return condition.name in ("#if", "#when") and earlier.isdisjoint(grammar.condition_marks | {"#or", "#not", "#only"})


def _mark_faults(scopes: _Scopes) -> Iterator[Fault]:
    grammar, tokens = scopes.found.language.grammar, scopes.tokens
    for unit in scopes.found.source.units:
        at = unit.first
        if unit.kind is not Kind.MARK or at not in scopes.home:
            continue
        clause = at if tokens[at].tag[0] == "V" or tokens[at].relation == "prep" else tokens[at].head
        if unit.name in grammar.condition_marks:
            # "once famous" and "subject to tax" set no condition.
            if tokens[clause].relation not in ("advcl", "prep") and f"#{tokens[at].lower}" != unit.name:
                continue
            if (stray := _escapes(scopes, scopes.governed(clause), at, unit.keys)) is not None:
                yield Fault("split a condition", source=stray, from_split=True)
            main = scopes.governed(tokens[clause].head)
            if at < tokens[clause].head and main and all(scopes.home[n] != scopes.home[at] for n in main):
                yield Fault("parted a condition from its clause", source=main[0], from_split=True)
            if at > tokens[clause].head:
                if not _may_stand_alone(scopes, unit) and _opens_its_sentence(scopes, at):
                    yield Fault("parted a condition from its clause", source=at, from_split=True)
                main = [n for n in main if n < at][-1:] if not scopes.refers_back(scopes.home[at]) else []
                main = [n for n in main if not scopes.says(scopes.home[at], scopes.keys_of(n))]
            if (stray := _escapes(scopes, main, at, unit.keys)) is not None and not scopes.refers_back(
                scopes.home[stray]
            ):
                yield Fault("parted a condition from its clause", source=stray, from_split=True)
        elif unit.name in grammar.repeatable_marks or unit.name == "#not":
            after = [n for n in scopes.governed(clause, shares_subject=True) if n > at]
            # "This is to ..." and "These include ..." still hang from what came before.
            after = [
                n
                for n in after
                if (tokens[n].relation, tokens[n].tag[0]) == ("conj", "V") or not scopes.refers_back(scopes.home[n])
            ]
            if (stray := _escapes(scopes, after, at, unit.keys)) is not None:
                yield Fault("split a clause from its force", source=stray, from_split=True)


def _speaker_faults(scopes: _Scopes) -> Iterator[Fault]:
    found, reporting = scopes.found, scopes.found.language.grammar.reporting
    for unit in found.source.units:
        if unit.keys.isdisjoint(reporting) or unit.first not in scopes.home or any(c in found.text for c in '"“'):
            continue
        token = scopes.tokens[unit.first]
        claims = [token.head] if unit.name == "according" else scopes.children(unit.first, {"ccomp"})
        for claim in claims:
            if (stray := _escapes(scopes, scopes.governed(claim), unit.first, reporting | unit.keys)) is not None:
                yield Fault("parted a claim from its speaker", source=stray, from_split=True)


def _spread_faults(scopes: _Scopes) -> Iterator[Fault]:
    """A modal or a "said" that is written twice must not reach words that came before it, or an aside."""
    found, grammar = scopes.found, scopes.found.language.grammar
    origins = {target: at for at, targets in found.became.items() for target in targets}
    for at, unit in enumerate(found.source.units):
        verb = scopes.tokens[unit.first].tag[0] == "V" and unit.keys & grammar.reporting
        if not (verb or unit.name in grammar.repeatable_marks) or not found.became.get(at):
            continue
        written = found.units[found.became[at][0]]
        for copy in (n for n in found.added() if found.units[n].matches(written)):
            following = next((origins[n] for n in range(copy + 1, len(found.units)) if n in origins), None)
            if following is None:
                continue
            path = [found.source.units[following].first, *scopes.above[found.source.units[following].first]]
            aside = verb and any(
                scopes.tokens[n].relation in ("relcl", "appos") for n in takewhile(unit.first.__ne__, path)
            )
            if aside or (following < at and copy < found.became[at][0]):
                yield Fault("spread a claim or a force", rewrite=found.units[copy].first, from_split=True)


def _narrowing_faults(scopes: _Scopes) -> Iterator[Fault]:
    """ "Drivers who drink are fined" is not "Drivers drink. They are fined"."""
    found, tokens, home = scopes.found, scopes.tokens, scopes.home
    for at, token in enumerate(tokens):
        noun = token.head
        if token.relation not in ("relcl", "acl") or noun not in home or at not in home or scopes.set_off(at):
            continue
        determiners = {tokens[n].lower for n in scopes.children(noun, {"det", "poss", "nummod"})}
        verb = next((n for n in scopes.above[noun] if tokens[n].tag[0] == "V" and n in home), at)
        if home[at] == home[noun] and tokens[noun].relation in _SUBJECTS and verb == at:
            # The main verb was missed, so judge by whether the clause has become a sentence of its own.
            verb = at if found.tokens[found.places[at]].relation != "ROOT" else max(home)
        if (
            home[at] == home[noun] == home[verb]
            or tokens[noun].relation in ("attr", "appos")
            or tokens[at - 1].tag == "TO"
        ):
            continue
        forced = any(
            u.name in ("#not", "#only", "#all", "#if", "#must", "#may")
            and u.first < noun
            and tokens[u.first].head in [noun, *scopes.above[noun]]
            for u in found.source.units
        )
        singular = tokens[noun].tag != "NNS" and not determiners.isdisjoint(("a", "an")) and tokens[verb].tag != "VB"
        general = tokens[noun].relation in _SUBJECTS and not singular and "the" not in determiners
        ruled = tokens[noun].relation in _SUBJECTS and any(t.head == verb and t.tag == "MD" for t in tokens)
        if forced or general or ruled:
            yield Fault("widened who or what is meant", source=at, from_split=True)


def _opens_rightly(scopes: _Scopes, sentence: int, end: int, start: int) -> bool:
    """A pronoun must agree with the noun that "who" stood for, and cannot stand for a whole clause."""
    found, grammar = scopes.found, scopes.found.language.grammar
    first = found.sentence_of.index(sentence)
    pronoun = next((t.lower for t in found.tokens[first : first + 2] if t.lower in grammar.pronouns), None)
    gap = [token for token in scopes.tokens[end + 1 : start + 1] if token.text[0].isalpha() and token.tag != "CC"]
    if pronoun is None or not gap:
        return True
    if gap[0].tag in ("WDT", "WP") and scopes.tokens[gap[0].head].relation == "relcl":
        noun = scopes.tokens[scopes.tokens[gap[0].head].head]
        return (
            noun.tag[0] != "N"
            or noun.relation == "conj"
            or (pronoun in grammar.plural_pronouns) == noun.tag.endswith("S")
        )
    leads_a_phrase = gap[0].tag == "IN" and gap[0].lower not in grammar.turns | {"so", "that", "while"}
    return not (leads_a_phrase or gap[0].lower in ("subject", "not"))


def _joint_faults(scopes: _Scopes) -> Iterator[Fault]:
    found, tokens = scopes.found, scopes.tokens
    marks = {at for unit in found.source.units if unit.kind is Kind.MARK for at in range(unit.first, unit.last + 1)}
    home = {at: sentence for at, sentence in scopes.home.items() if at not in marks}
    for sentence in range(1, found.sentence_of[-1] + 1):
        start = min((at for at in home if home[at] == sentence), default=0)
        end = max((at for at in home if home[at] == sentence - 1), default=0)
        # When the new sentence repeats its subject, the joint comes just after that word.
        repeated = sum(token.lower == tokens[start].lower for token in found.tokens) > 1
        if not any(min(end, start) < joint <= max(end, start + repeated) for joint in found.source.joints):
            yield Fault("split where there is no joint", source=start, from_split=True)
        elif not _opens_rightly(scopes, sentence, end, start):
            yield Fault("opened with the wrong pronoun", source=start, from_split=True)


def splice_faults(found: Alignment) -> Iterator[Fault]:
    """ "The law, which starts in May, bans it" must not lose its "which" and stay one sentence."""
    tokens, places = found.source.tokens, found.places
    for at, token in enumerate(tokens):
        verb = tokens[token.head].head
        if token.relation == "relcl" and at < verb and {at, verb} <= places.keys():
            together = found.sentence_of[places[at]] == found.sentence_of[places[verb]]
            had = any(t.tag in ("WDT", "WP") for t in tokens[token.head : at])
            links = [t for t in found.tokens[: places[verb]] if t.tag in ("WDT", "WP", "CC")]
            if together and had and not links and found.tokens[places[at]].tag in found.language.grammar.finite_tags:
                yield Fault("ran two sentences together", source=at, from_split=True)


def scope_faults(found: Alignment) -> Iterator[Fault]:
    if found.sentence_of[-1] and not found.language.grammar.universal:
        scopes = _Scopes(found)
        yield from _joint_faults(scopes)
        yield from _mark_faults(scopes)
        yield from _speaker_faults(scopes)
        yield from _spread_faults(scopes)
        yield from _narrowing_faults(scopes)


def negation_faults(found: Alignment) -> Iterator[Fault]:
    """A negation stays between the same words. Only a verb that a split puts in second place may pass it."""
    grammar, tokens = found.language.grammar, found.source.tokens
    moves = grammar.universal and found.sentence_of[-1] > 0
    for at, unit in enumerate(found.source.units):
        if unit.name == "#not" and found.became.get(at):
            place = found.became[at][0]
            for other, targets in found.became.items():
                kind = found.source.units[other].kind
                if moves and grammar.is_finite(tokens[found.source.units[other].first]):
                    continue
                if (
                    kind is not Kind.MARK
                    and targets
                    and targets != found.became[at]
                    and (other < at) != (targets[0] < place)
                ):
                    yield Fault("moved a negation", source=min(unit.first, found.source.units[other].first))
                    break
