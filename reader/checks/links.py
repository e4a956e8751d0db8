"""The places where a link word parts two claims that can each stand alone, in any language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from reader.checks.binding import is_bound
from reader.checks.clauses import clauses, main_verbs, runs_to, subject_of
from reader.checks.referents import antecedent, is_narrowed, nouns_before
from reader.language.parser import Token
from reader.language.splitting import Kind, Link, Splitting, splitting_for
from reader.language.tree import NOUNS, Tree

_ASIDES = (Kind.RELATIVE, Kind.OBLIQUE, Kind.PARTICIPLE, Kind.APPOSITION)


@dataclass(frozen=True)
class Joint:
    link: Link
    start: int  # The link's words, with its comma.
    stop: int
    verb: int | None = None  # The verb that follows.
    noun: int | None = None  # The noun that the words after the link are about, if they do not name it.
    close: int | None = None  # The comma at which the main clause starts or goes on.

    @property
    def cut(self) -> int:
        """Where the second sentence starts."""
        return self.start if self.close is None else self.close


def _only_verb(rules: Splitting, tree: Tree, start: int, stop: int) -> int | None:
    """The verb of a subordinate clause that fills the stretch. With two, the second may be the main clause's."""
    verbs = main_verbs(rules, tree, start, stop)
    found = clauses(rules, tree, start, stop)[0]
    if not verbs or found[0].verb != verbs[0] or any(clause.opener == clause.verb for clause in found):
        return None
    first = tree.predicate(verbs[0])
    joined = not rules.verb_second and all(
        first in tree.above(verb) and tree.subject(verb) is None for verb in verbs[1:]
    )
    return verbs[0] if (len(verbs) == 1 or joined) and runs_to(rules, tree, start, stop) else None


def _has_subject(tree: Tree, verb: int, start: int) -> bool:
    subject = subject_of(tree, verb)
    return (subject is not None and subject >= start) or any(
        start <= n < verb
        for n in tree.children(tree.predicate(verb), "expl")
        if "Reflex=Yes" not in tree[n].features and tree[n].relation == "expl"
    )


def _shared_subject(rules: Splitting, tree: Tree, joint: Joint, first: int, second: int) -> int | None:
    subject = subject_of(tree, first)
    if subject is None or subject >= joint.start or tree[subject].part not in (*NOUNS, "PRON"):
        return None
    lead = range(joint.stop, second)
    if not all(rules.before_verb.at(tree, n) for n in lead) and (
        not rules.drops_copula or tree.commas(lead.start, second) or any("Case=Nom" in tree[n].features for n in lead)
    ):
        return None
    if rules.impersonal.at(tree, second) or not tree[first].agrees(
        tree[second], ("Number", "Gender", "Person", "Mood")
    ):
        return None
    # "must sign and send": the second verb only looks finite, and is still under the modal.
    under = any(
        tree[n].features & {"VerbForm=Inf", "VerbForm=Part"} and tree[n].part != "ADJ" and tree[n].relation != "amod"
        for n in range(first, joint.start)
    )
    if under and rules.like_infinitive.at(tree, second) and not rules.auxiliaries.at(tree, second):
        return None
    start = min(tree.below(subject))
    return (
        None
        if rules.negations.within(tree, start, subject + 1) or rules.quantifiers.within(tree, start, subject + 1)
        else subject
    )


