import tomllib
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.checks.alignment import align
from reader.checks.audit import audit
from reader.language.language import open_language
from reader.language.splitting import splitting_for
from reader.language.tree import Tree
from reader.methods.split import SplitProposer
from reader.methods.split.loss import Loss, lix
from reader.methods.split.pruning import deletable, samples, without
from reader.paths import ASSETS
from reader.rewrite.choosing import choose
from reader.rewrite.levels import read_levels
from reader.rewrite.proposer import Request
from reader.rewrite.sentence import analyse

CODES = ("en", "nl", "pt", "ru", "da")
CASES = tomllib.loads(Path(__file__).with_name("splits.toml").read_text(encoding="utf-8"))
SPLITS, BOUND = CASES["sound"], CASES["bound"]
language_of = cache(open_language)


def plain(code):
    return read_levels(ASSETS / code / "levels.json")["plain"]


def for_a_reader(code, text):
    language = language_of(code)
    return choose(language, SplitProposer(language), [analyse(language, text)], plain(code), "greedy", lambda: None)[0]


def candidates(code, text, checked):
    language = language_of(code)
    request = Request(analyse(language, text), plain(code), checked=checked)
    return [found.text for found in SplitProposer(language).propose([request], "greedy", lambda: None)[0]]


def side(marked, number):
    pieces = marked.replace("]", "[").split("[")
    return "".join(piece.split("|")[number] if at % 2 else piece for at, piece in enumerate(pieces))


@pytest.mark.parametrize("kind", SPLITS)
def test_a_sentence_is_split(kind):
    assert for_a_reader(kind[:2], side(SPLITS[kind], 0)) == side(SPLITS[kind], 1)


@pytest.mark.parametrize("kind", BOUND)
def test_a_bound_clause_stays(kind):
    language, source, damaged = language_of(kind[:2]), side(BOUND[kind], 0), side(BOUND[kind], 1)
    assert damaged not in candidates(kind[:2], source, checked=True)
    reasons = {fault.reason for fault in audit(align(language, analyse(language, source), damaged))}
    assert reasons & {"split where there is no joint", "opened with the wrong pronoun"}


LONG = "The old stone bridge over the river was not repaired by the local council during the unusually long winter."


def test_only_the_evaluation_gets_deletions():
    pruned = candidates("en", LONG, checked=False)[0]
    assert len(pruned.split()) < len(LONG.split())
    assert {"bridge", "not", "repaired"} <= set(pruned.rstrip(".").split())
    assert candidates("en", LONG, checked=False)[0] == pruned
    assert candidates("en", LONG, checked=True) == [LONG]


def test_a_reader_loses_no_word_that_another_needs():
    source = "People would rather get their own copy of the record directly than set up a very long meeting."
    assert candidates("en", source, checked=True) == [source]


def test_every_sample_keeps_the_core_of_its_clause():
    rules = splitting_for("en")
    tree = Tree(LONG, language_of("en").parser.parse(LONG), rules.labels)
    texts = [without(tree, gone) for gone in samples(tree, deletable(rules, tree))]
    assert len(texts) > 5
    assert all("bridge" in text and "was not repaired" in text and text.endswith(".") for text in texts)


def test_the_filters_stop_an_extreme_candidate():
    loss, parts = Loss(ASSETS / "en"), ["DET", "NOUN", "VERB", "ADP", "DET", "ADJ", "NOUN", "PRON", "VERB", "NOUN"]
    source = loss.measures(LONG)
    assert lix("One enormous word.") == pytest.approx(3 + 100 / 3)
    assert loss(source, LONG, parts) is not None
    assert loss(source, "It was not.", parts) is None
    assert loss(source, LONG, ["NOUN"] * 10) is None


@pytest.mark.parametrize("code", CODES)
@settings(max_examples=20)
@given(data=st.data())
def test_any_jumble_of_links_gets_an_answer(code, data):
    sources = [side(marked, 0) for kind, marked in (SPLITS | BOUND).items() if kind.startswith(code)]
    words = data.draw(st.sampled_from(sources)).replace(",", " ,").split()
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(words) - 1))
        words[at : at + 1] = data.draw(st.lists(st.sampled_from([*words, *',;:()"—']), min_size=1, max_size=2))
    assert all(text.strip() for text in candidates(code, " ".join(words), checked=False))


def test_the_method_can_be_chosen(simplifier):
    source = side(SPLITS["en but"], 0)
    assert simplifier.simplify(source, level="easiest", method="split")[0].text == side(SPLITS["en but"], 1)


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        (
            "Carrière bij de Verenigde Naties Lie leidde de delegatie in 1946 en was een leider bij dat werk.",
            "Deze carrière",
        ),
        (
            "Toen een burgergroep Klan-lijsten begon te publiceren, liep het aantal leden in het hele land snel terug.",
            "lijsten begon te publiceren.",
        ),
        (
            "Nadat de man op de fiets ten val was gekomen, begonnen de mensen langs de weg hard om hulp te roepen.",
            "De man was op de fiets",
        ),
    ],
)
def test_a_doubtful_subject_starts_no_sentence(text, garbled):
    assert not any(garbled in found for found in candidates("nl", text, checked=True))
