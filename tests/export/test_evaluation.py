import gzip
import sys

import pytest

from export.evaluation import __main__ as evaluation
from export.evaluation import audit
from export.evaluation.ease import lix
from export.evaluation.morphosyntax import MEASURES, measures
from export.evaluation.scores import Run
from export.evaluation.sets import read_sources
from export.evaluation.sheets import read_key, score_sheets

SOURCES = [
    "You must notify the council (by 5 May) if you wish to stay.",
    "The cat sat on the mat by the door all day.",
    "We require additional money to fix the roof of the school.",
]


@pytest.fixture
def command(simplifier, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("export.evaluation.systems.Simplifier", lambda **options: simplifier)
    monkeypatch.setenv("PLAINREAD_TRIAL_LANGUAGES", "")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set.txt").write_text("\n".join(SOURCES))

    def run(module, line):
        monkeypatch.setattr(sys, "argv", ["", *line.split()])
        module.main()
        return capsys.readouterr().out

    return run


def test_methods_run_with_and_without_the_checks(command, tmp_path):
    options = "--level plain --method pivot phrases+words --checks --no-checks --no-meaning --morphosyntax"
    tables = command(evaluation, f"set.txt {options} --save out --audit audit")
    assert all(words in tables for words in ("| phrases+words plain unchecked |", "CPU s a sentence", "(P/A)"))
    assert "5 May" in (tmp_path / "out" / "pivot plain.txt").read_text()
    assert "5 May" not in (tmp_path / "out" / "pivot plain unchecked.txt").read_text()

    sheet = (tmp_path / "audit" / "sheet1.txt").read_text()
    assert "pivot" not in sheet
    key = read_key(tmp_path / "audit")
    lost = {item["number"]: "May" in item["source"] and "May" not in item["output"] for item in key if item["number"]}
    answers = [f"{number} {'nnynynnn' if gone else 'yyynnnnn'}" for number, gone in lost.items()]
    (tmp_path / "audit" / "answers1.txt").write_text("\n".join(answers))
    scores = score_sheets(tmp_path / "audit")
    assert (scores["pivot plain"]["deletion %"], scores["pivot plain unchecked"]["deletion %"]) == (0, 50)


def test_sentences_are_cut_to_a_share_only_without_the_checks(command, tmp_path):
    options = "set.txt --level plain --method words --no-meaning --keep 0.5"
    command(evaluation, f"{options} --checks --no-checks --save out")
    checked, cut = ((tmp_path / "out" / f"words plain{way}.txt").read_text() for way in ("", " unchecked"))
    assert SOURCES[1] in checked and "5 May" in checked
    assert "The cat sat" in cut and 0.35 < len(cut.split()) / len(checked.split()) < 0.7
    for wrong in (options, f"{options} --no-checks --keep 0"):
        with pytest.raises(SystemExit):
            command(evaluation, wrong)


def test_a_drawn_sheet_holds_only_rewrites_and_needs_every_label(command, tmp_path):
    command(audit, "draw audit set.txt --method phrases --sentences 2")
    sheet = (tmp_path / "audit" / "sheet1.txt").read_text()
    assert sheet.count("\nB: ") == 2 and "cat" not in sheet
    (tmp_path / "audit" / "labels1.txt").write_text("1 MG lost a date\n2 fine\n")
    with pytest.raises(SystemExit, match="no good line for: 2"):
        command(audit, "score audit")
    (tmp_path / "audit" / "labels1.txt").write_text("1 MG lost a date\n2 ok\n")
    assert "meaning errors % of rewritten 50.0" in command(audit, "score audit")


def test_a_treebank_gives_its_text_and_language_and_samples_nest(tmp_path):
    (tmp_path / "treebanks").mkdir()
    trees = "".join(f"# text = Nummer {n}.\n1\tNummer\n\n" for n in range(20))
    (tmp_path / "treebanks" / "da_x.conllu.gz").write_bytes(gzip.compress(trees.encode()))
    sources = read_sources("treebanks/da_x", tmp_path)
    assert (sources.language, sources.texts[3]) == ("da", "Nummer 3.")
    assert set(sources.sample(5)) < set(sources.sample(9))


def test_other_languages_get_lix_and_the_share_of_long_sentences():
    assert lix(["Kommunen sender et brev. Du svarer straks."], "da") == pytest.approx(7 / 2 + 100 / 7)
    long, short = "ord " * 16, "ord " * 15
    verdicts = [(long, "simplified"), (long, "kept"), (short, "simplified")]
    scores = Run("", [long], [], [long], verdicts, "da").scores()
    assert scores["long rewritten %"] == 50
    assert "LIX" in scores and "grade" not in scores
    texts = ["Du svarer.", "Du svarer nu.", "Kommunen behandler ansøgningen.", "..."]
    assert Run("", texts, [], texts, [], "da").scores()["median LIX"] == 3


def test_the_morphosyntactic_measures_count_what_they_name(language):
    texts = ["If it rains, the game is stopped. We sell apples and pears.", "I met the man who lives here."]
    found = measures(language, texts)
    assert len(MEASURES) == 18
    assert found["sentences an entry"] == 1.5
    assert found["clauses a sentence"] == 5 / 3
    assert found["passive to active (P/A)"] == 1 / 4
    assert found["adverbial clauses on the left (AdvLeft)"] == 1
    assert "developed to reduced relatives (D/R)" not in found


def test_the_measures_read_universal_dependencies_too(simplifier):
    found = measures(
        simplifier.rewriter("pt").language, ["Quando chove, o jogo é cancelado.", "Vi o homem que mora aqui."]
    )
    assert found["passive to active (P/A)"] == 1 / 3
    assert found["adverbial clauses on the left (AdvLeft)"] == 1
