import json
import os
import signal
import struct

import pytest

from reader.browsers.framing import read_messages
from reader.host.address import read_address
from reader.options import LONGEST_TEXT_CHARACTERS
from tests.host.processes import ENDLESS, HARD, has_ended, is_working, plainread, running, until


class Browser:
    """The browser's end of a real relay."""

    def __init__(self, process):
        self.process, self.messages = process, read_messages(process.stdout)

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.process.stdin.write(struct.pack("=I", len(body)) + body)
        self.process.stdin.flush()

    def ask(self, number, path, body=None):
        self.send({"id": number, "path": path, "body": body})
        replies = [next(self.messages)]
        while not {"done", "error"} & set(replies[-1]):
            replies.append(next(self.messages))
        assert {reply["id"] for reply in replies} == {number}
        return replies

    def start_endless_work(self, number):
        self.send({"id": number, "path": "/v1/simplify", "body": {"text": f"Hi.\n\n{ENDLESS}"}})
        assert next(self.messages)["data"]["text"] == "Hi."
        pid = read_address().pid
        until(lambda: is_working(pid))
        return pid


@pytest.fixture
def browser(home):
    with running("relay", start_new_session=True) as process:
        yield Browser(process)


def test_it_starts_the_host_and_carries_each_kind_of_reply(browser, home):
    first, second, done = browser.ask(1, "/v1/simplify", {"text": f"{HARD}\n\nHi 😀."})
    assert first["data"]["sentences"][0]["status"] == "simplified"
    assert second["data"]["source"] == "Hi 😀."
    assert done == {"id": 1, "done": True}
    assert browser.ask(2, "/v1/status")[0]["data"]["state"] == "ready"
    assert browser.ask(3, "/v1/word", {"text": HARD, "at": 0})[0]["data"]["card"]["word"] == "Applicants"
    assert [reply["status"] for reply in browser.ask(4, "/v1/simplify", {})] == [400]
    *parts, _ = browser.ask(5, "/v1/speak", {"text": HARD, "speed": 0.5})
    assert len(parts) > 1
    assert len(json.loads("".join(part["part"] for part in parts))["data"]["words"]) == len(HARD.split())
    assert "Applicants" not in (home / "host.log").read_text()


def test_bad_messages_are_refused_without_a_host(browser, home):
    for message in (b"", b"{", b"\xff", b"[" * 100_000, [], {}, {"id": []}):
        browser.send(message)
        assert next(browser.messages)["status"] == 400
    for path in (None, [], "/v1/proof", "/v1/status?x", "/v1/status\n", "/v1/../status", "/desktop"):
        assert browser.ask(1, path)[0]["status"] == 404
    browser.send({"id": 9, "cancel": True})
    assert browser.ask(2, "/v1/speak", {"text": "a" * 30 * LONGEST_TEXT_CHARACTERS})[0]["status"] == 413
    assert browser.process.communicate() == (b"", b"")
    assert browser.process.returncode == 0
    assert not (home / "host.log").exists()


def test_text_that_is_no_frame_ends_it_with_a_reason(home):
    result = plainread("relay", input=b"hello there")
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"from a browser" in result.stderr


def test_cancel_stops_one_request_and_frees_its_id(browser):
    pid = browser.start_endless_work(1)
    assert browser.ask(2, "/v1/status")[-1]["done"]
    browser.send({"id": 1, "cancel": True})
    assert browser.ask(1, "/v1/simplify", {"text": "Bye."})[0]["data"]["text"] == "Bye."
    until(lambda: not is_working(pid))


@pytest.mark.parametrize(
    "leave", [lambda relay: relay.stdin.close(), lambda relay: os.killpg(relay.pid, signal.SIGKILL)]
)
def test_when_the_browser_goes_the_work_stops_and_the_host_stays(browser, leave):
    pid = browser.start_endless_work(1)
    leave(browser.process)
    browser.process.wait()
    until(lambda: not is_working(pid))
    assert not has_ended(pid)


def test_a_crash_is_reported_and_the_next_request_starts_a_new_host(browser):
    pid = browser.start_endless_work(1)
    os.kill(pid, signal.SIGKILL)
    assert next(browser.messages) == {"id": 1, "error": "Plainread stopped.", "status": 0}
    assert browser.ask(2, "/v1/status")[-1]["done"]
    assert read_address().pid != pid
