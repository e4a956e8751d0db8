"""Build the word index of a language whose inflections are listed in tables: `slots.toml` and `forms.txt`."""

import json
import math
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import wordfreq

from reader.language.grammar import Grammar
from reader.language.lexicon import Entry, read_lexicon
from reader.language.pieces import TOKEN
from reader.language.storing import INDEXED_WORDS, write_index

# A word gives a neighbouring language away if it is this common there, and this much rarer here.
STRANGER_ZIPF = 4.2
STRANGER_GAP_ZIPF = 1.5
# But no word that is this common here is a stranger.
NATIVE_ZIPF = 4.6
# Every word of the lexicon is worth swapping at plain. The rare and long ones are at light too.
HARDNESS_RANGE = (0.3, 0.9)
# A substitute may be this much rarer in print than its hard word, and still be the everyday one.
RARER_ZIPF = 0.5


class Paradigm(NamedTuple):
    kind: str  # What must be equal for a swap, such as a noun's gender.
    slots: list[list[str]]  # Each slot's spellings, the usual one first.


class Tables:
    def __init__(self, assets: Path) -> None:
        self.slots: dict[str, list[str]] = tomllib.loads((assets / "slots.toml").read_text(encoding="utf-8"))
        self.homographs = frozenset((assets / "homographs.txt").read_text(encoding="utf-8").splitlines())
        self.paradigms: dict[tuple[str, str], Paradigm] = {}
        for line in (assets / "forms.txt").read_text(encoding="utf-8").splitlines():
            word, part, kind, forms = line.split("|")
            self.paradigms[word, part] = Paradigm(kind, [[] if f == "-" else f.split("/") for f in forms.split(",")])

    def inflected(self, entry: Entry) -> Iterator[tuple[str, str, list[tuple[str, float]]]]:
        """Each slot and form of the headword, with its substitutes. One weighs 1 if it is a drop-in, and the rest 0."""
        head = self.paradigms.get((entry.headword, entry.part))
        if head is None:
            fits = len(self.slots.get(entry.part, [""])) == 1 and entry.headword not in self.homographs
            yield "", entry.headword, [(word, float(fits and not n)) for n, word in enumerate(entry.substitutes)]
            return
        others = [self.paradigms.get((word, entry.part)) for word in entry.substitutes]
        for at, (slot, spellings) in enumerate(zip(self.slots[entry.part], head.slots, strict=True)):
            forms = [other.slots[at][:1] if other else [] for other in others]
            fits = bool(others and others[0] and others[0].kind == head.kind and forms[0])
            for spelling in spellings:
                weights = [float(fits and spelling not in self.homographs), *[0.0] * len(forms)]
                shown = [form[0] if form else word for form, word in zip(forms, entry.substitutes, strict=True)]
                yield slot, spelling, list(zip(shown, weights, strict=False))


def _zipfs(code: str, wordlist: str = "best") -> dict[str, float]:
    """The commonest words, in order. wordfreq keeps them in bands of a hundredth of a Zipf."""
    zipfs: dict[str, float] = {}
    for band, words in enumerate(wordfreq.get_frequency_list(code, wordlist)):
        if len(zipfs) < INDEXED_WORDS:
            zipfs.update(dict.fromkeys(words, round(9 - band / 100, 2)))
    return zipfs


def _word_rows(grammar: Grammar, tables: Tables, zipfs: dict[str, float]) -> Iterator[tuple[Any, ...]]:
    lemmas = defaultdict(set)
    for (word, _), paradigm in tables.paradigms.items():
        for spellings in paradigm.slots if " " not in word else ():
            for spelling in spellings:
                lemmas[spelling].add(word)
    for rank, word in enumerate(dict.fromkeys([*zipfs, *lemmas]), 1):
        yield word, rank, zipfs.get(word, 0.0), grammar.spelling.syllables(word), " ".join(sorted(lemmas[word])), "", ""


def _is_familiar(substitute: str, form: str, zipfs: dict[str, float]) -> bool:
    """A table holds forms that nobody writes, and an easy word's rare form is no help."""
    words = re.findall(r"[^\W\d]+(?:'\w+)?", substitute.lower())
    # A dash, which stands for a verb in Russian, has no word to be rare.
    rarest = min((zipfs.get(word, 0.0) for word in words), default=math.inf)
    return rarest > 0 and rarest >= zipfs.get(form, 0.0) - RARER_ZIPF


def _sense_rows(
    grammar: Grammar, tables: Tables, entries: list[Entry], zipfs: dict[str, float]
) -> Iterator[tuple[str, str, str]]:
    for entry in entries:
        cost = max(0.3 * (5 - zipfs.get(word, 2)) + 0.03 * (len(word) - 8) for word in entry.headword.split())
        hardness = min(max(cost + 0.45 * (" " in entry.headword), HARDNESS_RANGE[0]), HARDNESS_RANGE[1])
        for slot, form, substitutes in tables.inflected(entry):
            if substitutes and not _is_familiar(substitutes[0][0], form, zipfs):
                substitutes[0] = (substitutes[0][0], 0.0)
            details = [entry.headword, entry.part, slot, round(hardness, 2), 1.0, substitutes, entry.explanation]
            for spelling in dict.fromkeys([form, form.translate(grammar.spelling.optional_letters)]):
                words = TOKEN.findall(spelling.lower())
                yield words[0], " ".join(words), json.dumps([*details, entry.cues], ensure_ascii=False)


def _strangers(grammar: Grammar, zipfs: dict[str, float]) -> dict[str, str]:
    found = dict(grammar.neighbour_words)
    for code in grammar.listed_neighbours:
        for word, zipf in _zipfs(code, "small").items():
            # A word that is missing from a short list may lie just past its end.
            rare = zipfs.get(word, 2.4) <= min(zipf - STRANGER_GAP_ZIPF, NATIVE_ZIPF)
            if zipf >= STRANGER_ZIPF and rare and word.isalpha():
                found.setdefault(word, code)
    return found


def build_tabled_index(assets: Path, path: Path) -> None:
    grammar, tables, zipfs = Grammar(assets / "language.toml"), Tables(assets), _zipfs(assets.name)
    senses = _sense_rows(grammar, tables, read_lexicon(assets / "lexicon"), zipfs)
    write_index(path, _word_rows(grammar, tables, zipfs), senses, _strangers(grammar, zipfs).items())
