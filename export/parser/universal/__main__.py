"""Train the multilingual parser, and write its adapter, labels and graph."""

import argparse
from pathlib import Path

from export.model.merged import base_folder
from export.parser.universal.graph import write_graph
from export.parser.universal.train import train
from export.parser.universal.treebank import read_treebank
from reader.language.universal import SOURCES

HELD_OUT_STEP = 25

parser = argparse.ArgumentParser(prog="python -m export.parser.universal", description=__doc__)
parser.add_argument("run", type=Path, help="gets the files that belong in assets/parser")
parser.add_argument("treebanks", type=Path, nargs="+", help="gzipped CoNLL-U files")
parser.add_argument("--epochs", type=int, default=14)
args = parser.parse_args()

args.run.mkdir(parents=True, exist_ok=True)
base = base_folder(SOURCES / "base.json")
trees = [tree for path in args.treebanks for tree in read_treebank(path)]
train(base, [tree for n, tree in enumerate(trees) if n % HELD_OUT_STEP], trees[::HELD_OUT_STEP], args.run, args.epochs)
write_graph(base, args.run)
