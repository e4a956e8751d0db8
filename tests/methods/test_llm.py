"""The llm method against a stand-in server. `scripts/test-llm` tries a real one."""

import json
import socket
import threading
import tomllib
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from reader import Simplifier
from reader.errors import Cancelled, InputError, MethodUnavailable
from reader.host.exchange import stream
from reader.llm import LlmServer, named_server
from reader.methods.llm.chat import chat
from reader.methods.llm.prompts import KINDS, Prompts
from reader.paths import ASSETS
from tests.host.processes import running

HARD = "You must notify the council prior to 5 May."
EASY = "You must tell the council before 5 May."
WRONG = "You may tell the council before 15 May."
ENGLISH = Prompts(ASSETS / "en" / "prompts.toml")


def completion(text, finish="stop"):
    return 200, {}, json.dumps({"choices": [{"message": {"content": text}, "finish_reason": finish}]}).encode()


@contextmanager
def serving(*replies):
    """Gives each reply in turn, then the last for ever. None is a reply that drips and never ends."""
    asked, closing = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            reply = replies[min(len(asked), len(replies)) - 1]
            status, headers, body = reply or (200, {}, b"")
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(body)
                while reply is None and not closing.wait(0.02):
                    self.wfile.write(b" ")

        def log_message(self, *details):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            closing.set()
            server.shutdown()


def ask(url, pause=lambda: None):
    return chat(LlmServer(url), {}, pause)


@pytest.mark.parametrize(
    "url",
    [
        "http://example.invalid/v1",
        "http://192.0.2.1:8080",
        "http://0.0.0.0:8080",
        "http://[2001:db8::1]/v1",
        "http://127.0.0.1.example.invalid",
        "http://localhost.example.invalid",
        "http://127.0.0.1@example.invalid",
        "http://example.invalid\\@127.0.0.1",
        "http://127.0.0.1:99999",
        "http://127.0.0.1/v1\r\nHost: x",
        "file:///v1",
        "127.0.0.1:8080",
        "",
        None,
    ],
)
def test_only_this_computer_can_be_named(url):
    with pytest.raises(InputError, match="on this computer"):
        LlmServer(url)


def test_an_address_is_never_looked_up():
    assert LlmServer("http://localhost:8080").address() == ("127.0.0.1", 8080, "/v1/chat/completions")
    assert LlmServer("http://[::1]:8080/api/v1/").address() == ("::1", 8080, "/api/v1/chat/completions")


def test_it_is_off_until_a_server_is_named(monkeypatch):
    monkeypatch.delenv("PLAINREAD_LLM_URL", raising=False)
    with pytest.raises(InputError, match="--llm-url"):
        named_server()
    monkeypatch.setenv("PLAINREAD_LLM_URL", "http://127.0.0.1:8080")
    monkeypatch.setenv("PLAINREAD_LLM_MODEL", "small")
    monkeypatch.setenv("PLAINREAD_LLM_SECONDS", "5")
    assert named_server() == LlmServer("http://127.0.0.1:8080", "small", 5)
    for seconds in "soon", "nan", "0":
        monkeypatch.setenv("PLAINREAD_LLM_SECONDS", seconds)
        with pytest.raises(InputError, match="number"):
            named_server()


def test_the_host_says_that_no_server_is_named(simplifier, monkeypatch):
    monkeypatch.delenv("PLAINREAD_LLM_URL", raising=False)
    assert "PLAINREAD_LLM_URL" in json.loads(stream(simplifier.stream([HARD], method="llm")).data)["error"]


def test_neither_a_proxy_nor_a_redirect_gets_the_text(monkeypatch):
    with serving(completion("no")) as (other, overheard):
        for name in "http_proxy", "HTTP_PROXY", "ALL_PROXY":
            monkeypatch.setenv(name, other)
        for name in "no_proxy", "NO_PROXY":
            monkeypatch.delenv(name, raising=False)
        with serving(completion("yes"), (307, {"Location": other}, b"")) as (url, _):
            assert ask(url) == "yes"
            with pytest.raises(MethodUnavailable, match="307"):
                ask(url)
    assert overheard == []


