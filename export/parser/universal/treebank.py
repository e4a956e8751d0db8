"""Read a Universal Dependencies treebank, and fold its words onto the tokens that the product sees."""

import gzip
import html
import re
from dataclasses import dataclass, replace
from pathlib import Path

from reader.language.pieces import TOKEN

# These say nothing of the word's own form.
UNUSED_FEATURES = ("_", "ExtPos", "Style", "Typo")


@dataclass(frozen=True)
class Word:
    text: str
    tag: str
    features: frozenset[str]
    relation: str
    head: int  # The root is its own head.


Tree = list[Word]


def _typeset(form: str) -> str:
    return re.sub(r"^(``|''|,,)$", '"', html.unescape(form)).replace("--", "—").replace("__NOFORM__", "x")


def _read(block: str) -> tuple[str, Tree, list[range]]:
    """A sentence's text, its words, and the characters of each. The parts of "do" (de + o) share theirs."""
    text, words, spans, covered = "", [], [], 0
    span = range(0)
    for row in (line.split("\t") for line in block.splitlines() if re.match(r"\d+(-\d+)?\t", line)):
        if (last := int(row[0].split("-")[-1])) > covered:
            form, covered = _typeset(row[1]), last
            span = range(len(text), len(text) + len(form))
            text += form + ("" if "SpaceAfter=No" in row[9] else " ")
        if row[0].isdigit():
            features = frozenset(f for f in row[5].split("|") if not f.startswith(UNUSED_FEATURES))
            words.append(Word(row[1], row[3], features, row[7], (int(row[6]) or int(row[0])) - 1))
            spans.append(span)
    return text, words, spans


def fold(block: str) -> Tree:
    """A token that holds several words stands for the highest. A word's further tokens hang on its first."""
    text, words, spans = _read(block)
    tokens = list(TOKEN.finditer(text))
    held = [[n for n, s in enumerate(spans) if s.start < token.end() and token.start() < s.stop] for token in tokens]
    places = [
        min((t for t in range(len(tokens)) if n in held[t]), key=lambda t: not tokens[t][0][0].isalnum())
        for n in range(len(words))
    ]

    def depth(n: int) -> int:
        return 0 if words[n].head == n else 1 + depth(words[n].head)

    tree = []
    for place, (token, inside) in enumerate(zip(tokens, held, strict=True)):
        if own := [n for n in inside if places[n] == place]:
            word = words[min(own, key=lambda n: (depth(n), words[n].tag == "PUNCT"))]
            # "das" is a preposition with its article's gender and number.
            features = words[own[-1]].features if word.tag == "ADP" else word.features
            tree.append(replace(word, text=token[0], features=features, head=places[word.head]))
        elif token[0][0].isalnum():
            tree.append(replace(words[inside[0]], text=token[0], relation="flat", head=places[inside[0]]))
        else:
            tree.append(Word(token[0], "PUNCT", frozenset(), "punct", places[inside[0]]))
    return tree


def read_treebank(path: Path) -> list[Tree]:
    return [fold(block) for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")]
