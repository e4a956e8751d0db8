"""One view of either parser's output: whole words, in Universal Dependencies' terms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from reader.language.parser import Token

NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB", "AUX")
DASHES = ("—", "–", "-", "--", "−", "―")
_JOINERS = "-'’./"
_BRACKETS = {"(": ")", "[": "]"}
_QUOTES = {",,": "''”\"", "«": "»", "»": "«", "„": "“”", "“": "”", '"': '"', "‘": "’", "'": "'", "”": "”"}


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    lower: str
    start: int
    end: int
    token: int  # Its first token.
    part: str
    relation: str
    head: int
    features: frozenset[str]

    def values(self, feature: str) -> frozenset[str]:
        pairs = (pair.split("=") for pair in self.features)
        return frozenset(value for name, values in pairs if name == feature for value in values.split(","))

    def showing(self, features: Iterable[str]) -> "Word":
        """The word with these features in place of its own of the same names."""
        shown = frozenset(features)
        names = {feature.partition("=")[0] for feature in shown}
        return replace(self, features=shown | {f for f in self.features if f.partition("=")[0] not in names})

    def only(self, *names: str) -> "Word":
        return replace(self, features=frozenset(f for f in self.features if f.partition("=")[0] in names))

    def agrees(self, other: "Word", features: tuple[str, ...] = ("Number", "Gender")) -> bool:
        """A feature that either word lacks is no disagreement."""
        pairs = ((self.values(feature), other.values(feature)) for feature in features)
        return all(not ours or not theirs or ours & theirs for ours, theirs in pairs)


# What lies past either end of a sentence.
_NO_WORD = Word("¶", "¶", 0, 0, 0, "PUNCT", "punct", 0, frozenset())


def _groups(tokens: list[Token]) -> list[range]:
    """The tokens of each word: "tornou-se" and "f.eks." are one."""
    starts = [0]
    for at in range(1, len(tokens)):
        token, before, after = tokens[at], tokens[at - 1], tokens[at + 1 : at + 2]
        joins = token.text in _JOINERS and before.text[-1].isalnum() and bool(after)
        if joins and token.text != ".":
            joins = after[0].start == token.end and after[0].text[0].isalnum()
        joined = before.text in _JOINERS and starts[-1] < at - 1 and token.text[0].isalnum()
        doubled = token.text == before.text and token.text in "-,'."
        if token.start > before.end or not (joins or joined or doubled):
            starts.append(at)
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(tokens)], strict=True)]


class Tree:
    """`labels` turns a parser's own tags into a part of speech and features, and its relations into UD's."""

    def __init__(self, text: str, tokens: list[Token], labels: Mapping[str, str]) -> None:
        self.text = text
        groups = _groups(tokens) if tokens else []
        self.word_of = [number for number, group in enumerate(groups) for _ in group]
        self.words: list[Word] = []
        for group in groups:
            lettered = [at for at in group if tokens[at].text[0].isalnum()] or [group[0]]
            main = tokens[next((at for at in lettered if tokens[at].head not in group), lettered[0])]
            part, *features = labels.get(main.tag, main.tag).split()
            start, end = tokens[group[0]].start, tokens[group[-1]].end
            relation = labels.get(main.relation, main.relation)
            self.words.append(
                Word(
                    text[start:end],
                    text[start:end].lower(),
                    start,
                    end,
                    group[0],
                    part,
                    relation,
                    self.word_of[main.head],
                    main.features.union(features),
                )
            )

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, at: int) -> Word:
        return self.words[at] if 0 <= at < len(self.words) else _NO_WORD

    def span(self, start: int, stop: int) -> str:
        return self.text[self[start].start : self[stop - 1].end] if start < stop else ""

    def count(self, start: int, stop: int) -> int:
        return sum(word.text[0].isalnum() for word in self.words[start:stop])

    @property
    def stop(self) -> int:
        """Where the closing full stop is."""
        return len(self) - (self.words[-1].text in ".!;:")

    def children(self, at: int, *relations: str) -> list[int]:
        """A relation takes in its subtypes."""
        return [
            n
            for n, word in enumerate(self.words)
            if word.head == at != n and (word.relation in relations or word.relation.partition(":")[0] in relations)
        ]

    def above(self, at: int) -> list[int]:
        """The word and the heads above it, nearest first."""
        path = [at]
        while (head := self[path[-1]].head) not in path:
            path.append(head)
        return path

    def below(self, at: int) -> list[int]:
        """The word and all that hang from it, in order."""
        return self._subtrees[at]

    @cached_property
    def _subtrees(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.words]
        for at in range(len(self)):
            for head in self.above(at):
                found[head].append(at)
        return found

    def is_finite(self, at: int) -> bool:
        return 0 <= at < len(self) and self._finite[at]

    @cached_property
    def _finite(self) -> list[bool]:
        """A verb that has a finite auxiliary is a participle or an infinitive, however it was tagged."""
        tagged = ["VerbForm=Fin" in word.features and word.part in VERBS for word in self.words]
        helped = {word.head for at, word in enumerate(self.words) if tagged[at] and word.relation.startswith("aux")}
        return [finite and at not in helped for at, finite in enumerate(tagged)]

    def predicate(self, verb: int) -> int:
        """The head of the verb's clause."""
        return self[verb].head if self[verb].relation.startswith(("aux", "cop")) else verb

    def subject(self, verb: int) -> int | None:
        found = [n for head in (self.predicate(verb), verb) for n in self.children(head, "nsubj", "csubj")]
        return found[0] if found else None

    @cached_property
    def enclosed(self) -> list[bool]:
        """Which words are in brackets or quotation marks. A mark with no partner encloses the rest."""
        inside: list[bool] = []
        closers: list[str] = []
        for at, word in enumerate(self.words):
            trails = at > 0 and self[at - 1].end == word.start and self[at - 1].text not in _BRACKETS
            trails |= word.text == '"' and at > 0 and self[at - 1].text == "," and self.text[word.end :][:1].islower()
            if closers and word.text in closers[-1]:
                closers.pop()
                inside.append(True)
            elif word.text in (")", "]", "»", "”", '"', "''") and trails:
                inside = [True] * (at + 1)
            else:
                if word.text in _BRACKETS or (word.text in _QUOTES and not trails):
                    closers.append((_BRACKETS | _QUOTES)[word.text])
                inside.append(bool(closers))
        return inside

    def commas(self, start: int, stop: int) -> list[int]:
        """Commas, and the stronger marks that part a sentence."""
        return [at for at in range(start, stop) if self[at].text in (",", ";", ":", *DASHES) and not self.enclosed[at]]
