"""One tagger and dependency parser for many languages, with Universal Dependencies' labels."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime

from reader.language.parser import Token
from reader.language.pieces import TOKEN, Pieces, spelling, write_within
from reader.language.trees import best_tree
from reader.model.pack import Part, Progress
from reader.model.table import Table
from reader.model.weights import MergedWeights, fill_graphs, quantise
from reader.paths import ASSETS

SOURCES = ASSETS / "parser"
# A longer run is parsed in windows, and their roots hang on the first one's.
WINDOW_PIECES = 250
Label = tuple[str, str, int, frozenset[str]]  # A word's tag, relation, head and features.


def write_parser(sources: Path, vocabulary: Path, base: Path, folder: Path, progress: Progress) -> None:
    weights = MergedWeights(base, sources / "adapter.safetensors")
    recipe = fill_graphs(sources, weights, folder, lambda share: progress("Building the grammar model", share))
    shutil.copyfile(sources / "labels.json", folder / "labels.json")
    kept = write_within(vocabulary, recipe["alphabet"], folder / "vocabulary.model")
    table = weights["embeddings.word_embeddings.weight"]
    blocks = [quantise(table[block], 127) for block in np.array_split(kept, 32)]
    np.save(folder / "embeddings.npy", np.concatenate([whole.astype(np.int8) for whole, _ in blocks]))
    np.save(folder / "scales.npy", np.concatenate([scales for _, scales in blocks]))


def _build(folder: Path, progress: Progress) -> None:
    from reader.model.base import fetch

    stage = "Downloading the grammar model (0.5 GB, only once)"
    vocabulary, base = fetch(SOURCES / "base.json", lambda share: progress(stage, share))
    write_parser(SOURCES, vocabulary, base, folder, progress)


PART = Part("parser", tuple(sorted(SOURCES.iterdir())), _build)


class UniversalParser:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(folder / "parser.onnx", options, ["CPUExecutionProvider"])
        self._pieces = Pieces(folder / "vocabulary.model")
        self._table = Table(folder / "embeddings.npy")
        self._scales = np.load(folder / "scales.npy")
        labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
        self._relations: list[str] = labels["relations"]
        self._groups: list[list[str]] = labels["groups"]

    def _windows(self, words: list[str]) -> Iterator[list[str]]:
        window: list[str] = []
        size = 0
        for word in words:
            if size >= WINDOW_PIECES:
                yield window
                window, size = [], 0
            window.append(word)
            size += len(self._pieces.of(word))
        if window:
            yield window

    def _label_window(self, words: list[str]) -> list[Label]:
        ids, ends = self._pieces.encode(words)
        rows, places = np.array(ids), np.arange(len(words))
        inputs = {
            "embedded": (self._table[rows] * self._scales[rows, None])[None],
            "positions": np.arange(len(ids)),
            "ends": np.array(ends),
            "spellings": np.array([spelling(word) for word in words]),
            "offsets": places - places[:, None],
        }
        classes, arcs, relations = self._session.run(None, inputs)
        heads = best_tree(arcs)
        chosen = relations[places, heads]
        chosen[:, self._relations.index("root")] = np.where(places == heads, np.inf, -np.inf)
        columns = np.split(classes, np.cumsum([len(group) for group in self._groups])[:-1], 1)
        picks = [[group[n] for n in scores.argmax(1)] for group, scores in zip(self._groups, columns, strict=True)]
        return [
            (tag, self._relations[relation], head, frozenset(filter(None, features)))
            for relation, head, tag, *features in zip(chosen.argmax(1), heads, *picks, strict=True)
        ]

    def label(self, words: list[str]) -> list[Label]:
        """The words always form one tree."""
        labelled: list[Label] = []
        root = 0
        for window in self._windows(words):
            first = len(labelled)
            for tag, relation, head, features in self._label_window(window):
                if relation == "root" and first:
                    labelled.append((tag, "parataxis", root, features))
                else:
                    root = head if relation == "root" else root
                    labelled.append((tag, relation, first + head, features))
        return labelled

    def parse(self, text: str) -> list[Token]:
        found = list(TOKEN.finditer(text))
        return [Token.at(match, *label) for match, label in zip(found, self.label([m[0] for m in found]), strict=True)]