@pytest.mark.parametrize(
    "reply",
    [
        (500, {}, b""),
        (200, {}, b"<html>"),
        (200, {}, b'{"choices": []}'),
        (200, {}, b"[" * 100_000),
        completion(None),
        completion("\ud800"),
        completion("x" * 300_000),
    ],
    ids=range(7),
)
def test_a_broken_answer_counts_as_no_server(reply):
    with serving(reply) as (url, _), pytest.raises(MethodUnavailable):
        ask(url)


def test_an_answer_that_was_cut_short_is_dropped():
    with serving(completion("You must tell the", "length")) as (url, _):
        assert ask(url) == ""


def test_waiting_can_be_cancelled():
    def pause():
        raise Cancelled

    with serving(None) as (url, _), pytest.raises(Cancelled):
        ask(url, pause)


@pytest.mark.parametrize(
    "answer",
    [EASY, f'"{EASY}"', f"Sure!\n\nSimple sentence: {EASY}", f"<think>Hm.\n\n</think>{EASY}\n\nI hope that helps."],
)
def test_chatter_is_removed(answer):
    assert ENGLISH.rewrite_in(answer, HARD) == EASY


def test_every_language_has_the_four_kinds_of_example():
    for pack in ASSETS.glob("*/language.toml"):
        path = pack.with_name("prompts.toml")
        assert set(KINDS) < set(tomllib.loads(path.read_text(encoding="utf-8")))
        assert len({Prompts(path).messages(kind, "{x}")[1]["content"] for kind in KINDS}) == 4


def test_each_example_is_tried_until_an_answer_passes_the_checks(packs):
    with serving(*[completion(WRONG)] * 6, completion(EASY)) as (url, asked):
        simplifier = Simplifier(threads=1, llm=LlmServer(url, "small"))
        simplifier.simplify(HARD)
        assert asked == []
        assert simplifier.simplify(HARD, method="llm")[0].text != WRONG
        assert [body["messages"] for _, body in asked] == [ENGLISH.messages(kind, HARD) for kind in KINDS]
        assert simplifier.simplify(HARD, decoding="sample", method="llm")[0].text == EASY
    assert len(asked) == 7
    assert (asked[-1][0], asked[-1][1]["model"], asked[-1][1]["top_p"]) == ("/v1/chat/completions", "small", 0.9)


def test_a_slow_server_is_waited_for_once_and_the_reader_gets_the_default_text(packs, caplog):
    text = f"{HARD}\n\nMs Muñoz requires additional assistance.\n\nWe shall commence the work subsequently."
    with serving(None) as (url, asked):
        simplifier = Simplifier(threads=1, llm=LlmServer(url, seconds=0.3))
        assert simplifier.simplify(text, method="llm") == simplifier.simplify(text)
    assert len(asked) == 1
    assert caplog.messages == ["The language model's server is too slow. Plainread will use its own method for now."]


def test_being_overtaken_does_not_count_against_the_server(packs, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("reader.methods.llm.time", clock)

    def overtaken():
        clock.now += 100

    with serving(completion(WRONG), completion(EASY)) as (url, asked):
        english = Simplifier(threads=1, llm=LlmServer(url), lazy=True).rewriter("en")
        verdicts = english.rewrite([HARD], english.levels["plain"], "llm", "greedy", overtaken)
    assert (verdicts, len(asked)) == ([("simplified", EASY, "")], 2)


def run(*arguments):
    with running("simplify", *arguments) as process:
        output, errors = process.communicate(HARD.encode())
    return process.returncode, output.decode().strip(), errors.decode()


def test_the_command_survives_a_server_that_is_gone(home, simplifier):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        code, output, errors = run("--method", "llm", "--llm-url", url)
        assert (code, output) == (0, simplifier.simplify(HARD)[0].text)
        assert "cannot be reached" in errors
        assert run("--llm-url", url) == (2, "", "plainread: To use a language model, add --method llm.\n")
        assert run("--method", "words+llm", "--llm-url", url)[:2] == (0, output)
    assert run("--method", "words+gpt")[0] == 2
