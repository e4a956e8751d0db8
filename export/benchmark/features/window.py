"""The desktop reader. Its start is timed in the real window; the rest in Chromium, which Playwright can drive."""

import json
import os
import socket
from contextlib import closing, suppress
from functools import partial
from urllib.request import urlopen

from websocket import create_connection

from export.benchmark.features.samples import PAGE, Samples
from export.benchmark.features.timing import CARD_SHOWN, SPEAKING, Timings, click_on, until
from export.benchmark.measuring import ask, milliseconds, own_home, own_host
from export.benchmark.texts import WARM_UP
from reader.host.address import LOOPBACK
from tests.desktop.driver import Screen, launch
from tests.host.processes import running
from tests.host.processes import until as wait_until

TEXT_SHOWN = "document.querySelector('#text:not([hidden]) .sentence')"
EASY_SHOWN = "document.querySelector('[data-side=easy] .passage:not(.waiting) .sentence')"


def _holds_in_window(port: int, condition: str) -> bool:
    """False while the window has no page yet. Playwright cannot attach to Qt, so this speaks its protocol itself."""
    with suppress(OSError, StopIteration), urlopen(f"http://{LOOPBACK}:{port}/json") as reply:
        page = next(page for page in json.load(reply) if "/desktop/" in page["url"])
        with closing(create_connection(page["webSocketDebuggerUrl"])) as inspector:
            asked = {"expression": f"Boolean({condition})"}
            inspector.send(json.dumps({"id": 1, "method": "Runtime.evaluate", "params": asked}))
            return json.loads(inspector.recv()).get("result", {}).get("result", {}).get("value") is True
    return False


def _start(samples: Samples) -> Timings:
    with socket.create_server((LOOPBACK, 0)) as spare:
        port = spare.getsockname()[1]
    # Qt's sandbox cannot start as root, or in most containers.
    more = {
        "QTWEBENGINE_REMOTE_DEBUGGING": f"{LOOPBACK}:{port}",
        "QTWEBENGINE_DISABLE_SANDBOX": "1",
        "BROWSER": "false",
    }
    path = samples.files["Word"]
    with own_home(), running("read", path, env=os.environ | more):
        easy = milliseconds(partial(wait_until, partial(_holds_in_window, port, EASY_SHOWN)))
    yield "`read` a Word file with no host running, to an easy paragraph", PAGE, easy


def _in_the_page(samples: Samples, screen: Screen) -> Timings:
    page = screen.page

    def open_file(name: str, condition: str) -> float:
        if screen.text.is_visible():
            screen.press("Open")
        with page.expect_file_chooser() as chooser:
            screen.press("Open a file")
        return until(page, condition, partial(chooser.value.set_files, samples.files[name]))

    screen.start()
    yield "Open text, to an easy paragraph", PAGE, open_file("text", EASY_SHOWN)
    screen.settle()
    screen.press("Original")
    for name in samples.files:
        yield f"Open {name}, to the text", PAGE, open_file(name, TEXT_SHOWN)

    open_file("text", TEXT_SHOWN)
    sentence = screen.sentences("original").first
    word = max(sentence.inner_text().split(), key=len)
    yield "Word card", PAGE, until(page, CARD_SHOWN, partial(screen.tap, sentence, word))
    screen.keys("Escape")
    yield "First sound, with the voice to load", PAGE, until(page, SPEAKING, click_on(screen.button("Listen")))
    screen.press("Pause")
    yield (
        "Mark the hard words",
        PAGE,
        until(page, "document.querySelector('.hard')", click_on(screen.button("Hard words"))),
    )
    screen.press("Find")
    page.get_by_label("Word to find").fill("the")
    yield "Find a common word", PAGE, until(page, _panel_says("place"), partial(screen.keys, "Enter"))
    screen.press("Print or save")
    yield (
        "Save the original for Word",
        PAGE,
        until(page, _panel_says("ready"), click_on(screen.button("Save for Word"))),
    )


def _panel_says(pattern: str) -> str:
    return f"/{pattern}/.test(document.querySelector('aside [role=status]').textContent)"


def run(samples: Samples) -> Timings:
    yield from _start(samples)
    with own_host() as address, launch(samples.playwright) as chromium:
        list(ask(address, "/v1/simplify", text=WARM_UP))
        yield from _in_the_page(samples, Screen(chromium.new_page(viewport={"width": 1200, "height": 720})))
