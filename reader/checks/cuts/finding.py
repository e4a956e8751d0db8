"""Find the places where a link word parts two claims that can each stand alone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from reader.checks.cuts.asides import aside, inner_aside, narrows
from reader.checks.cuts.binding import is_bound, named_speaker
from reader.checks.cuts.clauses import main_verbs
from reader.checks.cuts.coordination import coordination
from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import nouns_before
from reader.checks.cuts.subordination import (
    bracketed_clause,
    closing_clause,
    examples,
    gerund,
    opening_clause,
    opening_phrase,
)
from reader.language.parser import Token
from reader.language.splitting import ASIDES, Kind, Splitting, splitting_for
from reader.language.tree import Tree

_OPENING = {Kind.FRONTED: opening_clause, Kind.LEADING: opening_phrase}
_AFTER_MAIN_CLAUSE = {
    Kind.STOP: coordination,
    Kind.AND: coordination,
    Kind.TURN: coordination,
    Kind.REASON: closing_clause,
    Kind.SEQUEL: closing_clause,
    Kind.BRACKET: bracketed_clause,
    Kind.EXAMPLES: examples,
    Kind.GERUND: gerund,
}


def _links(rules: Splitting, tree: Tree) -> Iterator[Joint]:
    """Every link word, sound or not. Of those that start at one place, only the longest count."""
    for at in range(tree.stop):
        matching = [
            link for link in rules.links if (link.kind in _OPENING) == (at == 0) and link.pattern.matches(tree, at)
        ]
        stop = at + max((link.pattern.length for link in matching), default=0)
        if stop >= tree.stop or rules.fixed.within(tree, at, stop + 1):
            continue
        # A link that may go without a comma takes the comma with it, if there is one.
        start = at - (at > 0 and tree[at - 1].text == "," and tree[at].part != "PUNCT")
        for link in matching:
            if at + link.pattern.length == stop and (start or not at):
                yield Joint(link, start, stop)


def _sound(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    if joint.kind in _OPENING:
        return _OPENING[joint.kind](rules, tree, joint)
    if joint.kind in ASIDES and (speaker := named_speaker(rules, tree, joint.start)) is not None:
        found = aside(rules, tree, joint, tree.stop)
        return found if found and found.noun == speaker else None
    if is_bound(rules, tree, joint):
        return None
    has_clause = bool(main_verbs(rules, tree, 0, joint.start))
    if joint.kind in ASIDES:
        return (aside(rules, tree, joint, tree.stop) if has_clause else None) or inner_aside(rules, tree, joint)
    return _AFTER_MAIN_CLAUSE[joint.kind](rules, tree, joint) if has_clause else None


def _has_its_tense(tree: Tree, joint: Joint) -> bool:
    """ "After" sets a condition in the present tense; Danish "da" is "because" there, and "when" in the past."""
    features = frozenset() if joint.verb is None else tree[joint.verb].features
    return all(
        f"Tense={tense}" in features for slot, tense in (("past", "Past"), ("present", "Pres")) if joint.has(slot)
    )


def find_joints(rules: Splitting, tree: Tree) -> Iterator[Joint]:
    for link in _links(rules, tree):
        joint = _sound(rules, tree, link)
        # An aside that is told last would come between a closing colon and what it announces.
        if joint and _has_its_tense(tree, joint) and not (joint.goes_last and tree.text.endswith(":")):
            yield joint


def _loose_joints(rules: Splitting, tree: Tree) -> Iterator[Joint]:
    """Clauses and phrases that do not end the sentence, but would once a later joint is cut too."""
    for link in _links(rules, tree):
        if link.kind in (Kind.STOP, Kind.AND, Kind.TURN, *_OPENING) or is_bound(rules, tree, link):
            continue
        if link.kind in ASIDES:
            for noun in nouns_before(rules, tree, link.start):
                if not narrows(rules, tree, link, noun):
                    yield replace(link, noun=noun)
        elif main_verbs(rules, tree, 0, link.start):
            yield link


@lru_cache(maxsize=32)
def joints_of(code: str, text: str, tokens: tuple[Token, ...]) -> tuple[Tree, list[Joint]]:
    """Where any method may split."""
    rules = splitting_for(code)
    tree = Tree(text, list(tokens), rules.labels)
    joints = list(find_joints(rules, tree)) if tokens else []
    last = max((joint.cut for joint in joints), default=0)
    return tree, joints + [joint for joint in (_loose_joints(rules, tree) if joints else ()) if joint.cut < last]
