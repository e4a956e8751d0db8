import pytest

from reader import Simplifier
from reader.errors import PlainreadError
from reader.methods.pivot.apertium import read_route, translate
from reader.methods.pivot.asides import without_asides
from reader.methods.pivot.carrying import carried
from reader.paths import ASSETS
from reader.rewrite.proposer import Request

ROUTE = ASSETS / "pt" / "pivot.toml"


@pytest.mark.parametrize(
    ("source", "shorter"),
    [
        ("The fee (set in May (not June)) is due.", "The fee is due."),
        ("Pay the fee (£5).", "Pay the fee."),
        ("Bring the child(ren) to (re)start.", "Bring the child(ren) to (re)start."),
        ("(All of this is an aside.)", "(All of this is an aside.)"),
        ("An open ( bracket.", "An open ( bracket."),
    ],
)
def test_asides_are_removed(source, shorter):
    assert without_asides(source) == shorter


def test_an_aside_with_a_fact_is_proposed_for_removal_but_stays(simplifier):
    source, rewriter = "You must notify the council (by 5 May).", simplifier.rewriter("en")
    request = Request(rewriter.prepare(source)[1], rewriter.levels["plain"])
    assert "May" not in rewriter.proposer("pivot").propose([request], "greedy", lambda: None)[0][0].text
    assert simplifier.simplify(source, method="pivot")[0].text == "You must tell the council (by 5 May)."


def test_only_the_simplifiers_edits_are_carried_to_the_source():
    source = "Os alunos devem adquirir o livro, mas faltam verbas"
    plain = "O estudantes devem comprar-se o livro, mas faltam verbas"
    easy = "O estudantes devem comprar o livro. Mas faltam fundos"
    assert carried(source, plain, easy) == [
        "Os alunos devem comprar o livro. Mas faltam fundos",
        "Os alunos devem comprar o livro, mas faltam verbas",
        "Os alunos devem adquirir o livro. Mas faltam verbas",
        "Os alunos devem adquirir o livro, mas faltam fundos",
    ]


def test_apertium_keeps_sentences_apart_and_takes_its_own_marks_as_text():
    there, _ = read_route(ROUTE)
    first, marks, last = translate(there, ["A casa é", "[ ^a$ \\ <b> / $(x) ]]", "grande."])
    assert "house" in first and "big" not in first
    assert all(mark in marks for mark in ("^", "\\", "<b>", "$(x)", "]]"))
    assert last.lower() == "big."


def test_a_missing_translator_is_named_with_its_cure(monkeypatch, tmp_path):
    lacking = tmp_path / "pivot.toml"
    lacking.write_text('there = ["xx-eng"]\nback = ["eng-spa"]\npackages = "apertium-xx"')
    with pytest.raises(PlainreadError, match="apt install apertium-xx"):
        read_route(lacking)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PlainreadError, match="apt install apertium apertium-es-pt apertium-eng-spa"):
        read_route(ROUTE)


def test_portuguese_is_simplified_through_english(packs, monkeypatch):
    monkeypatch.setenv("PLAINREAD_TRIAL_LANGUAGES", "pt")
    source = "A biblioteca municipal fechará em maio de 2031, mas os moradores poderão utilizar a sala da escola."
    easy = Simplifier(threads=1).simplify(source, language="pt", method="pivot")[0].text
    assert "2031. Mas os moradores poderão" in easy
