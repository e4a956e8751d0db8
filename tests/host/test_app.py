import base64
import io
import json
import socket
import wave
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.host.app import LARGEST_BODY_BYTES
from reader.options import LONGEST_TEXT_CHARACTERS
from tests.host.processes import ENDLESS, HARD, ask, asking, is_working, serving, until

POSTS = ["/v1/simplify", "/v1/word", "/v1/speak"]
GOOD = {"text": "Hello.", "at": 0}


@pytest.fixture(scope="module")
def host(packs, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "packs").symlink_to(packs)
    with serving(home) as (_, address):
        until(lambda: ask(address, "/v1/status")[1][0]["state"] == "ready")
        yield address


def raw(address, request):
    with socket.create_connection(("127.0.0.1", int(address.url.rpartition(":")[2]))) as connection:
        connection.sendall(request)
        with connection.makefile("rb") as reply:
            return int(reply.readline().split()[1])


def test_simplify_gives_a_line_for_each_paragraph(host):
    response, lines = ask(host, "/v1/simplify", {"text": f"😀 Hi. {HARD}\n\nThe cat sat.", "level": None})
    assert response.headers["Content-Type"] == "application/x-ndjson"
    assert [(line["level"], line["language"]) for line in lines] == [("plain", "en")] * 2
    sentence = lines[0]["sentences"][-1]
    assert lines[0]["source"][sentence["start"] : sentence["end"]] == HARD
    assert sentence["status"] == "simplified"
    assert lines[1]["text"] == "The cat sat."


def test_the_first_paragraph_comes_before_the_rest_is_done(host):
    with asking(host, "/v1/simplify", {"text": f"The cat sat.\n\n{ENDLESS}"}) as connection:
        assert json.loads(connection.getresponse().readline())["text"] == "The cat sat."


def test_word(host):
    card = ask(host, "/v1/word", {"text": HARD, "at": HARD.index("commencing")})[1][0]["card"]
    assert card["word"] == "".join(card["syllables"]) == "commencing"
    assert card["explanation"]
    assert ask(host, "/v1/word", {"text": "a b", "at": 1})[1] == [{"card": None}]


def test_speak(host):
    text = "😀 Hello there.\n\nPay £5."
    first, second = ask(host, "/v1/speak", {"text": text, "speed": 1.5})[1]
    assert text[first["start"] : first["end"]] == "😀 Hello there."
    assert [text[word["start"] : word["end"]] for word in second["words"]] == ["Pay", "£5"]
    with wave.open(io.BytesIO(base64.b64decode(second["audio"]))) as audio:
        assert 0 < second["words"][-1]["from"] < second["words"][-1]["to"] < audio.getnframes() / audio.getframerate()


@pytest.mark.parametrize("path", [*POSTS, "/v1/status", "/v1/nothing"])
@pytest.mark.parametrize("sent", [None, "", "Bearer", "Bearer wrong", "Bearer é", "Basic {}", "{}", "Bearer {}x"])
def test_the_token_is_needed(host, path, sent):
    body = GOOD if path in POSTS else None
    response, lines = ask(host, path, body, Authorization=sent and sent.format(host.token))
    assert response.status == 401
    assert "host.json" in lines[0]["error"]


@pytest.mark.parametrize("path", ["/v1/status", "/v1/proof"])
@pytest.mark.parametrize("name", ["site.example:{}", "127.0.0.1.site.example:{}", "127.0.0.1", "127.0.0.1:80"])
def test_another_host_name_is_refused(host, path, name):
    assert ask(host, path, Host=name.format(host.url.rpartition(":")[2]))[0].status == 403


@pytest.mark.parametrize("origin", ["https://site.example", "null", "http://127.0.0.1", "chrome-extension://abc"])
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_a_web_page_is_refused_even_with_the_token(host, origin, method):
    response, _ = ask(host, "/v1/simplify", GOOD, method, Origin=origin)
    assert response.status == 403
    assert not [name for name in response.headers if name.lower().startswith("access-control")]


def test_replies_are_not_stored_or_sniffed(host):
    headers = ask(host, "/v1/simplify", GOOD)[0].headers
    assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")


