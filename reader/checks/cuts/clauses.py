"""Find a sentence's clauses by counting its finite verbs and the words that open clauses.

A parser misplaces one arc in five, but seldom mistags these words. So this is a second opinion beside its arcs.
"""

from dataclasses import dataclass

from reader.language.splitting import Splitting
from reader.language.tree import DASHES, Tree


@dataclass(frozen=True)
class Clause:
    verb: int
    opener: int | None  # None for a main clause. A clause that nothing opens is its own opener.


def _stands_for_verb(rules: Splitting, tree: Tree, at: int) -> bool:
    """Russian has no "is": a short participle or adjective, or a dash, does its work."""
    if not rules.drops_copula:
        return False
    if "Variant=Short" in tree[at].features:
        return not any(tree.is_finite(n) or "VerbForm=Inf" in tree[n].features for n in tree.children(at, "aux", "cop"))
    if tree[at].text not in DASHES or not 0 < at < len(tree) - 1:
        return False
    head = next((n for n in tree.above(at + 1) if tree[n].head <= at or tree[n].head == n), at)
    subject = tree.subject(head)
    return subject is not None and subject < at < head and tree[head].part not in ("VERB", "AUX")


def clauses(rules: Splitting, tree: Tree, start: int, stop: int) -> tuple[list[Clause], list[int]]:
    """The clauses of a stretch, and the openers whose verb has not come by its end."""
    found: list[Clause] = []
    waiting: list[int] = []
    for at in range(start, stop):
        if tree.enclosed[at] and not all(tree.enclosed[start:stop]):
            continue
        if rules.is_opener(tree, at):
            if not waiting or waiting[-1] != at - 1:
                waiting.append(at)
        elif tree.is_finite(at) or _stands_for_verb(rules, tree, at):
            since = range(found[-1].verb if found else at, at)
            has_main = any(clause.opener is None for clause in found)
            parted = bool(tree.commas(since.start, at))
            joined = rules.coordinators.within(tree, since.start, at)
            if waiting:
                opener: int | None = waiting.pop()
            elif not has_main:
                opener = found[-1].opener if joined and not parted else None
            else:
                opener = found[-1].opener if joined or parted else at
            found.append(Clause(at, opener))
    return found, waiting


def main_verbs(rules: Splitting, tree: Tree, start: int, stop: int) -> list[int]:
    found, waiting = clauses(rules, tree, start, stop)
    return [] if waiting else [clause.verb for clause in found if clause.opener is None]


def subject_of(tree: Tree, verb: int) -> int | None:
    """The verb's own subject, or that of the verb that it is joined to."""
    if tree[verb].part == "PUNCT":
        return next((n for n in range(verb) if tree[n].relation.startswith("nsubj") and tree[n].head > verb), None)
    for head in tree.above(tree.predicate(verb)):
        if (subject := tree.subject(head)) is not None or tree[head].relation != "conj":
            return subject
    return None


def may_be_object(rules: Splitting, tree: Tree, subject: int, verb: int) -> bool:
    """A Russian plural verb needs no subject, as in "Овощи моют", and the parser then takes its object for one."""
    if not rules.drops_copula or tree[verb].part != "VERB" or rules.personal.at(tree, subject):
        return False
    if not tree[verb].features.issuperset(("Number=Plur", "Voice=Act")):
        return False
    if rules.like_objects.at(tree, subject) and not tree.children(subject, "nummod"):
        return True
    has_object = any(at > verb and "Case=Acc" in tree[at].features for at in tree.children(verb, "obj"))
    is_agent = "Animacy=Anim" in tree[subject].features and "Number=Plur" in tree[subject].features
    return not (is_agent or (subject < verb and has_object))


def has_subject(rules: Splitting, tree: Tree, verb: int, start: int) -> bool:
    """Whether the clause that starts at `start` has a subject of its own."""
    subject = subject_of(tree, verb)
    if (subject is not None and subject >= start) or (verb == start + 1 and rules.personal.at(tree, start)):
        return True
    if (
        rules.verb_second
        and verb > start
        and rules.personal.at(tree, verb + 1)
        and rules.coordinators.at(tree, start - 1)
    ):
        return True
    return any(
        at >= start and rules.stand_ins.at(tree, at) for at in tree.children(tree.predicate(verb), "expl", "advmod")
    )


def _runs_to(rules: Splitting, tree: Tree, start: int, stop: int) -> bool:
    """Whether a phrase or clause goes on to `stop`, rather than closing at a comma where the main clause resumes."""
    for comma in tree.commas(start, stop):
        if tree[comma].text == ";" or (tree[comma + 1].part == "CCONJ" and comma + 1 < stop):
            return False
        goes_back = any(word.head < start and word.part != "PUNCT" for word in tree.words[comma:stop])
        # A verb that is still to come shows that the comma is inside the clause.
        verbs = [at for at in range(start, stop) if tree.is_finite(at)]
        if goes_back and not rules.opens_aside(tree, comma) and min(verbs, default=start) < comma:
            return False
    return True


def only_verb(rules: Splitting, tree: Tree, start: int, stop: int) -> int | None:
    """The verb of a subordinate clause that fills the stretch. With two, the second may be the main clause's."""
    verbs, found = main_verbs(rules, tree, start, stop), clauses(rules, tree, start, stop)[0]
    if not verbs or found[0].verb != verbs[0] or any(clause.opener == clause.verb for clause in found):
        return None
    first = tree.predicate(verbs[0])
    joined = all(first in tree.above(verb) for verb in verbs[1:])
    # Only the first verb is moved, so the others must be in the right order already.
    is_in_order = all(rules.coordinators.at(tree, verb - 1) for verb in verbs[1:]) or not rules.verb_second
    if verbs[1:] and (rules.verb_final or not joined or not is_in_order):
        return None
    return verbs[0] if _runs_to(rules, tree, start, stop) else None


def is_phrase(rules: Splitting, tree: Tree, start: int, stop: int) -> bool:
    """Whether the stretch is one phrase, with no clause but those that hang from it."""
    found, waiting = clauses(rules, tree, start, stop)
    hanging = all(clause.opener not in (None, clause.verb) for clause in found)
    return hanging and not waiting and _runs_to(rules, tree, start, stop)
