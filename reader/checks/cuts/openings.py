"""Check each new sentence of a split against the joint that it starts at, for languages with UD tags.

The joint licenses what its link in `splitting.toml` asks for: an opener, and a new form or place for one verb.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reader.checks.alignment import Alignment
from reader.checks.cuts.finding import joints_of
from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import has_rival, with_verb
from reader.checks.fault import Fault
from reader.checks.units import Kind as UnitKind
from reader.language.splitting import Splitting, pick, splitting_for
from reader.language.tree import Tree

# An opener, and the name of what the sentence is about, are within this many tokens of its start.
OPENING_TOKENS = 8


@dataclass(frozen=True)
class _Split:
    found: Alignment
    rules: Splitting
    tree: Tree
    sentence: int

    @property
    def opening(self) -> range:
        first = self.found.sentence_of.index(self.sentence)
        return range(first, min(first + OPENING_TOKENS, len(self.found.tokens)))

    def word(self, unit: int) -> int:
        return self.tree.word_of[self.found.source.units[unit].first]

    def fits(self, joint: Joint) -> bool:
        """Whether each of the source's words is on the side where a split at this joint would put it."""
        found = self.found
        for at, targets in found.became.items():
            word = self.word(at)
            if not targets or joint.start <= word < joint.stop:
                continue
            home = found.sentence_of[found.units[targets[0]].first]
            if joint.goes_last and word >= (joint.close or 0):
                if home == self.sentence:
                    return False
            elif (home >= self.sentence) != (word >= joint.cut):
                return False
        return True

    def has_opener(self, joint: Joint) -> bool:
        written = {self.found.tokens[at].lower for at in self.opening}
        return written.issuperset(self.opener(joint))

    def opener(self, joint: Joint) -> list[str]:
        return self.found.language.token.findall(re.sub(r"\{\w+\}", "", joint.link.opener).lower())

    def license_opener(self, joint: Joint) -> None:
        found = self.found
        words = {*self.opener(joint), *(self.rules.copulas.values() if "{is}" in joint.link.opener else ())}
        if "{noun}" in joint.link.opener or joint.noun is not None:
            words.update(self.rules.demonstratives.values(), self.rules.pronouns.values(), [self.rules.result_subject])
        spans = {at: range(found.units[at].first, found.units[at].last + 1) for at in found.added()}
        found.used.update(
            at
            for at, span in spans.items()
            if span.start in self.opening and all(found.tokens[n].lower in words for n in span)
        )
        link = range(joint.start, joint.stop)
        found.link([at for at in found.lost() if self.word(at) in link], [])

    def license_verb(self, verb: int) -> None:
        """A participle may become finite, and a verb may leave its particle behind."""
        found, word = self.found, self.tree[verb].lower
        forms = [form.split() for form in self.rules.finite_forms(word).values()]
        forms += [[word.removeprefix(p), p] for p in self.rules.particles if word.startswith(p)]
        written = {token.lower for token in found.tokens}
        for form in filter(written.issuperset, forms):
            new = [at for at in found.added() if found.tokens[found.units[at].first].lower in form]
            found.used.update(new)
            verbs = [at for at in new if found.units[at].kind is UnitKind.CONTENT]
            found.link([at for at in found.lost() if self.word(at) == verb], verbs[:1])

    def has_wrong_pronoun(self, joint: Joint) -> bool:
        """A pronoun that the source does not have must agree with the joint's noun, and with no rival."""
        rules, tree = self.rules, self.tree
        own = {word.lower for word in tree.words[joint.cut : joint.cut + OPENING_TOKENS]}
        skipped = len(self.opener(joint)) if self.has_opener(joint) else 0
        written = {self.found.tokens[at].lower for at in self.opening[: max(skipped + 1, 2)]} - own
        written = written.intersection(rules.pronouns.values()) - set(self.opener(joint))
        if not written or joint.noun is None:
            return bool(written)
        if tree[joint.noun].lower in written:
            return False
        verbs = [at for at in range(joint.cut, len(tree)) if tree.is_finite(at)][:1] + [joint.verb]
        nouns = [with_verb(rules, tree, joint.noun, verb) for verb in [*verbs, None]]
        return not any(
            pick(rules.pronouns, noun.features) in written and not has_rival(rules, tree, joint.noun, noun, joint.start)
            for noun in nouns
        )


def opening_faults(found: Alignment) -> Iterator[Fault]:
    """Runs before the other checks, which then find the opener accounted for."""
    if not found.language.grammar.universal or not found.sentence_of[-1]:
        return
    rules = splitting_for(found.language.code)
    tree, joints = joints_of(found.language.code, found.source.text, tuple(found.source.tokens))
    for sentence in range(1, found.sentence_of[-1] + 1):
        split = _Split(found, rules, tree, sentence)
        fitting = [joint for joint in joints if split.fits(joint)]
        sound = [joint for joint in fitting if not split.has_wrong_pronoun(joint)]
        if not sound:
            reason = "opened with the wrong pronoun" if fitting else "split where there is no joint"
            yield Fault(reason, rewrite=split.opening[0], from_split=True)
        for joint in sound:
            # A subject's aside comes first, and so has no opener.
            if split.has_opener(joint) or (joint.close is not None and joint.start > 0):
                split.license_opener(joint)
            for verb in {joint.stop, joint.verb or joint.stop}:
                split.license_verb(verb)