def test_the_proof_needs_no_token_and_follows_the_challenge(host):
    proofs = [ask(host, f"/v1/proof?challenge={word}", Authorization=None)[1][0]["proof"] for word in "ab"]
    assert proofs == [host.proof("a"), host.proof("b")]
    assert proofs[0] != proofs[1]


@pytest.mark.parametrize("path", POSTS)
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe\xfd",
        b"[]",
        b"null",
        b"{}",
        b'{"text": 5}',
        b'{"text": "\\ud800", "at": 0}',
        b"[" * 100_000,
    ],
    ids=lambda body: repr(body[:20]),
)
def test_a_malformed_body_is_a_400(host, path, body):
    response, lines = ask(host, path, body)
    assert response.status == 400
    assert lines[0]["error"]


@pytest.mark.parametrize(
    ("path", "name", "values"),
    [
        ("/v1/simplify", "level", ["hard", [], 1]),
        ("/v1/simplify", "decoding", ["random", {}]),
        ("/v1/simplify", "method", ["magic", [], 1]),
        ("/v1/simplify", "language", ["../en", 1, ""]),
        ("/v1/word", "at", [-1, 6, 1.0, "0", True, None]),
        ("/v1/speak", "speed", [0.49, 2.01, "1", True, float("nan"), 10**400]),
    ],
)
def test_a_bad_option_is_named(host, path, name, values):
    for value in values:
        response, lines = ask(host, path, GOOD | {name: value})
        assert response.status == 400
        assert name in lines[0]["error"]


@given(
    st.sampled_from(POSTS[:2]),
    st.fixed_dictionaries(
        {"text": st.text(max_size=20)},
        optional=dict.fromkeys(
            ("at", "level", "language"), st.none() | st.integers(-1, 5) | st.text(max_size=3) | st.lists(st.none())
        ),
    ),
)
def test_no_request_breaks_the_host(host, path, body):
    response, lines = ask(host, path, body)
    assert response.status == 400 or (response.status == 200 and not any("error" in line for line in lines))


def test_wrong_type_method_and_path(host):
    assert ask(host, "/v1/simplify", GOOD, Content_Type="text/plain")[0].status == 415
    assert ask(host, "/v1/simplify")[0].status == 405
    assert ask(host, "/v1/nothing")[0].status == 404


def test_broken_http_is_a_4xx(host):
    start = f"POST /v1/simplify HTTP/1.1\r\nHost: {host.authority}\r\n".encode()
    assert raw(host, b"not http at all\r\n\r\n") == 400
    assert raw(host, start + b"Content-Length: many\r\n\r\n") == 400
    assert raw(host, b"GET /v1/proof HTTP/1.0\r\n\r\n") == 403


@pytest.mark.parametrize("path", POSTS)
def test_a_text_over_the_limit_is_a_413(host, path):
    response, lines = ask(host, path, {"text": "a" * (LONGEST_TEXT_CHARACTERS + 1)})
    assert response.status == 413
    assert "1,000,000" in lines[0]["error"]


def test_the_longest_text_fits_however_it_is_escaped(host):
    assert ask(host, "/v1/word", {"text": "😀" * LONGEST_TEXT_CHARACTERS, "at": 0})[0].status == 200


def test_a_body_over_the_limit_is_a_413_and_a_huge_one_is_not_waited_for(host):
    assert ask(host, "/v1/simplify", b" " * (LARGEST_BODY_BYTES + 1))[0].status == 413
    assert (
        raw(host, f"POST /v1/simplify HTTP/1.1\r\nHost: {host.authority}\r\nContent-Length: {10**10}\r\n\r\n".encode())
        == 413
    )


@pytest.mark.parametrize("path", ["/v1/simplify", "/v1/speak"])
def test_a_client_that_goes_away_cancels_its_work(host, path):
    until(lambda: not is_working(host.pid))
    with asking(host, path, {"text": ENDLESS}):
        until(lambda: all(is_working(host.pid) for _ in range(3)))
    until(lambda: not is_working(host.pid))
    assert ask(host, path, GOOD)[1][0]


def test_status_is_answered_while_many_requests_wait(host):
    with ExitStack() as waiting:
        for _ in range(40):
            waiting.enter_context(asking(host, "/v1/simplify", {"text": ENDLESS[:20_000]}))
        assert ask(host, "/v1/status")[1][0]["state"] == "ready"
