"""The sentences are model-written."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.language.parser import ancestors
from reader.language.pieces import TOKEN
from reader.language.trees import best_tree
from reader.language.universal import PART, UniversalParser
from reader.model.pack import open_part

DUTCH = "De brief die u heeft gestuurd, is gisteren aangekomen."
PORTUGUESE = "A empresa pagou as multas do governo."
RUSSIAN = "Директор подписал новую бумагу."
DANISH = "Du skal betale regningen, hvis du ikke har klaget."


@pytest.fixture(scope="module")
def parser(packs):
    return UniversalParser(open_part(PART))


def is_tree(heads):
    tops = list(range(len(heads)))
    for _ in heads:
        tops = [heads[top] for top in tops]
    return len(set(tops)) == 1


@pytest.mark.parametrize(
    ("text", "word", "tag", "relation", "head", "features"),
    [
        (DUTCH, "gestuurd", "VERB", "acl:relcl", "brief", "VerbForm=Part"),
        (DUTCH, "die", "PRON", None, "gestuurd", "PronType=Rel"),
        (PORTUGUESE, "multas", "NOUN", "obj", "pagou", "Gender=Fem Number=Plur"),
        (PORTUGUESE, "do", "ADP", "case", "governo", "Gender=Masc Number=Sing"),
        (RUSSIAN, "бумагу", "NOUN", "obj", "подписал", "Case=Acc Gender=Fem"),
        (DANISH, "regningen", "NOUN", "obj", "betale", "Definite=Def"),
        (DANISH, "klaget", "VERB", "advcl", "betale", "VerbForm=Part"),
    ],
)
def test_plain_sentences_are_parsed(parser, text, word, tag, relation, head, features):
    tokens = parser.parse(text)
    token = next(token for token in tokens if token.text == word)
    assert (token.tag, tokens[token.head].text) == (tag, head)
    assert relation in (None, token.relation)
    assert token.features >= set(features.split())


@pytest.mark.parametrize(
    "word", ["из-за", "fazê-lo", "auto’s", "1.800,50", "Тюме\u0301нь", "na\u0303o", "o.a.", "60-jarige"]
)
def test_a_word_stays_whole(word):
    assert TOKEN.findall(f"({word})") == ["(", word, ")"]


@given(st.text() | st.lists(st.sampled_from([*DUTCH.split(), *RUSSIAN.split(), "\u200b", "漢字", "😀"])).map(" ".join))
def test_any_text_gives_one_tree_over_all_its_characters(parser, text):
    tokens = parser.parse(text)
    assert "".join(text[token.start : token.end] for token in tokens) == "".join(text.split())
    assert not tokens or is_tree([token.head for token in tokens])
    assert all((token.relation == "root") == (token.head == at) for at, token in enumerate(tokens))


def test_a_run_longer_than_the_encoder_is_one_tree(parser):
    tokens = parser.parse(f"{DANISH[:-1]} og " * 60 + "x" * 5000)
    (root,) = [at for at, token in enumerate(tokens) if token.head == at]
    assert all(ancestors(tokens, at)[-1] == root for at in range(len(tokens)) if at != root)


def test_a_parse_depends_on_no_other(parser):
    first = parser.parse(DUTCH)
    parser.parse(RUSSIAN * 5)
    assert parser.parse(DUTCH) == first


def test_the_kind_of_quotation_mark_makes_no_difference(parser):
    plain, angled = (parser.label(f"Газета {a} Вестник {b} закрылась .".split()) for a, b in ('""', "«»"))
    assert plain == angled


def test_the_part_is_small(parser):
    assert sum(path.stat().st_size for path in PART.folder().iterdir()) < 120e6


@given(st.integers(1, 5), st.integers(0, 10**6))
def test_no_tree_beats_the_best(size, seed):
    scores = np.random.default_rng(seed).integers(-4, 5, (size, size)).astype(np.float32)
    heads = best_tree(scores)
    trees = filter(is_tree, product(range(size), repeat=size))
    assert is_tree(heads)
    assert scores[range(size), heads].sum() == max(scores[range(size), tree].sum() for tree in trees)
