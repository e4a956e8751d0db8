import json
import signal
import socket
import sys
from pathlib import Path

from reader.host.address import read_address
from tests.host.processes import HARD, ask, plainread, running, serving, until

SECRET = "Zebedee"
# The real host, with a fault whose message quotes the reader's text.
FAULTY_HOST = """
from reader.host.server import serve
from reader.simplifier import Simplifier
def fail(self, text, *rest): raise KeyError(text)
Simplifier._draft = Simplifier.look_up = fail
serve()
"""


def test_the_address_is_for_its_owner_alone_and_on_loopback(home):
    home.chmod(0o755)
    with serving(home) as (process, address):
        assert (home / "host.json").stat().st_mode & 0o777 == 0o600
        assert address.pid == process.pid
        assert len(address.token) >= 40
        port = f":{int(address.url.rpartition(':')[2]):04X}"
        rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()]
        assert [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"] == [f"0100007F{port}"]


def test_there_is_one_host_for_a_folder(home):
    with serving(home) as (_, address):
        second = plainread("serve")
        assert second.returncode == 1
        assert b"already running" in second.stderr
        assert json.loads((home / "host.json").read_text())["pid"] == address.pid
        assert ask(address, "/v1/status")[0].status == 200


def test_a_signal_ends_it_and_the_next_has_a_new_token(home):
    tokens = set()
    for number in (signal.SIGTERM, signal.SIGINT):
        with serving(home) as (process, address):
            tokens.add(address.token)
            process.send_signal(number)
            assert process.wait() == 0
            assert not (home / "host.json").exists()
    assert len(tokens) == 2


def test_a_host_that_nobody_can_find_gives_way(home):
    with serving(home) as (process, _):
        (home / "host.json").unlink()
        until(lambda: process.poll() is not None)
    with serving(home) as (_, address):
        assert ask(address, "/v1/status")[0].status == 200


def test_no_text_or_token_reaches_the_output_or_the_disk(home, tmp_path):
    (tmp_path / "temporary").mkdir()
    with serving(home, TMPDIR=str(tmp_path / "temporary")) as (process, address):
        for path in ("/v1/simplify", "/v1/word", "/v1/speak", f"/{SECRET}?{SECRET}"):
            ask(address, path, {"text": f"{SECRET} ŋ̊ 你好. {HARD}", "at": 0})
            ask(address, path, f'{{"text": "{SECRET}'.encode())
            ask(address, path, {"text": SECRET}, Authorization=SECRET)
        with socket.create_connection(("127.0.0.1", int(address.url.rpartition(":")[2]))) as connection:
            connection.sendall(f"{SECRET} {SECRET}\r\n{SECRET}\r\n\r\n".encode())
            assert connection.recv(100).startswith(b"HTTP/1.")
        process.terminate()
        written = [*process.communicate(), *(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())]
    assert not [part for part in written if SECRET.encode() in part or address.token.encode() in part]


def test_a_fault_is_logged_without_the_text(home):
    with running("-c", FAULTY_HOST, command=[sys.executable]) as process:
        address = until(read_address)
        streamed = ask(address, "/v1/simplify", {"text": SECRET})[1]
        response, lines = ask(address, "/v1/word", {"text": SECRET, "at": 0})
        process.terminate()
        log = process.communicate()[1].decode()
    assert response.status == 500
    assert streamed == lines == [{"error": "Something went wrong inside Plainread."}]
    assert log.count("KeyError\n") == 2
    assert SECRET not in log


def test_a_failed_start_is_explained_and_tried_again(home, packs):
    (home / "packs").unlink()
    with serving(home, HF_HUB_OFFLINE="1") as (_, address):
        until(lambda: ask(address, "/v1/status")[1][0]["state"] == "failed")
        response, lines = ask(address, "/v1/speak", {"text": "Hello."})
        assert response.status == 503
        assert "needs the internet" in lines[0]["error"]
        (home / "packs").rename(home / "empty")
        (home / "packs").symlink_to(packs)
        assert ask(address, "/v1/speak", {"text": "Hello."})[0].status == 200


def test_the_voice_is_loaded_on_first_use(home):
    with serving(home) as (process, address):
        libraries = Path(f"/proc/{process.pid}/maps")
        ask(address, "/v1/simplify", {"text": HARD})
        assert "espeak" not in libraries.read_text()
        ask(address, "/v1/speak", {"text": "Hello."})
        assert "espeak" in libraries.read_text()
