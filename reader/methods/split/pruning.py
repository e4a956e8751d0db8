"""Sample deletions of subtrees. Subjects, verbs, objects and negations stay."""

import random
import re
from collections.abc import Iterator

from reader.language.splitting import Splitting
from reader.language.tree import Tree

SAMPLES = 100
_DELETABLE = ("advmod", "amod", "nmod", "obl", "acl", "advcl", "appos", "parataxis", "conj", "discourse")
_KEPT = ("nmod:poss", "obl:arg", "obl:agent")


def deletable(rules: Splitting, tree: Tree) -> list[frozenset[int]]:
    """Each subtree that may go, with the commas or brackets that set it off."""
    found = []
    for at, word in enumerate(tree.words):
        if word.relation.partition(":")[0] not in _DELETABLE or word.relation in _KEPT or word.head == at:
            continue
        words = [n for n in tree.below(at) if tree[n].part != "PUNCT"]
        # Where the verb comes second, something must come first.
        if not words or (rules.verb_second and words[0] == 0) or rules.negations.at(tree, at):
            continue
        start, stop = words[0], words[-1] + 1
        if start <= word.head < stop:
            continue
        before, after = tree[start - 1].text if start else "", tree[stop].text if stop < len(tree) else ""
        if (before, after) == ("(", ")") or before == after == ",":
            start, stop = start - 1, stop + 1
        elif before == "," and stop >= tree.stop:
            start -= 1
        elif not start and after == ",":
            stop += 1
        found.append(frozenset(range(start, stop)))
    return found


def without(tree: Tree, gone: frozenset[int]) -> str:
    pieces = []
    for at, word in enumerate(tree.words):
        if at not in gone:
            spaced = at and word.start > tree[at - 1].end or (at - 1 in gone and word.text[0].isalnum())
            pieces.append(" " * bool(spaced) + word.text)
    text = re.sub(r",(?=[,.;:])|(?<=\() | ?\(\)", "", "".join(pieces)).lstrip(" ,")
    return text[:1].upper() + text[1:]


def is_filler(tree: Tree, subtree: frozenset[int], filler: frozenset[str]) -> bool:
    """Only where commas set it off, since "rather than" and "not very" need theirs."""
    words = {tree[at].lower for at in subtree}
    return "," in words and words - {","} <= filler


def samples(tree: Tree, subtrees: list[frozenset[int]]) -> Iterator[frozenset[int]]:
    """The text is the seed, so a sentence always gets the same samples."""
    chance = random.Random(tree.text)
    seen: set[frozenset[int]] = set()
    for _ in range(SAMPLES if subtrees else 0):
        gone = frozenset().union(*chance.sample(subtrees, chance.randint(1, len(subtrees))))
        if gone not in seen:
            seen.add(gone)
            yield gone
