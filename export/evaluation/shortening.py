"""Cut sentences down whatever they lose, to show how far deletion alone raises SARI. No reader gets this."""

import statistics

from reader.language.language import Language
from reader.language.splitting import splitting_for
from reader.language.tree import Tree
from reader.methods.split.pruning import deletable, without
from reader.text.sentences import sentence_spans

# Marks and numbers count as common words.
COMMON_ZIPF = 5.0


def _shortened(language: Language, sentence: str, share: float) -> str:
    rules = splitting_for(language.code)
    tree = Tree(sentence, language.parser.parse(sentence), rules.labels)
    zipfs = [language.index.word(word.lower).zipf if word.text[0].isalpha() else COMMON_ZIPF for word in tree.words]
    spare = (1 - share) * len(tree)
    gone: frozenset[int] = frozenset()
    for subtree in sorted(deletable(rules, tree), key=lambda subtree: statistics.fmean(zipfs[at] for at in subtree)):
        if abs(len(gone | subtree) - spare) < abs(len(gone) - spare):
            gone |= subtree
    return without(tree, gone) if gone else sentence


def shortened(language: Language, text: str, share: float) -> str:
    """Each sentence loses the subtrees with the rarest words, until about this share of it is left."""
    return " ".join(_shortened(language, text[start:end], share) for start, end in sentence_spans(text, language.code))
