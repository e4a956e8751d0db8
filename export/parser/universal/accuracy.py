"""Score the built parser on treebanks, over the tokens that the product sees, punctuation included."""

import argparse
from pathlib import Path

from export.parser.universal.treebank import Tree, read_treebank
from reader.language.universal import PART, UniversalParser
from reader.model.pack import open_part


def accuracy(parser: UniversalParser, trees: list[Tree]) -> dict[str, float]:
    """As in the CoNLL 2018 shared task, LAS ignores a relation's subtype."""
    marks = [
        (
            tag == gold.tag,
            features == gold.features,
            head == gold.head,
            head == gold.head and relation.split(":")[0] == gold.relation.split(":")[0],
        )
        for tree in trees
        for gold, (tag, relation, head, features) in zip(tree, parser.label([w.text for w in tree]), strict=True)
    ]
    shares = [round(100 * sum(column) / len(marks), 1) for column in zip(*marks, strict=True)]
    return dict(zip(("UPOS", "features", "UAS", "LAS"), shares, strict=True))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("treebanks", type=Path, nargs="+", help="gzipped CoNLL-U files")
    paths = arguments.parse_args().treebanks
    parser = UniversalParser(open_part(PART))
    for path in paths:
        trees = read_treebank(path)
        print(path.name, f"{len(trees)} sentences", accuracy(parser, trees), flush=True)


if __name__ == "__main__":
    main()
