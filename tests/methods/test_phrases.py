import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from export.ngrams import count_ngrams
from export.phrases.__main__ import train
from export.phrases.extraction import phrase_pairs
from reader.errors import InputError
from reader.language.ngrams import END, START, TOKEN, VOCABULARY_WORDS, Ngrams, read_counts, word_classes
from reader.methods import phrases
from reader.methods.phrases.decoding import FEATURES, Decoder, read_decoder
from reader.methods.phrases.table import Entry, read_table, table_of
from reader.paths import ASSETS


def decoder_of(*swaps):
    """It makes every swap that it can."""
    entries = [Entry(tuple(hard.split()), tuple(easy.split()), (0,) * 6) for hard, easy in swaps]
    return Decoder(table_of(entries), Ngrams({}), tuple(float(name == "phrases") for name in FEATURES))


def test_a_phrase_pair_never_cuts_a_link():
    pairs = set(phrase_pairs(("a", "b", "c"), ("a", "x", "y"), {(0, 0), (1, 1), (1, 2), (2, 2)}))
    assert pairs == {(("a",), ("a",)), (("b", "c"), ("x", "y")), (("a", "b", "c"), ("a", "x", "y"))}


@pytest.mark.parametrize("history", [(), (START,), ("the", "cat"), ("unseen", "cat"), ("unseen",)])
def test_the_language_models_probabilities_add_up(history):
    counts = count_ngrams([["The cat sat."], ["The cat ran.", "A dog sat."], ["The dog sat down."]])
    model, known = Ngrams(counts), {gram[0] for gram in counts if gram} - {START}
    total = sum(math.exp(model.log_probability(history, word)) for word in known)
    total += (VOCABULARY_WORDS - len(known)) * math.exp(model.log_probability(history, "other"))
    assert END in known
    assert total == pytest.approx(1)
    assert model.perplexity("The cat sat.") < model.perplexity("Sat cat the.")


@pytest.mark.parametrize(
    ("source", "swap", "easy"),
    [
        ("Prior to May (or June), pay.", ("prior to", "before"), "Before May (or June), pay."),
        ("It rained, and we left.", (", and", "."), "It rained. We left."),
        ("It rained but we left.", ("but", ". but"), "It rained. But we left."),
        ("It rained; we left.", (";", "and"), "It rained and we left."),
        ("We left, as it rained.", (", as", ". this is because"), "We left. This is because it rained."),
        ("Ask Ms Prior (prior to 5.30).", ("prior", "up"), "Ask Ms Prior (up to 5.30)."),
        ("Take pears, figs, etc. or more.", ("pears , figs , etc", "fruit etc"), "Take fruit etc. or more."),
        ("See Fig. 2 and e.g. utilise it.", ("utilise", "use"), "See Fig. 2 and e.g. use it."),
        ("Fruit etc. may be utilised, and so on.", ("utilised", "used"), "Fruit etc. may be used, and so on."),
    ],
)
def test_an_edit_keeps_spaces_capitals_and_names(source, swap, easy):
    assert decoder_of(swap).translate(source)[0].text == easy


@given(st.text(alphabet="ab A.,;:()'-5é", max_size=30))
def test_with_nothing_to_swap_the_text_is_copied(text):
    assert [best.text for best in decoder_of(("zz", "y")).translate(text)] == [text]


def test_it_learns_swaps_and_splits_in_any_language(tmp_path):
    nouns = "kat hond vis boer bakker arts buur vrouw man klas school stad".split()
    documents = [
        [(f"De {a} verzoekt om hulp, maar de {b} zwijgt.", f"De {a} vraagt om hulp. Maar de {b} zwijgt.")]
        for a in nouns
        for b in nouns[:3]
    ]
    assert "100.00, and" in train(documents, tmp_path, tuning_sources=8)
    best = read_decoder(tmp_path).translate("Een gast verzoekt om 5 euro, maar de waard lacht.")[0]
    assert best.text == "Een gast vraagt om 5 euro. Maar de waard lacht."


def test_what_one_document_alone_says_is_not_kept(tmp_path):
    secret = ("The quiet heron crossed the frozen marsh at dawn.", "The quiet heron went over the icy marsh at dawn.")
    train([[secret] * 3, *[[(f"We utilise {n} pens.", f"We use {n} pens.")] for n in range(6)]], tmp_path, 1)
    assert "heron" not in "".join(path.read_text(encoding="utf-8") for path in tmp_path.iterdir())


@pytest.mark.parametrize("code", ["en", "pt"])
def test_the_shipped_tables_hold_no_names_or_numbers(code):
    entries = [entry for options in read_table(ASSETS / code / "phrases.tsv").values() for entry in options]
    words = {word for entry in entries for word in entry.hard + entry.easy}
    assert words and all(word_classes(["a", word])[1] == word == "".join(TOKEN.findall(word)) for word in words)
    assert min(read_counts(ASSETS / code / "ngrams.tsv").values()) >= 2


def test_the_portuguese_table_splits_a_sentence():
    best = read_decoder(ASSETS / "pt").translate("A chuva voltou, mas o rio continua baixo.")[0]
    assert best.text == "A chuva voltou. Mas o rio continua baixo."


def test_only_what_the_checks_allow_reaches_the_reader(simplifier, monkeypatch):
    source = "You must notify the council prior to 5 May."
    assert simplifier.simplify(source, method="phrases")[0].text == "You must tell the council before 5 May."
    careless = decoder_of(("must", "may"), ("notify", "tell"))
    monkeypatch.setattr(simplifier.rewriter("en").proposer("phrases"), "_decoder", careless)
    assert simplifier.simplify(source, method="phrases")[0].text == "You must tell the council prior to 5 May."


def test_a_language_without_a_table_says_so(simplifier, monkeypatch, tmp_path):
    monkeypatch.setattr(phrases, "ASSETS", tmp_path)
    with pytest.raises(InputError, match="no phrase table for English"):
        phrases.proposer(simplifier.rewriter("en"))
