"""What a language's `splitting.toml` says about its clauses and the words that link them."""

import re
import tomllib
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

from reader.language.patterns import Pattern, Patterns
from reader.language.tree import Tree, Word
from reader.paths import ASSETS

# Each word of a sentence is asked about for every link in it.
RECENT_WORDS = 256


class Kind(Enum):
    STOP = "stop"  # A semicolon, colon or dash between main clauses.
    AND = "and"
    TURN = "turn"  # "but", "so" or "for", before a main clause.
    REASON = "reason"  # A closing clause with "because", "while" or "although".
    SEQUEL = "sequel"  # "which means", "after which".
    FRONTED = "fronted"  # An opening clause with "although" or "because".
    LEADING = "leading"  # An opening participle or gerund, which is told after the main clause.
    RELATIVE = "relative"  # The noun is the subject of the clause.
    OBLIQUE = "oblique"  # "where", "in which".
    PARTICIPLE = "participle"
    APPOSITION = "apposition"
    GERUND = "gerund"
    EXAMPLES = "examples"
    BRACKET = "bracket"


ASIDES = (Kind.RELATIVE, Kind.OBLIQUE, Kind.PARTICIPLE, Kind.APPOSITION)


@dataclass(frozen=True)
class Link:
    kind: Kind
    pattern: Pattern
    opener: str


class Splitting:
    def __init__(self, path: Path) -> None:
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        self.labels: dict[str, str] = data.get("labels", {})
        traits = data["traits"].split()
        self.verb_second = "verb-second" in traits
        self.verb_final = "verb-final" in traits
        self.drops_subjects = "drops-subjects" in traits
        self.drops_copula = "drops-copula" in traits
        self.commas_tell = "commas-tell" in traits
        self.has_articles = "articles" in traits

        lists = {name: Patterns(re.split(r"(?<! ),\s+", text) if text else ()) for name, text in data["words"].items()}
        self.conditions = lists["conditions"]
        self.negations = lists["negations"]
        self.hedges = lists["hedges"]
        self.modals = lists["modals"]
        self.speakers = lists["speakers"]
        self.sources = lists["sources"]
        self.subordinators = lists["subordinators"]
        self.relatives = lists["relatives"]
        self.coordinators = lists["coordinators"]
        self.choices = lists["choices"]
        self.pairs = lists["pairs"]
        self.quantifiers = lists["quantifiers"]
        self.pointers = lists["pointers"]
        self.definite = lists["definite"]
        self.indefinite = lists["indefinite"]
        self.personal = lists["personal"]
        self.vague = lists["vague"]
        self.owns = lists["owns"]
        self.of = lists["of"]
        self.before_verb = lists["before_verb"]
        self.impersonal = lists["impersonal"]
        self.like_infinitive = lists["like_infinitive"]
        self.auxiliaries = lists["auxiliaries"]
        self.results = lists["results"]
        self.stand_ins = lists["stand_ins"]
        self.changes_verb = lists["changes_verb"]
        self.needs_more = lists["needs_more"]
        self.focus = lists["focus"]
        self.fixed = lists["fixed"]
        self.like_objects = lists.get("like_objects", Patterns(()))
        self.passive_infinitives = lists.get("passive_infinitives", Patterns(()))

        self.links = [
            Link(Kind(kind), Pattern(pattern), opener)
            for kind, table in data["links"].items()
            for pattern, opener in table.items()
        ]
        self.settled = {
            word: frozenset(key.split()) for key, words in data["settled"].items() for word in words.split()
        }
        self.subject_endings = {key: tuple(ends.split()) for key, ends in data.get("subject_endings", {}).items()}
        self.pronouns: dict[str, str] = data["pronouns"]
        self.demonstratives: dict[str, str] = data["demonstratives"]
        self.copulas: dict[str, str] = data["copulas"]
        self.result_subject: str = data.get("result_subject", "")
        self.endings = [(re.compile(ending), forms) for ending, forms in data.get("endings", {}).items()]
        separable = data.get("separable", {})
        self.particles = sorted(separable.get("particles", "").split(), key=len, reverse=True)
        self.doubtful_particles = tuple(separable.get("doubtful", "").split())
        self.inseparable = tuple(separable.get("never", "").split())
        self.is_opener = lru_cache(RECENT_WORDS)(self._is_opener)
        self.opens_aside = lru_cache(RECENT_WORDS)(self._opens_aside)

    def settle(self, word: Word, by: Word) -> Word:
        """The word, with the gender and number that the form of `by` shows, whatever the tagger thought."""
        return word.showing(self.settled.get(by.lower, ()))

    def agreement(self, tree: Tree, verb: int) -> Word:
        """The gender and number that a verb or participle shows of its noun."""
        word = tree[verb]
        if tree.is_finite(verb):
            return word.only("Number", *["Gender"] * ("Tense=Past" in word.features))
        endings = (shown for key, shown in self.settled.items() if key[0] == "*" and word.lower.endswith(key[1:]))
        return word.showing(next(endings, ())).only("Number", "Gender")

    def _is_opener(self, tree: Tree, at: int) -> bool:
        """Whether a clause that is no main clause starts here."""
        word, after_comma = tree[at], at > 0 and tree[at - 1].text == ","
        if after_comma and any(
            link.kind is Kind.RELATIVE and link.pattern.matches(tree, at - 1) for link in self.links
        ):
            return True
        if word.relation in ("case", "det", "expl") or "PronType=Dem" in word.features:
            is_marked = word.part == "SCONJ" or "PronType=Rel" in word.features
            return (after_comma or is_marked) and (self.relatives.at(tree, at) or self.subordinators.at(tree, at))
        return self.subordinators.at(tree, at) or (at > 0 and self.relatives.at(tree, at))

    def _opens_aside(self, tree: Tree, comma: int) -> bool:
        """Whether a clause or phrase starts here that hangs from what comes just before it."""
        hanging = (Kind.REASON, Kind.SEQUEL, Kind.RELATIVE, Kind.OBLIQUE)
        patterns = [link.pattern for link in self.links if link.kind in hanging]
        return self.is_opener(tree, comma + 1) or any(pattern.matches(tree, comma) for pattern in patterns)

    def adds_pronoun(self, link: Link) -> bool:
        """Whether the opener has a pronoun that the link has not, which a reader may take for the wrong noun."""
        words = set(re.findall(r"\w+", link.opener.lower())) - set(link.pattern.text.split("&")[0].split())
        return not words.isdisjoint(self.settled)

    def finite_forms(self, word: str) -> dict[str, str]:
        """The finite verbs that a participle or gerund may become, by their features."""
        for ending, forms in self.endings:
            if match := ending.fullmatch(word):
                return {features: match.expand(form) for features, form in forms.items()}
        return {}


def pick(table: dict[str, str], features: frozenset[str]) -> str | None:
    """The first entry whose key has only these features."""
    return next((form for key, form in table.items() if features.issuperset(key.split())), None)


@cache
def splitting_for(code: str) -> Splitting:
    return Splitting(ASSETS / code / "splitting.toml")
