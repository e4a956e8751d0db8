"""A left-to-right beam decoder. Words change places only inside a phrase."""

import heapq
import json
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter, mul
from pathlib import Path
from typing import NamedTuple

from reader.language.ngrams import END, ORDER, START, TOKEN, Gram, Ngrams, language_model, word_classes
from reader.methods.phrases.table import LONGEST_PHRASE_TOKENS, PUNCTUATION, Entry, Table, read_table

FEATURES = ("forward", "backward", "forward words", "backward words", "kept", "count", "phrases", "words", "language")
BEAM = 12


class Edit(NamedTuple):
    start: int  # Code points in the source.
    end: int
    entry: Entry


class Translation(NamedTuple):
    text: str
    features: tuple[float, ...]  # In the order of FEATURES.


class _Path(NamedTuple):
    score: float
    history: Gram
    language: float
    edits: tuple[Edit, ...]


def _edit_features(entry: Entry) -> tuple[float, ...]:
    """A copied word scores nothing, so the phrase and word penalties count only what an edit changes."""
    return (*entry.scores, 1, len(entry.easy) - len(entry.hard))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def render(source: str, edits: tuple[Edit, ...]) -> str:
    text, done, after_a_break = "", 0, False
    for start, end, entry in edits:
        if copied := source[done:start].rstrip():
            text += " " + _capital(copied.lstrip()) if after_a_break else copied
        capital = source[start].isupper() or (after_a_break and not copied)
        # A word takes the space that the hard phrase had, or needs one if that began with punctuation.
        space = " " if source[start] in PUNCTUATION else source[done + len(copied) : start]
        for word in entry.easy:
            text += word if word in PUNCTUATION else space + (_capital(word) if capital else word)
            space, capital = " ", word == "."
        done, after_a_break = end, capital and entry.hard[-1] != "."
    rest = source[done:]
    return text + (" " + _capital(rest.lstrip()) if after_a_break and rest else rest)


@dataclass
class Decoder:
    table: Table
    ngrams: Ngrams
    weights: tuple[float, ...]

    def edits(self, source: str) -> list[Edit]:
        """Every place where the table has something to say. It holds no names or numbers, so they stay."""
        tokens = list(TOKEN.finditer(source))
        words = word_classes([token[0] for token in tokens])
        return [
            Edit(tokens[first].start(), tokens[last].end(), entry)
            for first in range(len(words))
            for last in range(first, min(first + LONGEST_PHRASE_TOKENS, len(words)))
            for entry in self.table.get(tuple(words[first : last + 1]), ())
        ]

    def _extended(self, path: _Path, words: Gram, edit: Edit | None) -> _Path:
        history, gain = path.history, 0.0
        for word in words:
            gain += self.ngrams.log_probability(history, word)
            history = (*history, word)[1 - ORDER :]
        own = sum(map(mul, self.weights, _edit_features(edit.entry))) if edit else 0
        edits = (*path.edits, edit) if edit else path.edits
        return _Path(path.score + own + self.weights[-1] * gain, history, path.language + gain, edits)

    def translate(
        self, source: str, allowed: Callable[[Edit], bool] = lambda edit: True, beam: int = BEAM
    ) -> list[Translation]:
        """Up to `beam` different rewrites, best first. One of them may be the source."""
        tokens = list(TOKEN.finditer(source))
        words = [*word_classes([token[0] for token in tokens]), END]
        places = {token.start(): at for at, token in enumerate(tokens)}
        options: list[list[Edit]] = [[] for _ in words]
        for edit in filter(allowed, self.edits(source)):
            options[places[edit.start]].append(edit)

        # One stack for each number of source words done. Of the paths that wrote the same words, the best lives.
        stacks: list[dict[Gram, _Path]] = [{} for _ in range(len(words) + 1)]
        stacks[0][()] = _Path(0, (START,), 0, ())
        for at, word in enumerate(words):
            steps = [((word,), 1, None), *((edit.entry.easy, len(edit.entry.hard), edit) for edit in options[at])]
            for written, path in heapq.nlargest(beam, stacks[at].items(), key=lambda item: item[1].score):
                for easy, length, step in steps:
                    stack, longer = stacks[at + length], self._extended(path, easy, step)
                    if (rival := stack.get(written + easy)) is None or rival.score < longer.score:
                        stack[written + easy] = longer
        return [
            Translation(render(source, path.edits), _features(path))
            for path in heapq.nlargest(beam, stacks[-1].values(), key=attrgetter("score"))
        ]


def _features(path: _Path) -> tuple[float, ...]:
    rows = [_edit_features(edit.entry) for edit in path.edits]
    return (*(sum(row[at] for row in rows) for at in range(len(FEATURES) - 1)), path.language)


def read_decoder(folder: Path) -> Decoder:
    weights = json.loads((folder / "phrases.json").read_text(encoding="utf-8"))
    return Decoder(
        read_table(folder / "phrases.tsv"), language_model(folder), tuple(weights[name] for name in FEATURES)
    )
