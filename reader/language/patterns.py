"""Short patterns over parsed words, as `splitting.toml` writes them."""

import re
from collections import defaultdict
from collections.abc import Iterable

from reader.language.tree import Tree, Word


class _Item:
    """One word: choices parted by `/`, each made of tests joined by `&`.

    A test is a word (`*` stands for any letters), a part of speech (`NOUN`) or a feature (`Case=Nom`).
    """

    def __init__(self, text: str) -> None:
        self._choices = [choice.split("&") for choice in text.split("/")]
        self._wild = {
            test: re.compile(re.escape(test).replace(r"\*", ".*"))
            for choice in self._choices
            for test in choice
            if "*" in test
        }

    def _holds(self, test: str, word: Word) -> bool:
        if test in self._wild:
            return bool(self._wild[test].fullmatch(word.lower))
        return test in (word.lower, word.text, word.part) or test in word.features

    def matches(self, word: Word) -> bool:
        return any(all(self._holds(test, word) for test in choice) for choice in self._choices)


class Pattern:
    """Words in a row. Those after a `|` must follow, but are no part of the match."""

    def __init__(self, text: str) -> None:
        self.length = len(text.partition("|")[0].split())
        self.text = text
        self.needs_comma = text.startswith(", ")
        self.looks_ahead = "|" in text
        self._items = [_Item(item) for item in text.replace("|", " ").split()]

    def matches(self, tree: Tree, at: int) -> bool:
        words = tree.words[at : at + len(self._items)]
        return len(words) == len(self._items) and all(map(_Item.matches, self._items, words))

    def ends_at(self, tree: Tree, at: int) -> bool:
        return self._items[-1].matches(tree[at])


class Patterns:
    """A word list. Most entries are plain words, which are looked up rather than tried in turn."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._by_start: dict[str, list[Pattern]] = defaultdict(list)
        for entry in entries:
            first = entry.split()[0]
            start = first.partition("*")[0][:2] if first.islower() and "/" not in first else ""
            self._by_start[start if len(start) == 2 else ""].append(Pattern(entry))

    def at(self, tree: Tree, at: int) -> bool:
        if not 0 <= at < len(tree):
            return False
        starts = (tree[at].lower[:2], "")
        return any(pattern.matches(tree, at) for start in starts for pattern in self._by_start.get(start, ()))

    def within(self, tree: Tree, start: int, stop: int) -> bool:
        return any(self.at(tree, at) for at in range(start, stop))
