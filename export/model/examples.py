"""Turn pairs of sentences into the token sequences that the model trains on."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from export.corpus.swaps import taken_hint, unlicensed_swaps
from export.public import read_set
from reader.checks.alignment import Alignment, align
from reader.checks.audit import audit
from reader.checks.units import Kind
from reader.language.language import Language
from reader.language.parser import depth
from reader.model.network import END
from reader.rewrite.levels import Controls, hinted_words, surface_ratios
from reader.rewrite.prompt import HINTS_PER_WORD, Prompter
from reader.rewrite.sentence import HardWord, analyse
from reader.text.shield import shield

Example = tuple[list[int], list[int]]
PUBLIC_SETS = ("onestop-realigned.train", "wikisplit.train", "wiki-medical.train")
# At run time the controls are only a guess, so the model must not learn to trust them to the letter.
CONTROL_NOISE = (0.04, 0.05, 0.035, 0.03, 0.08)
SHIELDED_SHARE = 0.15
REFUSED_SHARE = 0.35


def public_pairs(corpora: Path) -> Iterator[tuple[str, str]]:
    for name in PUBLIC_SETS:
        yield from ((pair["source"], pair["references"][0]) for pair in read_set(corpora, f"en/{name}"))


def measured_controls(found: Alignment) -> Controls:
    ratios = surface_ratios(found.language, found.source.text, found.text)
    return Controls(*ratios, depth(found.tokens) / depth(found.source.tokens), found.sentence_of[-1] + 1)


def _hints(found: Alignment, hardness: float, chance: random.Random) -> list[HardWord]:
    """The hints that the product would give, plus any substitute that the rewrite uses and they lack.

    So the model learns to take new words from the hints alone, and to refuse those that do not fit.
    """
    source = found.source
    hinted = {word.first: word for word in hinted_words(source, hardness)}
    taken = {(word.first, word.last): hint for word in source.hard_words if (hint := taken_hint(found, word))}
    taken |= {(swap.first, swap.last): swap.text for swap in unlicensed_swaps(found) if swap.text}
    for (first, last), text in taken.items():
        if any(other.first <= last and first <= other.last and other.first != first for other in hinted.values()):
            continue
        known = next((w for w in source.hard_words if (w.first, w.last) == (first, last)), None)
        word = hinted.get(first) or known or HardWord(first, last, 1, (), ())
        hints = list(word.hints[:HINTS_PER_WORD])
        if text not in hints:
            hints.insert(chance.randint(0, min(len(hints), HINTS_PER_WORD - 1)), text)
        hinted[first] = replace(word, hints=tuple(hints))
    return sorted(hinted.values(), key=lambda word: word.first)


def aligned_pair(
    language: Language, prompter: Prompter, source: str, rewrite: str, chance: random.Random
) -> Alignment | None:
    """Shield both sides alike, now and then with extra names and numbers hidden for practice."""
    extra = set()
    if chance.random() < SHIELDED_SHARE:
        extra = {word for word in re.findall(r"(?<= )[A-Z\d£$€]\S*\w", source) if chance.random() < 0.5}
    both = shield(source, lambda word: prompter.survives(word) and word not in extra)
    if both is None:
        return None
    for letter, hidden in sorted(both.hidden.items(), key=lambda item: -len(item[1])):
        rewrite, count = re.subn(rf"(?<!\w){re.escape(hidden)}(?!\w)", letter, rewrite)
        if not count:
            return None
    rewrite = re.sub(r"(?<=\w)’(?=\w)", "'", rewrite)
    if not prompter.survives(rewrite):
        return None
    return align(language, analyse(language, both.text), rewrite)


def with_noise(controls: Controls, chance: random.Random) -> Controls:
    return Controls._make([*map(chance.gauss, controls, CONTROL_NOISE), controls.sentences])


def write_examples(path: Path, examples: list[Example]) -> None:
    path.write_text("".join(json.dumps(pair) + "\n" for pair in examples), encoding="utf-8")
    print(f"{path}: {len(examples)} examples")


def example(found: Alignment, prompter: Prompter, hardness: float, chance: random.Random) -> Example:
    noisy = with_noise(measured_controls(found), chance)
    hinted = _hints(found, hardness + chance.gauss(0, 0.04), chance)
    return prompter.prompt(found.source, hinted, noisy), [*prompter.tokens(found.text), END]


def with_refusals(found: Alignment, chance: random.Random) -> Alignment:
    """Undo some of the swaps that the lexicon does not offer, to teach that a word stays when no hint fits."""
    text, source = found.text, found.source
    for swap in reversed(unlicensed_swaps(found)):
        old, new = source.tokens[swap.first], swap.tokens[0]
        same_slot = (
            swap.first == swap.last and len(swap.tokens) == 1 and old.tag == new.tag and old.relation == new.relation
        )
        if same_slot and old.tag[0] != "V" and chance.random() < REFUSED_SHARE:
            before, word = text[: new.start], old.lower.capitalize() if new.text.istitle() else old.lower
            if not re.search(r"\b[Aa]n? $", before) or (word[0] in "aeiou") == (new.lower[0] in "aeiou"):
                text = before + word + text[new.end :]
    return found if text == found.text else align(found.language, source, text)


def is_teachable(found: Alignment) -> bool:
    """Whether the checks would nearly pass the rewrite, were its own swaps in the lexicon."""
    swaps = [HardWord(swap.first, swap.last, 1, (), (swap.text,)) for swap in unlicensed_swaps(found)]
    source = replace(found.source, hard_words=found.source.hard_words + swaps)
    faults = audit(align(found.language, source, found.text))
    return sum(1.5 if fault.reason.startswith("lost") else 1 for fault in faults) <= 2


def is_faithful(found: Alignment) -> bool:
    """Whether a public pair keeps its facts; most do not."""
    odd = [found.source.units[at] for at in found.lost()] + [found.units[at] for at in found.added()]
    known = [unit for unit in odd if not any(unit.matches(other) for other in found.source.units if other is not unit)]
    return len(known) <= 1 and all(unit.kind is Kind.CONTENT for unit in known) and found.text != found.source.text
