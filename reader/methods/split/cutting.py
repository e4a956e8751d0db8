"""Write the two sentences that a joint parts, from its link's opener in `splitting.toml`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from reader.checks.cuts.clauses import main_verbs
from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import described, has_rival, with_verb
from reader.language.splitting import ASIDES, Kind, Splitting, pick
from reader.language.tree import Tree
from reader.methods.split.order import subject_stop, verb_first
from reader.methods.split.referring import refer

# A verb form that was made from an ending must be a real word.
KNOWN_ZIPF = 1.5

Halves = tuple[str, str]


def _joined(*pieces: str | None) -> str:
    return " ".join(filter(None, pieces)).replace(" ,", ",").replace(",, ", ", ").strip(" ,")


def _sentence(*pieces: str | None) -> str:
    text = _joined(*pieces)
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Cutter:
    rules: Splitting
    tree: Tree
    zipf: Callable[[str], float]

    def _tense(self, joint: Joint) -> frozenset[str]:
        """That of the main verb nearest the joint."""
        before = main_verbs(self.rules, self.tree, 0, joint.start)
        after = main_verbs(self.rules, self.tree, (joint.close or 0) + 1, self.tree.stop)
        verbs = before[-1:] or after[:1]
        # What is told of a speaker is still so, though the speaking is past.
        finite = [at for at in range(joint.start) if self.tree.is_finite(at)][-1:] or after[:1]
        if joint.kind in ASIDES and any(self.rules.speakers.at(self.tree, at) for at in finite):
            verbs = []
        return next(filter(None, (self.tree[at].only("Tense").features for at in verbs)), frozenset({"Tense=Pres"}))

    def _is_result(self, joint: Joint) -> bool:
        """ "It rained, causing floods": what caused them is the whole event."""
        return joint.kind is Kind.GERUND and self.rules.results.at(self.tree, joint.stop)

    def _features(self, joint: Joint) -> frozenset[str]:
        """What a verb that is made or supplied must agree with."""
        if joint.noun is None or self._is_result(joint):
            return self._tense(joint) | {"Number=Plur" if joint.has("list") else "Number=Sing"}
        return (
            self._tense(joint)
            | with_verb(self.rules, self.tree, joint.noun, joint.verb).only("Number", "Gender").features
        )

    def _reordered(self, start: int, verb: int, stop: int, subject_first: bool = False) -> str | None:
        split = subject_stop(self.rules, self.tree, start, verb) if subject_first else start
        if split is None or (moved := verb_first(self.rules, self.tree, split, verb, stop, self.zipf)) is None:
            return None
        return _joined(self.tree.span(start, split), *moved)

    def _made_finite(self, joint: Joint, stop: int) -> str | None:
        verb = joint.stop if joint.kind in (Kind.GERUND, Kind.LEADING) or joint.verb is None else joint.verb
        form = pick(self.rules.finite_forms(self.tree[verb].lower), self._features(joint))
        if form is None or any(self.zipf(word) < KNOWN_ZIPF for word in form.split()):
            return None
        return _joined(self.tree.span(joint.stop, verb), form, self.tree.span(verb + 1, stop))

    def _predicate(self, joint: Joint, stop: int) -> str | None:
        """The words after the link, with their verb moved, made or supplied."""
        if joint.has("verb") and joint.verb is not None:
            return self._reordered(joint.stop, joint.verb, stop)
        if joint.has("finite"):
            return self._made_finite(joint, stop)
        copula = pick(self.rules.copulas, self._features(joint)) if joint.has("is") and joint.kind in ASIDES else None
        return _joined(copula, self.tree.span(joint.stop, stop))

    def _noun(self, joint: Joint, verb: int | None) -> str | None:
        if self._is_result(joint):
            return self.rules.result_subject
        return None if joint.noun is None else refer(self.rules, self.tree, joint, joint.noun, verb)

    def _opener(self, joint: Joint) -> str | None:
        rules, tree, opener = self.rules, self.tree, joint.link.opener
        noun = joint.noun if joint.kind is Kind.OBLIQUE and rules.adds_pronoun(joint.link) else None
        if noun is not None and has_rival(rules, tree, noun, described(rules, tree, noun), joint.start):
            return None
        if joint.has("noun"):
            if (words := self._noun(joint, joint.verb)) is None:
                return None
            opener = opener.replace("{noun}", words)
        if joint.kind not in ASIDES:
            opener = opener.replace("{is}", pick(rules.copulas, self._features(joint)) or "")
        opener = re.sub(r"\{(\d)\}", lambda place: tree[joint.stop - int(place[1])].lower, opener)
        return " ".join(re.sub(r"\{\w+\}", "", opener).split())

    def _opens_with_frame(self) -> bool:
        first = self.tree[0]
        return (
            first.part in ("ADP", "SCONJ")
            or first.relation == "case"
            or any(self.tree[at].relation == "obl" for at in self.tree.above(0))
        )

    def _main_clause(self, joint: Joint, verb: int) -> str | None:
        """The second of two main clauses, with its subject said again if it shared the first one's."""
        rules, tree = self.rules, self.tree
        noun = self._noun(joint, verb)
        if joint.noun is not None and noun is None and not rules.drops_subjects:
            return None
        place = verb
        while place > joint.stop and rules.before_verb.at(tree, place - 1):
            place -= 1
        # "and" stays to carry on the subject, time or place that the first clause opened with.
        subject = tree.subject(verb)
        names_subject = noun or (subject is not None and joint.stop <= subject < verb)
        goes = joint.kind is Kind.AND and names_subject and not joint.has("kept") and not self._opens_with_frame()
        opener = None if goes else self._opener(joint)
        if noun is None:
            return _sentence(opener, tree.span(joint.stop, tree.stop))
        return _sentence(opener, tree.span(joint.stop, place), noun, tree.span(place, tree.stop))

    def _round_aside(self, joint: Joint, close: int) -> Halves | None:
        tree = self.tree
        verb = joint.verb if joint.goes_last else main_verbs(self.rules, tree, close + 1, tree.stop)[0]
        aside, noun = self._predicate(joint, close), self._noun(joint, verb)
        if aside is None or noun is None:
            return None
        before, after = tree.span(0, joint.start), tree.span(close + 1, tree.stop)
        if joint.goes_last:
            return _joined(before, after), _sentence(noun, aside)
        return _joined(before, aside), _sentence(noun, after)

    def _after_opening(self, joint: Joint, close: int, verb: int) -> Halves | None:
        first = self.tree.span(joint.stop, close)
        if self.rules.verb_second and not (first := self._reordered(joint.stop, verb, close, True) or ""):
            return None
        return _sentence(first), _sentence(self._opener(joint), self.tree.span(close + 1, self.tree.stop))

    def _before_opening(self, joint: Joint, close: int) -> Halves | None:
        opener, phrase = (
            self._opener(replace(joint, start=self.tree.stop, goes_last=False)),
            self._made_finite(joint, close),
        )
        if opener is None or phrase is None:
            return None
        return _sentence(self.tree.span(close + 1, self.tree.stop)), _sentence(opener, phrase)

    def cut(self, joint: Joint) -> Halves | None:
        """Two sentences, without their full stops. None if there is no safe way to write them."""
        if joint.close is not None and joint.verb is not None and joint.kind is Kind.FRONTED:
            return self._after_opening(joint, joint.close, joint.verb)
        if joint.close is not None and joint.kind is Kind.LEADING:
            return self._before_opening(joint, joint.close)
        if joint.close is not None:
            return self._round_aside(joint, joint.close)
        if joint.kind in (Kind.STOP, Kind.AND, Kind.TURN) and joint.verb is not None:
            second = self._main_clause(joint, joint.verb)
        else:
            opener, rest = self._opener(joint), self._predicate(joint, self.tree.stop - (joint.kind is Kind.BRACKET))
            second = None if opener is None or rest is None else _sentence(opener, rest)
        return (self.tree.span(0, joint.start).rstrip(" ,;—–-"), second) if second else None
