"""Find a sentence's clauses by counting its finite verbs and the words that open clauses.

A parser misplaces one arc in five, but seldom mistags these words. So this is a second opinion beside its arcs.
"""

from dataclasses import dataclass

from reader.language.splitting import Splitting
from reader.language.tree import Tree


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
    if tree[at].text not in "—–--" or not 0 < at < len(tree) - 1:
        return False
    head = next((n for n in tree.above(at + 1) if tree[n].head <= at or tree[n].head == n), at)
    subject = tree.subject(head)
    return subject is not None and subject < at < head and tree[head].part not in ("VERB", "AUX")


def clauses(rules: Splitting, tree: Tree, start: int, stop: int) -> tuple[list[Clause], list[int]]:
    """The clauses of a stretch, and the openers whose verb has not come by its end."""
    found: list[Clause] = []
    waiting: list[int] = []
    for at in range(start, stop):
        if tree.enclosed[at] and not tree.enclosed[start - 1 if start else stop - 1]:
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


def runs_to(rules: Splitting, tree: Tree, start: int, stop: int) -> bool:
    """Whether a phrase or clause goes on to `stop`, rather than closing at a comma where the main clause resumes."""
    openers = [link.pattern for link in rules.links if link.kind.value not in ("and", "turn", "stop", "apposition")]
    for comma in tree.commas(start, stop):
        if tree[comma].text != ",":
            return False
        if rules.is_opener(tree, comma + 1) or any(pattern.matches(tree, comma) for pattern in openers):
            continue
        rest = range(comma + 1, stop)
        listed = any(tree[n].relation in ("conj", "appos") and start <= tree[n].head < comma for n in rest)
        if not listed or any(map(tree.is_finite, rest)) or tree[comma + 1].part in ("ADP", "CCONJ"):
            return False
    return True
