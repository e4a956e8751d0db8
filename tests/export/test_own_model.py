"""The path in docs/training.md, from an mT5 checkpoint to `--method t5`. The pairs are model-written."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from reader.rewrite.prompt import Prompter

ROOT = Path(__file__).parents[2]
EXPORT_PYTHON = ROOT / ".venv-export" / "bin" / "python"
HALVES = [
    ("A prefeitura abriu ontem uma escola nova no centro da cidade", "os alunos não receberam os livros"),
    ("Esse governo aumentou o preço da gasolina na semana passada", "os motoristas não fizeram nenhum protesto"),
    ("Nosso hospital comprou várias máquinas modernas para os exames", "os médicos ainda esperam pelo treinamento"),
]
PAIRS = {f"{first}, mas {second}.": f"{first}. Mas {second}." for first, second in HALVES}


def run(*command, text="", models=""):
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "PLAINREAD_TRIAL_LANGUAGES": "pt", "PLAINREAD_MODELS": models}
    return subprocess.run(command, input=text, env=environment, cwd=ROOT, capture_output=True, text=True)


def export(*arguments, text=""):
    done = run(EXPORT_PYTHON, *arguments, text=text)
    assert done.returncode == 0, done.stderr
    return done.stdout


def simplify(models):
    command = [sys.executable, "-m", "reader", "simplify", "--method", "t5", "--language", "pt", "--lines"]
    return run(*command, text="\n".join(PAIRS), models=str(models))


@pytest.fixture(scope="module")
def made(packs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "pt").mkdir()
    rows = "".join(json.dumps({"source": source, "references": [easy]}) + "\n" for source, easy in PAIRS.items())
    (folder / "pt" / "tiny.train.jsonl.gz").write_bytes(gzip.compress(rows.encode()))
    # Like flan-t5's, this tokenizer has an "ä" but no "ã".
    known = "\n".join([*PAIRS, *PAIRS.values(), "Z Q V"]).replace("ã", "ä")
    export(Path(__file__).with_name("tiny_mt5.py"), folder / "mt5", text=known)

    work, model, pairs = folder / "run", folder / "models" / "pt", ["pt/tiny.train", "--corpora", folder]
    export("-m", "export.model.pairs", folder / "mt5", work, *pairs, "--epochs", "640")
    export("-m", "export.model.train", work / "base", work, "--float32", "--rate", "5e-3")
    export("-m", "export.model", work / "base", work, "--adapter", work / "adapter.safetensors", "--pack", model)
    return model, export("-m", "export.model.search", model, work, *pairs, "--trials", "3", "--threads", "1")


def test_the_product_writes_what_the_model_was_taught(made):
    done = simplify(made[0].parent)
    assert [line for line in done.stdout.splitlines() if line] == list(PAIRS.values()), done.stderr


def test_the_search_stores_its_best_trial(made):
    model, printed = made
    trials = dict(line.split(" SARI ") for line in printed.splitlines() if " SARI " in line)
    ratios = json.loads((model / "steering.json").read_text())["ratios"]
    assert len(trials) == 3
    assert float(trials[str(ratios)]) == max(map(float, trials.values()))


@pytest.mark.parametrize(("word", "survives"), [("não", True), ("näo", False), ("ø", False), ("\u4e70", False)])
def test_only_words_that_come_back_whole_reach_the_model(made, word, survives):
    rows = json.loads((made[0].parents[1] / "run" / "base" / "config.json").read_text())["vocab_size"]
    assert Prompter(made[0] / "tokenizer.json", rows).survives(word) is survives


@pytest.mark.parametrize(("name", "message"), [("nl", "There is no T5 model"), ("pt", "cannot be opened")])
def test_a_missing_or_broken_model_gets_a_clear_error(packs, tmp_path, name, message):
    (tmp_path / name).mkdir()
    done = simplify(tmp_path)
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr
