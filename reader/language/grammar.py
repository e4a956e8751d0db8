"""The word lists and rules of one language, read from its `language.toml`."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reader.paths import ASSETS
from reader.text.readability import FLESCH_KINCAID, Formula, spelled_syllables

if TYPE_CHECKING:
    from reader.language.parser import Token


class Spelling:
    def __init__(self, data: dict[str, Any]) -> None:
        self.hyphenation: str = data["hyphenation"]
        self.syllable = re.compile(data["syllable"]) if "syllable" in data else None
        self.quotation_marks = frozenset(data.get("quotation_marks", ""))
        self.abbreviations = frozenset(data.get("abbreviations", "").split())
        self.links = frozenset(data["dangling"].split())
        self.dangling = re.compile(rf"\b(?:{'|'.join(map(re.escape, self.links))})$")
        self.optional_letters: dict[int, str] = str.maketrans(data.get("optional_letters", {}))

    def syllables(self, lower: str) -> int:
        return max(1, len(self.syllable.findall(lower))) if self.syllable else spelled_syllables(lower)


class Grammar:
    def __init__(self, path: Path) -> None:
        data: dict[str, Any] = defaultdict(dict, tomllib.loads(path.read_text(encoding="utf-8")))
        self.name: str = data["name"]
        self.stemmer: str = data.get("stemmer", "")
        self.methods: list[str] = data["methods"]
        # Such a language has Universal Dependencies tags and features, and its inflections in tables.
        self.universal: bool = data["parser"] == "universal"
        self.misfits = [re.compile(pattern) for pattern in data["swaps"].get("misfits", ())]
        self.adjectives_follow: bool = data["swaps"].get("adjectives_follow", False)
        self.verbless = bool(data["verbless"])
        self.formula = Formula(**data["readability"]) if data["readability"] else FLESCH_KINCAID
        self.spelling = Spelling(data["spelling"])
        self.listed_neighbours: list[str] = data["neighbours"].pop("listed", "").split()
        self.foreign_spelling = re.compile(data["neighbours"].pop("spelling", "(?!)"))
        self.neighbour_words = {word: code for code, words in data["neighbours"].items() for word in words.split()}
        # The detector calls Bokmål "no", and the word lists call it "nb".
        self.neighbours = {"no" if code == "nb" else code for code in [*self.listed_neighbours, *data["neighbours"]]}

        self.finite_tags = frozenset(data["tags"].pop("finite").split())
        self.predicate_tags = frozenset(data["tags"].pop("predicate").split())
        self._parts = {tag: part for part, tags in data["tags"].items() for tag in tags.split()}

        self.persons = [frozenset(group.split()) for group in data["words"].pop("persons")]
        lists = defaultdict(frozenset[str], {name: frozenset(words.split()) for name, words in data["words"].items()})
        self.auxiliaries = lists["auxiliaries"]
        # Where case or order says who does what, a person must be followed like any other word.
        self.glue = lists["glue"] | self.auxiliaries if self.universal else lists["glue"].union(*self.persons)
        self.light = lists["light"]
        self.common = lists["common"]
        self.filler = lists["filler"]
        self.directions = lists["directions"]
        self.approximators = lists["approximators"]
        self.numbers = lists["numbers"]
        self.reporting = lists["reporting"]
        self.saying = lists["saying"]
        self.additions = lists["additions"]
        self.titles = lists["titles"]
        self.subordinators = lists["subordinators"]
        self.bad_openers = lists["bad_openers"]
        self.bad_closers = lists["bad_closers"]
        self.back_references = lists["back_references"]
        self.turns = lists["turns"]
        self.joining_words = lists["joining_words"]
        self.binding_openers = lists["binding_openers"]
        self.pronouns = lists["pronouns"]
        self.plural_pronouns = lists["plural_pronouns"]
        self.pairing = lists["pairing"]
        self.doubled = lists["doubled"]
        self.hidden_conditions = lists["hidden_conditions"]
        self.condition_marks = lists["condition_marks"]
        self.repeatable_marks = lists["repeatable_marks"]
        self.linking_marks = lists["linking_marks"]
        self.reflexives = lists["reflexives"]
        self.particles = lists["particles"]
        self.subjunctive_marks = lists["subjunctive_marks"]
        self.infinitive_marks = lists["infinitive_marks"]

        self.implied: dict[str, str] = data["implied"]
        self.gendered: dict[str, str] = data["gendered"]
        self.plain_marks: dict[str, str] = data["plain_marks"]
        self.mark_swaps: dict[str, list[str]] = data["mark_swaps"]
        self.sounds: dict[str, dict[str, str]] = {word: shapes for shapes in data["sounds"] for word in shapes}
        self.marks: dict[str, list[tuple[list[str], list[str]]]] = defaultdict(list)
        for names, phrases in data["marks"].items():
            for phrase in map(str.split, phrases.split(", ")):
                self.marks[phrase[0]].append((phrase, [f"#{name}" for name in names.split()]))
        self.marks = dict(self.marks)

    def part_of_speech(self, token: "Token") -> str:
        """A participle that works as a preposition, as "following" can, is no verb."""
        return "x" if token.relation == "prep" else self._parts.get(token.tag, "x")

    def is_finite(self, token: "Token") -> bool:
        return token.tag in self.finite_tags or not self.finite_tags.isdisjoint(token.features)

    def plain_shape(self, word: str) -> str:
        """The one name for a word that changes with the sound after it, as Russian "о" does to "об"."""
        return list(self.sounds[word])[-1] if word in self.sounds else word

    def shape_before(self, word: str, following: str) -> str:
        shapes = self.sounds.get(word, {word: ""})
        return next(shape for shape, pattern in shapes.items() if re.match(pattern, following.lower()))


@cache
def grammar_of(code: str) -> Grammar:
    return Grammar(ASSETS / code / "language.toml")
