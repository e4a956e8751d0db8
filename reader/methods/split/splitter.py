"""Split a sentence at its most balanced joint, and then split the halves while they are long."""

from collections.abc import Callable, Iterator
from itertools import islice

from reader.checks.cuts.clauses import main_verbs
from reader.checks.cuts.finding import find_joints
from reader.checks.cuts.joint import Joint
from reader.language.parser import Token
from reader.language.splitting import Kind, Splitting
from reader.language.tree import Tree
from reader.methods.split.cutting import Cutter
from reader.text.readability import words_of

# The paper's rule: no new sentence has fewer words.
FEWEST_WORDS = 4
SPARE_SPLITS = 2


def _keeps_subject(tree: Tree, joint: Joint) -> bool:
    return joint.noun is not None and tree[joint.noun].relation.startswith("nsubj")


class Splitter:
    def __init__(self, rules: Splitting, parse: Callable[[str], list[Token]], zipf: Callable[[str], float]) -> None:
        self.rules, self._parse, self._zipf = rules, parse, zipf

    def tree(self, text: str) -> Tree:
        return Tree(text, self._parse(text), self.rules.labels)

    def _stand_alone(self, joint: Joint, first: Tree, second: Tree) -> bool:
        """Parsed again on its own, each half must still be a main clause, unless its opener makes it one."""
        is_fixed = joint.kind in (Kind.EXAMPLES, Kind.APPOSITION) or (
            joint.kind is Kind.REASON and not joint.has("verb")
        )
        return all(main_verbs(self.rules, half, 0, half.stop) for half in ([first] if is_fixed else [first, second]))

    def halves(self, tree: Tree) -> Iterator[tuple[Joint, Tree, Tree]]:
        """Every sound split, the most balanced first."""
        cutter = Cutter(self.rules, tree, self._zipf)
        cuts = []
        for joint in find_joints(self.rules, tree):
            if texts := cutter.cut(joint):
                shorter = min(len(words_of(text)) for text in texts)
                cuts += [(shorter, joint, *texts)] if shorter >= FEWEST_WORDS else []
        for _, joint, first, second in sorted(cuts, key=lambda cut: -cut[0]):
            halves = self.tree(first.removesuffix(".") + "."), self.tree(second + tree.span(tree.stop, len(tree)))
            if self._stand_alone(joint, *halves):
                yield joint, *halves

    def steps(self, tree: Tree, longest_words: float, most: int) -> list[list[Tree]]:
        """The sentences after one split, after two, and so on."""
        found: list[list[Tree]] = []
        pieces = [tree]
        tried: list[Tree] = []
        leaned_on: list[Tree] = []
        while len(pieces) < most:
            waiting = [piece for piece in pieces if piece not in tried and piece.count(0, len(piece)) > longest_words]
            if not waiting:
                break
            piece = max(waiting, key=len)
            tried.append(piece)
            # If the next sentence takes its subject from this one, no other subject may come between them.
            sound = (split for split in self.halves(piece) if piece not in leaned_on or _keeps_subject(piece, split[0]))
            if split := next(sound, None):
                joint, first, second = split
                leaned_on += [first] * (
                    joint.noun is not None and joint.kind not in (Kind.OBLIQUE, Kind.APPOSITION)
                ) + [second] * (piece in leaned_on)
                at = pieces.index(piece)
                pieces = [*pieces[:at], first, second, *pieces[at + 1 :]]
                found.append(pieces)
        return found

    def splits(self, tree: Tree, longest_words: float, most: int) -> list[list[Tree]]:
        """The boldest split first, then gentler ones, and last some at other joints, in case the checks refuse one."""
        steps = self.steps(tree, longest_words, most)
        others = islice(self.halves(tree), 1, 1 + SPARE_SPLITS) if steps else ()
        return [*reversed(steps), *([first, second] for _, first, second in others)]
