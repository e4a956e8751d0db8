"""Measure how word classes are spread in easy text, for the loss of the `split` method."""

import argparse
import json
import statistics
from pathlib import Path

from export.evaluation import sets
from reader.language.language import open_language
from reader.language.splitting import splitting_for
from reader.language.tree import Tree
from reader.methods.split.loss import class_shares, class_variance, lix
from reader.methods.split.splitter import FEWEST_WORDS
from reader.paths import ASSETS
from reader.text.sentences import sentence_spans


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.word_classes", description=__doc__)
    parser.add_argument("set", help=sets.HELP)
    parser.add_argument("language", help="a language's code, such as da")
    parser.add_argument("--corpora", type=Path, help="the folder of public corpora")
    args = parser.parse_args()
    texts = sets.read_sources(args.set, args.corpora).texts
    sentences = [text[start:end] for text in texts for start, end in sentence_spans(text, args.language)]
    # Few languages have simplified text that we may learn from, so the easier half of the set stands in for it.
    ranked = sorted((sentence for sentence in sentences if len(sentence.split()) > FEWEST_WORDS), key=lix)
    language, labels = open_language(args.language), splitting_for(args.language).labels
    trees = [Tree(text, language.parser.parse(text), labels) for text in ranked[: len(ranked) // 2]]
    shares = class_shares(word.part for tree in trees for word in tree.words)
    variances = [class_variance((word.part for word in tree.words), shares) for tree in trees]
    table = {
        "shares": {part: round(share, 4) for part, share in sorted(shares.items())},
        "quartile": round(statistics.quantiles(variances)[2], 4),
    }
    (ASSETS / args.language / "word_classes.json").write_text(json.dumps(table) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
