"""A small tagger and dependency parser on ONNX. Its features suit any language written with spaces."""

import json
import re
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime

TOKEN = re.compile(
    r"[^\W\d_]+(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b"
    r"|(?:[^\W\d_]\.){2,}|[^\W_]+(?:(?<=\d)[.,:/](?=\d)[^\W_]+)*|\S",
    re.IGNORECASE,
)
BUCKETS = 1 << 15
# Scoring heads costs the square of the length, so longer runs are parsed in pieces.
WINDOW_TOKENS = 200


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    lower: str
    start: int
    end: int
    tag: str
    relation: str
    head: int  # The root is its own head.
    features: frozenset[str] = frozenset()  # Such as "Number=Sing". English has none.

    @classmethod
    def at(
        cls, match: re.Match[str], tag: str, relation: str, head: int, features: frozenset[str] = frozenset()
    ) -> "Token":
        return cls(match[0], match[0].lower().replace("’", "'"), *match.span(), tag, relation, head, features)


@lru_cache(maxsize=4000)
def features(word: str) -> tuple[int, ...]:
    lower = re.sub(r"\d", "0", word.lower().replace("’", "'"))
    shape = re.sub(
        r"(.)\1\1+",
        r"\1\1",
        "".join("X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in word),
    )
    parts = (lower, lower, lower[:3], lower[-2:], lower[-3:], lower[-4:], shape)
    return tuple(zlib.crc32(f"{kind}{part}".encode()) % BUCKETS for kind, part in enumerate(parts))


class Parser:
    def __init__(self, model: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        labels = json.loads(self._session.get_modelmeta().custom_metadata_map["labels"])
        self._tags: list[str] = labels["tags"]
        self._relations: list[str] = labels["relations"]

    def label(self, words: list[str]) -> list[tuple[str, str, int]]:
        """Give each word its tag, its relation and the index of its head."""
        labelled: list[tuple[str, str, int]] = []
        for first in range(0, len(words), WINDOW_TOKENS):
            ids = np.array([[features(word) for word in words[first : first + WINDOW_TOKENS]]])
            tags, relations, heads = (out[0].tolist() for out in self._session.run(None, {"ids": ids}))
            labelled += [
                (self._tags[tag], self._relations[relation], first + head)
                for tag, relation, head in zip(tags, relations, heads, strict=True)
            ]
        return labelled

    def parse(self, text: str) -> list[Token]:
        found = list(TOKEN.finditer(text))
        labels = self.label([match[0] for match in found])
        return [Token.at(match, *label) for match, label in zip(found, labels, strict=True)]


def ancestors(tokens: list[Token], index: int) -> list[int]:
    """The heads above a word, nearest first. Heads are chosen one by one, so they can form a loop."""
    path = [index]
    while (head := tokens[path[-1]].head) not in path:
        path.append(head)
    return path[1:]


def depth(tokens: list[Token]) -> int:
    return 1 + max((len(ancestors(tokens, index)) for index in range(len(tokens))), default=0)
