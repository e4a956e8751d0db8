"""Write the two sentences that a joint parts, from its link's opener in `splitting.toml`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from reader.checks.clauses import main_verbs
from reader.checks.links import Joint
from reader.checks.referents import described, has_rival, with_verb
from reader.language.splitting import Kind, Splitting, pick
from reader.language.tree import Tree
from reader.methods.split.order import subject_stop, verb_first
from reader.methods.split.referring import refer

# A verb form that was made from an ending must be a real word.
KNOWN_ZIPF = 1.5


def _sentence(*pieces: str) -> str:
    text = " ".join(filter(None, pieces)).strip(" ,")
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Cutter:
    rules: Splitting
    tree: Tree
    zipf: Callable[[str], float]

    def _tense(self, joint: Joint) -> frozenset[str]:
        rules, tree = self.rules, self.tree
        start, stop = (joint.close + 1, tree.stop) if joint.close else (0, joint.start)
        verb = tree[main_verbs(rules, tree, start, stop)[0 if joint.close else -1]]
        return frozenset(f for f in verb.features if f.startswith(("Tense=", "Aspect="))) | (
            frozenset() if verb.values("Tense") else {"Tense=Pres"}
        )

    def _made_finite(self, joint: Joint, features: frozenset[str]) -> str | None:
        form = pick(self.rules.finite_forms(self.tree[joint.stop].lower), features | self._tense(joint))
        return form if form and all(self.zipf(word) >= KNOWN_ZIPF for word in form.split()) else None

    def _reordered(self, start: int, verb: int, stop: int, subject_first: bool) -> str | None:
        split = subject_stop(self.tree, start, verb) if subject_first else start
        moved = None if split is None else verb_first(self.rules, self.tree, split, verb, stop, self.zipf)
        return moved and " ".join(filter(None, (self.tree.span(start, split or 0), *moved)))

    def _predicate(self, joint: Joint, stop: int) -> str | None:
        """What follows the opener: the words after the link, with their verb moved, made or supplied."""
        rules, tree, opener = self.rules, self.tree, joint.link.opener
        if "{verb}" in opener and joint.verb is not None:
            return self._reordered(joint.stop, joint.verb, stop, "{subject}" in opener)
        if "{finite}" not in opener and "{is}" not in opener or joint.link.kind in (Kind.EXAMPLES, Kind.REASON):
            return tree.span(joint.stop, stop)
        if joint.noun is None or self._is_result(joint):
            features = frozenset({"Number=Sing"})
        else:
            features = with_verb(rules, tree, joint.noun, joint.verb).features
        if "{is}" in opener:
            verb, start = pick(rules.copulas, features | self._tense(joint)), joint.stop
        else:
            verb, start = self._made_finite(joint, features), joint.stop + 1
        return verb and f"{verb} {tree.span(start, stop)}"

    def _is_result(self, joint: Joint) -> bool:
        """ "It rained, causing floods": what caused them is the whole event."""
        return joint.link.kind is Kind.GERUND and self.rules.results.at(self.tree, joint.stop)

    def _noun(self, joint: Joint, cut: int, verb: int | None) -> str | None:
        if self._is_result(joint):
            return self.rules.result_subject
        if joint.noun is None:
            return None
        return refer(self.rules, self.tree, joint.noun, cut, verb)

    def _opener(self, joint: Joint) -> str | None:
        rules, tree, opener = self.rules, self.tree, joint.link.opener
        if joint.link.kind in (Kind.AND, Kind.TURN) and joint.verb is not None:
            noun = self._noun(joint, joint.start, joint.verb)
            if joint.noun is not None and noun is None and not rules.drops_subjects:
                return None
            # "and" stays only to carry on the subject, time or place that the first clause opened with.
            has_subject = noun or (joint.noun is None and tree.subject(joint.verb) is not None)
            goes = joint.link.kind is Kind.AND and has_subject and tree[0].part not in ("ADP", "ADV")
            opener = f"{'' if goes and '{kept}' not in opener else opener} {noun or ''}"
        if joint.link.kind in (Kind.EXAMPLES, Kind.REASON) and "{is}" in opener:
            number = {"Number=Plur"} if "{list}" in opener else set()
            opener = opener.replace("{is}", pick(rules.copulas, self._tense(joint) | number) or "")
        if joint.link.kind is Kind.OBLIQUE and joint.noun is not None and opener.split()[-1] in rules.settled:
            if has_rival(rules, tree, joint.noun, described(rules, tree, joint.noun), joint.start):
                return None
        if "{noun}" in opener:
            if (noun := self._noun(joint, joint.start, joint.verb)) is None:
                return None
            opener = opener.replace("{noun}", noun)
        opener = re.sub(r"\{(\d)\}", lambda word: tree[joint.stop - int(word[1])].lower, opener)
        return " ".join(re.sub(r"\{\w+\}", "", opener).split())

    def _round_aside(self, joint: Joint, close: int) -> tuple[str, str] | None:
        """The aside comes first, so that everything is still told in the source's order."""
        tree = self.tree
        verb = main_verbs(self.rules, tree, close + 1, tree.stop)[0]
        if joint.link.kind is Kind.RELATIVE and self.rules.verb_second:
            joint = replace(joint, link=replace(joint.link, opener="{verb}"))
        aside, noun = self._predicate(joint, close), self._noun(joint, joint.start, verb)
        if aside is None or noun is None:
            return None
        return _sentence(tree.span(0, joint.start), aside), _sentence(noun, tree.span(close + 1, tree.stop))

    def _after_opening(self, joint: Joint, close: int, verb: int) -> tuple[str, str] | None:
        tree = self.tree
        first = (
            self._reordered(joint.stop, verb, close, True) if self.rules.verb_second else tree.span(joint.stop, close)
        )
        return (
            None
            if first is None
            else (_sentence(first), _sentence(self._opener(joint) or "", tree.span(close + 1, tree.stop)))
        )

    def cut(self, joint: Joint) -> tuple[str, str] | None:
        """Two sentences, without their full stops. None if there is no safe way to write the second."""
        tree = self.tree
        if joint.close is not None and joint.verb is not None and joint.link.kind is Kind.FRONTED:
            return self._after_opening(joint, joint.close, joint.verb)
        if joint.close is not None:
            return self._round_aside(joint, joint.close)
        opener, rest = self._opener(joint), self._predicate(joint, tree.stop - (joint.link.kind is Kind.BRACKET))
        if opener is None or rest is None:
            return None
        return tree.span(0, joint.start).rstrip(" ,"), _sentence(opener, rest)
