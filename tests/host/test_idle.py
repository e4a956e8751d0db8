import os
import sys
from pathlib import Path

from reader.host import idle
from reader.host.address import read_address
from reader.host.idle import IDLE_SECONDS, PAGE_GONE_SECONDS, Activity
from tests.host.processes import HARD, ask, running, until

TRIAL = {"PLAINREAD_TRIAL_LANGUAGES": "nl"}
# The real host, whose ten minutes pass when the file `idle` appears.
HURRIED_HOST = """
from reader.host import idle, server
from reader.paths import home
tick = idle.Activity.tick
idle.Activity.tick = lambda self, seconds, *rest: tick(self, idle.IDLE_SECONDS * (home() / "idle").exists(), *rest)
idle.PAGE_GONE_SECONDS *= 1000
server.serve(until_idle=True)
"""


class Watched:
    def __init__(self):
        self.activity, self.events = Activity(lambda environ, start: [b""]), []

    def request(self, path, method="POST"):
        return self.activity({"REQUEST_METHOD": method, "PATH_INFO": path}, None)

    def after(self, seconds, may_end=True):
        self.events.clear()
        end = (lambda: self.events.append("end")) if may_end else None
        self.activity.tick(seconds, lambda: self.events.append("rest"), end)
        return self.events


def test_a_host_that_only_served_the_extension_ends_but_never_during_a_reply():
    host = Watched()
    reply = host.request("/v1/simplify")
    assert host.after(2 * IDLE_SECONDS) == []
    reply.close()
    assert host.after(IDLE_SECONDS - 1) == []
    assert host.after(1) == ["end"]


def test_a_host_in_the_foreground_only_rests_and_does_so_once():
    host = Watched()
    assert host.after(IDLE_SECONDS, may_end=False) == ["rest"]
    assert host.after(PAGE_GONE_SECONDS, may_end=False) == []


def test_an_open_page_keeps_the_host_but_not_the_model():
    host = Watched()
    host.request("/desktop/enter").close()
    assert host.after(IDLE_SECONDS) == ["rest"]
    for _ in range(3):
        host.request("/desktop/", "HEAD").close()
        assert host.after(PAGE_GONE_SECONDS - 1) == []
    assert host.after(1) == ["end"]


def test_the_page_calls_more_often_than_the_host_waits():
    script = (Path(idle.__file__).parents[1] / "desktop" / "web" / "host.js").read_text()
    assert 60 * int(script.partition("STILL_OPEN_MS = ")[2].partition(" * 60_000")[0]) < PAGE_GONE_SECONDS / 10


def test_the_memory_goes_back_and_an_open_document_still_works(home):
    with running("-c", HURRIED_HOST, command=[sys.executable], env=os.environ | TRIAL) as process:
        address = until(read_address)

        def pages():
            return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])

        def work():
            assert ask(address, "/v1/speak", {"text": "Hello."})[1][0]["words"]
            assert ask(address, "/v1/speak", {"text": "Goedemorgen.", "hint": "nl"})[1][0]["words"]
            return ask(address, "/v1/simplify", {"text": HARD})[1][0]["text"]

        handle = ask(address, "/desktop/open", {"text": HARD, "remember": False})[1][0]["document"]
        easy, busy = work(), pages()
        (home / "idle").touch()
        until(lambda: pages() < busy / 3)
        (home / "idle").unlink()
        assert ask(address, f"/desktop/{handle}/about", {})[0].status == 200
        assert work() == easy != HARD