def _coordination(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    left, right = clauses(rules, tree, 0, joint.start)[0], main_verbs(rules, tree, joint.stop, tree.stop)
    if not right or rules.pairs.within(tree, 0, right[0]):
        return None
    first, second = main_verbs(rules, tree, 0, joint.start)[-1], right[0]
    opener = clauses(rules, tree, joint.stop, tree.stop)[0][0].opener
    own = _has_subject(tree, second, joint.stop)
    parted = tree[joint.start].part == "PUNCT"
    if left[-1].opener is not None and not (own and parted and joint.link.kind is not Kind.AND):
        return None
    if joint.link.kind is Kind.AND:
        # Most "and"s join nouns. Another one between the two verbs may be the true joint.
        word = joint.stop - 1
        between = [n for n in range(left[-1].verb, second) if rules.coordinators.at(tree, n) and n != word]
        plain = parted or joint.stop == second or rules.personal.at(tree, joint.stop)
        if tree[word].head not in (second, tree.predicate(second)) or (between and not plain) or opener is not None:
            return None
        if any(rules.choices.at(tree, n) and tree[tree[n].head].part == "VERB" for n in range(len(tree))):
            return None
    if rules.verb_second and own:
        # With the subject after the verb, the clause still hangs from the first one's opening words.
        if second == joint.stop:
            return None
        if rules.verb_final and second == tree.stop - 1 and second - joint.stop > 2:
            return None
    if own:
        return Joint(joint.link, joint.start, joint.stop, second)
    if joint.link.kind is Kind.STOP:
        return None
    # "buys and sells cars": the first verb would lose its object.
    before = tree[joint.start - 1]
    if joint.start - first < 3 or before.part == "ADP" or (before.part == "VERB" and not rules.verb_final):
        return None
    noun = _shared_subject(rules, tree, joint, first, second)
    needs_none = rules.drops_subjects or (rules.drops_copula and rules.impersonal.at(tree, second))
    return None if noun is None and not needs_none else Joint(joint.link, joint.start, joint.stop, second, noun)


def _closing_clause(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    verb = _only_verb(rules, tree, joint.stop, tree.stop)
    if verb is None or rules.pairs.within(tree, 0, joint.start):
        return None
    # The same word may open a "that" clause, which has a subject of its own.
    if "{comment}" in joint.link.opener and (
        tree[joint.stop - 1].part != "PRON"
        or _has_subject(tree, verb, joint.stop)
        or "Number=Plur" in tree[verb].features
    ):
        return None
    if (
        tree[verb].values("Mood") - {"Ind"}
        or tree[joint.start - 1].part in ("CCONJ", "PART")
        or rules.focus.at(tree, joint.start - 1)
    ):
        return None
    needs_subject = "{subject}" in joint.link.opener or (joint.link.kind is Kind.REASON and not rules.drops_subjects)
    return (
        None
        if needs_subject and not _has_subject(tree, verb, joint.stop)
        else Joint(joint.link, joint.start, joint.stop, verb)
    )


def _opening_clause(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    for close in tree.commas(joint.stop, tree.stop):
        verb, main = _only_verb(rules, tree, joint.stop, close), main_verbs(rules, tree, close + 1, tree.stop)
        if verb is None or not main or clauses(rules, tree, close + 1, tree.stop)[0][0].opener is not None:
            continue
        subject = tree.subject(verb)
        if subject is None or not joint.stop <= subject < verb or (rules.verb_second and main[0] != close + 1):
            return None
        # "Although he was ill, Tom came": alone, the first sentence would be about someone else.
        if "Person=3" in tree[subject].features and not rules.personal.within(tree, close, main[0] + 2):
            return None
        if rules.coordinators.at(tree, close + 1) or is_bound(rules, tree, Kind.FRONTED, close):
            return None
        return (
            None
            if rules.conditions.within(tree, close, len(tree))
            else Joint(joint.link, 0, joint.stop, verb, None, close)
        )
    return None


def _is_phrase(rules: Splitting, tree: Tree, start: int, stop: int) -> bool:
    found, waiting = clauses(rules, tree, start, stop)
    relative = all(clause.opener not in (None, clause.verb) for clause in found)
    return relative and not waiting and runs_to(rules, tree, start, stop)


def _aside(rules: Splitting, tree: Tree, joint: Joint, stop: int) -> Joint | None:
    kind, signs = joint.link.kind, []
    if kind in (Kind.RELATIVE, Kind.OBLIQUE):
        verb = _only_verb(rules, tree, joint.stop, stop)
        if verb is None or _has_subject(tree, verb, joint.stop) != (kind is Kind.OBLIQUE):
            return None
        if tree[verb].values("Mood") - {"Ind"}:
            return None
        signs = [
            rules.settle(tree[n], tree[n]) for n in range(joint.start, joint.stop) if tree[n].lower in rules.settled
        ]
        if kind is Kind.RELATIVE:
            if not rules.verb_second and not all(
                rules.before_verb.at(tree, n) or rules.drops_copula for n in range(joint.stop, verb)
            ):
                return None
            signs.append(tree[verb])
        if (
            "{noun}" not in joint.link.opener
            and not signs
            or rules.verb_final
            and "{noun}" not in joint.link.opener
            and stop == tree.stop
        ):
            # "There" and its like are just as open as the word that they replace, so no noun need be chosen.
            noun = next((n for n in reversed(range(joint.start)) if not tree.enclosed[n]), 0)
            while tree[noun].relation.startswith(("flat", "amod", "fixed", "nummod")) and tree[noun].head < noun:
                noun = tree[noun].head
            narrowed = tree[noun].part not in NOUNS or is_narrowed(rules, tree, noun)
            return None if narrowed else Joint(joint.link, joint.start, joint.stop, verb, noun)
        inside = verb
    elif not _is_phrase(rules, tree, joint.stop, stop):
        return None
    elif kind is Kind.PARTICIPLE:
        verb = inside = joint.stop
        signs = [tree[verb]]
        if tree.children(verb, "conj") or any(tree[n].features >= tree[verb].features for n in range(verb + 1, stop)):
            return None
    else:
        verb = None
        inside = next(
            (n for n in range(joint.stop, stop) if tree[n].head < joint.start and tree[n].part != "PUNCT"), joint.stop
        )
        if tree[inside].relation != "appos" or tree[inside].part != "NOUN" or tree.commas(joint.stop, stop):
            return None
        if rules.coordinators.within(tree, joint.stop, stop) and stop == tree.stop:
            return None
    found = antecedent(rules, tree, joint.start, inside, signs)
    if found is None or (kind is not Kind.APPOSITION and is_narrowed(rules, tree, found)):
        return None
    if kind is Kind.PARTICIPLE and not tree[found].agrees(tree[inside], ("Case",)):
        return None
    return Joint(joint.link, joint.start, joint.stop, verb, found, None if stop == tree.stop else stop)


def _aside_on_subject(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    """ "The mill, which was built in 1820, is now a school.\""""
    if joint.link.kind is Kind.OBLIQUE or tree.commas(0, joint.start) or clauses(rules, tree, 0, joint.start)[0]:
        return None
    for close in tree.commas(joint.stop, tree.stop):
        main = main_verbs(rules, tree, close + 1, tree.stop)
        if not main or not all(rules.before_verb.at(tree, n) for n in range(close + 1, main[0])):
            continue
        found, subject = _aside(rules, tree, joint, close), tree.subject(main[0])
        is_sound = found and found.noun == subject and subject is not None and phrase_opens(tree, subject)
        return found if is_sound else None
    return None


def phrase_opens(tree: Tree, subject: int) -> bool:
    return min(tree.below(subject)) == 0 and tree[0].part != "ADP"


def _tail(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    if joint.link.kind is Kind.BRACKET:
        verbs = main_verbs(rules, tree, joint.stop, tree.stop - 1)
        whole = (
            tree[tree.stop - 1].text == ")"
            and all(tree.enclosed[joint.start : tree.stop])
            and tree.text.count(")", tree[joint.start].start) == 1
        )
        return joint if whole and verbs and verbs[0] > joint.stop and _has_subject(tree, verbs[0], joint.stop) else None
    if not _is_phrase(rules, tree, joint.stop, tree.stop):
        return None
    found = clauses(rules, tree, 0, joint.start)[0]
    if joint.link.kind is Kind.EXAMPLES:
        is_list = rules.coordinators.within(tree, joint.stop, tree.stop) or tree.commas(joint.stop, tree.stop)
        if "{list}" in joint.link.opener and not is_list:
            return None
        verbal = any(tree[n].part == "VERB" and tree[n].head < joint.start for n in range(joint.stop, tree.stop))
        return None if verbal else Joint(joint.link, joint.start, joint.stop, found[-1].verb)
    form = tree[joint.stop].values("VerbForm")
    if found[-1].opener is not None or any(
        tree[n].values("VerbForm") == form for n in range(joint.stop + 1, tree.stop)
    ):
        return None
    if tree.subject(joint.stop) is not None or tree[found[-1].verb].values("Mood") - {"Ind"}:
        return None
    # A gerund after "wants to go" may be part of what is wanted.
    if any("VerbForm=Inf" in tree[n].features for n in range(found[-1].verb, joint.start)):
        return None
    return Joint(joint.link, joint.start, joint.stop, found[-1].verb, subject_of(tree, found[-1].verb))


def _joint(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    kind = joint.link.kind
    if kind is Kind.FRONTED:
        return _opening_clause(rules, tree, joint)
    if (
        rules.fixed.at(tree, joint.stop - 1)
        or rules.fixed.at(tree, joint.stop)
        or is_bound(rules, tree, kind, joint.start)
    ):
        return None
    if not main_verbs(rules, tree, 0, joint.start):
        return _aside_on_subject(rules, tree, joint) if kind in _ASIDES else None
    if kind in (Kind.STOP, Kind.AND, Kind.TURN):
        return _coordination(rules, tree, joint)
    if kind in (Kind.REASON, Kind.SEQUEL):
        return _closing_clause(rules, tree, joint)
    if "{embedded}" in joint.link.opener:
        return None
    return _aside(rules, tree, joint, tree.stop) if kind in _ASIDES else _tail(rules, tree, joint)


def _has_its_tense(tree: Tree, joint: Joint) -> bool:
    """ "After" sets a condition in the present tense; Danish "da" is "because" there, and "when" in the past."""
    wanted = {"{past}": "Tense=Past", "{present}": "Tense=Pres"}
    features = frozenset() if joint.verb is None else tree[joint.verb].features
    return all(tense in features for slot, tense in wanted.items() if slot in joint.link.opener)


def links_in(rules: Splitting, tree: Tree) -> Iterator[Joint]:
    """Every link word, sound or not. Of those that start at one place, only the longest count."""
    for at in range(tree.stop):
        matching = [link for link in rules.links if link.pattern.matches(tree, at)]
        longest = max((link.pattern.length for link in matching), default=0)
        # A link that may go without a comma takes the comma with it, if there is one.
        start = at - (at > 0 and tree[at - 1].text == "," and tree[at].part != "PUNCT")
        for link in matching:
            if link.pattern.length == longest and (link.kind is Kind.FRONTED) == (at == 0) and at + longest < tree.stop:
                yield Joint(link, start, at + longest)


def find_joints(rules: Splitting, tree: Tree) -> Iterator[Joint]:
    for link in links_in(rules, tree):
        if (joint := _joint(rules, tree, link)) and _has_its_tense(tree, joint):
            yield joint


def open_joints(rules: Splitting, tree: Tree) -> Iterator[Joint]:
    """Where any method may split. A clause need not end the sentence here, since a later split may cut off the rest."""
    for link in links_in(rules, tree):
        kind = link.link.kind
        if joint := _joint(rules, tree, link):
            yield joint
        elif kind in (Kind.STOP, Kind.AND, Kind.TURN, Kind.FRONTED) or is_bound(rules, tree, kind, link.start):
            continue
        elif main_verbs(rules, tree, 0, link.start):
            nouns = nouns_before(rules, tree, link.start) if kind in _ASIDES else []
            free = [noun for noun in nouns if kind is Kind.APPOSITION or not is_narrowed(rules, tree, noun)]
            yield from (Joint(link.link, link.start, link.stop, None, noun) for noun in free)
            if kind not in _ASIDES:
                yield link


@lru_cache(maxsize=32)
def joints_of(code: str, text: str, tokens: tuple[Token, ...]) -> tuple[Tree, list[Joint]]:
    rules = splitting_for(code)
    tree = Tree(text, list(tokens), rules.labels)
    return tree, list(open_joints(rules, tree)) if tokens else []
