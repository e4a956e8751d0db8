"""The llm method against a real llama.cpp server. Too slow to set up for every run: use `scripts/test-llm`."""

import re
import subprocess
from pathlib import Path

import pytest

from reader import Simplifier
from reader.llm import LlmServer
from reader.methods.llm.chat import chat
from reader.rewrite.proposer import Request
from tests.host.processes import running

MODEL = Path(__file__).parents[2] / ".cache" / "smollm.gguf"
HARD = "The museum, which was constructed in 1931, requires additional funding."


@pytest.fixture
def llama():
    command = ["llama-server", "-m", MODEL, "--host", "127.0.0.1", "--port", "0", "-t", "1", "-c", "2048"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            lines = (re.search(r"server is listening on (http://127\.0\.0\.1:\d+)", line) for line in process.stdout)
            yield process, LlmServer(next(filter(None, lines))[1], seconds=600)
        finally:
            process.kill()


def test_the_converted_model_talks_sense(llama):
    body = {"messages": [{"role": "user", "content": "What is the capital of France?"}], "temperature": 0}
    assert "Paris" in chat(llama[1], body, lambda: None)


def test_its_answers_are_checked_and_its_death_is_survived(llama, packs, caplog):
    process, server = llama
    simplifier = Simplifier(threads=1, llm=server)
    rewriter = simplifier.rewriter("en")
    request = Request(rewriter.prepare(HARD)[1], rewriter.levels["plain"])
    (candidates,) = rewriter.proposer("llm").propose([request], "greedy", lambda: None)
    assert any("museum" in candidate.text and candidate.text != HARD for candidate in candidates)

    easy = simplifier.simplify(HARD, method="llm")[0].text
    assert all(fact in easy for fact in ("museum", "1931"))
    assert not caplog.messages

    process.kill()
    process.wait()
    assert simplifier.simplify(HARD, method="llm") == simplifier.simplify(HARD)
    assert "cannot be reached" in caplog.text


def test_the_command_uses_it(llama, home, monkeypatch):
    process, server = llama
    monkeypatch.setenv("PLAINREAD_LLM_SECONDS", "600")
    with running("simplify", "--method", "llm", "--llm-url", server.url) as command:
        output, errors = command.communicate(HARD.encode())
    assert (command.returncode, b"1931" in output, b"own method" in errors) == (0, True, False)
    process.kill()
    assert "prompt eval time" in process.stdout.read()
